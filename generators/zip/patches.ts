// Changes to a finished archive, for structures that no writer produces.
import { CENTRAL, LOCAL } from "./headers.js";
import type { Zip } from "./write.js";

export type Patch = (zip: Zip) => Buffer | Promise<Buffer>;

export const END_LENGTH = 22;
const END_FIELDS = {
  disk: { at: 4, bytes: 2 },
  countOnDisk: { at: 8, bytes: 2 },
  count: { at: 10, bytes: 2 },
  directorySize: { at: 12, bytes: 4 },
  directoryStart: { at: 16, bytes: 4 },
  commentLength: { at: 20, bytes: 2 },
};
const ZIP64_END_FIELDS = { countOnDisk: 24, count: 32, directorySize: 40, directoryStart: 48 };

type EndFields = Partial<Record<keyof typeof END_FIELDS, number>>;
export type Directory = Record<keyof typeof ZIP64_END_FIELDS, number>;

/** The offsets of an entry's headers and data. A negative index counts from the end. */
export function locate(
  { bytes, records }: Zip,
  index: number,
): { local: number; central: number; data: number } {
  const record = records.at(index);
  if (!record) throw new Error(`The archive has no entry ${index}.`);
  const lengths = record.local + LOCAL.name - 4;
  const data = record.local + LOCAL.name + bytes.readUInt16LE(lengths) + bytes.readUInt16LE(lengths + 2);
  return { ...record, data };
}

/** What an end record says when it covers the first `count` entries. */
export function directoryOf(zip: Zip, count = zip.records.length): Directory {
  const directoryStart = locate(zip, 0).central;
  const directorySize = (zip.records[count]?.central ?? zip.end) - directoryStart;
  return { countOnDisk: count, count, directorySize, directoryStart };
}

/** Sets fields of the end record of an archive without a comment. */
export function withEnd(bytes: Buffer, fields: EndFields): Buffer {
  for (const [name, { at, bytes: width }] of Object.entries(END_FIELDS)) {
    const value = fields[name as keyof EndFields];
    if (value !== undefined) bytes.writeUIntLE(value, bytes.length - END_LENGTH + at, width);
  }
  return bytes;
}

export function withZip64End({ bytes, end }: Zip, directory: Directory): Buffer {
  for (const [name, at] of Object.entries(ZIP64_END_FIELDS)) {
    bytes.writeUInt32LE(directory[name as keyof Directory], end + at);
  }
  return bytes;
}

/** Removes an entry from the central directory, so that only a streaming reader finds it. */
export function unlisted(index: number): Patch {
  return (zip) => {
    const start = locate(zip, index).central;
    const end = zip.records.find(({ central }) => central > start)?.central ?? zip.end;
    const { count, directorySize } = directoryOf(zip);
    const bytes = Buffer.concat([zip.bytes.subarray(0, start), zip.bytes.subarray(end)]);
    return withEnd(bytes, {
      count: count - 1,
      countOnDisk: count - 1,
      directorySize: directorySize - (end - start),
    });
  };
}

/** Points the last `copies` central headers at the data of the entry before them, as that entry's equals. */
export function sharingData(copies: number): Patch {
  return (zip) => {
    const original = locate(zip, -copies - 1);
    for (const { central } of zip.records.slice(-copies)) {
      zip.bytes.copy(zip.bytes, central, original.central, original.central + CENTRAL.name);
    }
    const cut = locate(zip, -copies).local;
    const bytes = Buffer.concat([zip.bytes.subarray(0, cut), zip.bytes.subarray(locate(zip, 0).central)]);
    return withEnd(bytes, { directoryStart: cut });
  };
}

/** Overwrites a few bytes, at a place that is found in the archive. */
export function overwriting(place: (zip: Zip) => number, bytes: Buffer): Patch {
  return (zip) => {
    bytes.copy(zip.bytes, place(zip));
    return zip.bytes;
  };
}

export function cutAt(place: (zip: Zip) => number): Patch {
  return (zip) => zip.bytes.subarray(0, place(zip));
}
