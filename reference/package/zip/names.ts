import { isUtf8 } from "node:buffer";
import { type Entry, getFileNameLowLevel } from "yauzl";
import { invalidZip, quoted } from "../findings.js";

const UTF8_FLAG = 0x800;
const FILE_TYPE = { mask: 0o170000, none: 0, file: 0o100000, directory: 0o040000, pipe: 0o010000 };
const DOS_DIRECTORY = 0x10;

/** The entry's name, with forward slashes, and with a last one if it is a directory. */
export function nameOf(entry: Entry): string {
  // `zip` and Finder write UTF-8 without saying so. Explorer writes the DOS code page.
  const flags = isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0;
  const name = getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
  const plainName = getFileNameLowLevel(flags, entry.fileNameRaw, [], false);
  if (!flags && entry.generalPurposeBitFlag & UTF8_FLAG) {
    throw invalidZip(`The name ${quoted(name)} is marked as UTF-8, but is not.`);
  }
  // A Unicode name is there to spell what ASCII cannot.
  if (name !== plainName && /^[ -~]*$/.test(name)) {
    throw invalidZip(`One entry has two names, ${quoted(plainName)} and ${quoted(name)}.`);
  }
  const isDirectory = fileType(entry) === FILE_TYPE.directory || entry.externalFileAttributes & DOS_DIRECTORY;
  return isDirectory && !name.endsWith("/") ? `${name}/` : name;
}

/** A link, a device or a socket. `zip` marks what it read from stdin as a pipe, so that is a file. */
export function isSpecial(entry: Entry): boolean {
  return ![FILE_TYPE.none, FILE_TYPE.file, FILE_TYPE.directory, FILE_TYPE.pipe].includes(fileType(entry));
}

function fileType(entry: Entry): number {
  return (entry.externalFileAttributes >>> 16) & FILE_TYPE.mask;
}
