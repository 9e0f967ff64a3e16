import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import type { PackageFiles } from "./entry.js";

// A ZIP holds local time, so a date made of local parts is written the same in every time zone.
const FIXED_METADATA = { mtime: new Date(2000, 0, 1, 12), forceDosTimestamp: true, mode: 0o100644 };

/** The same files give the same bytes, whatever their order, dates and permissions were. */
export function exportZip(files: PackageFiles): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, bytes] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    // Stored, since each build of zlib deflates in its own way. The limits count uncompressed bytes anyway.
    zip.addBuffer(bytes, path, { ...FIXED_METADATA, compress: false });
  }
  zip.end();
  return buffer(zip.outputStream);
}
