import { crc32 } from "node:zlib";

export const METHOD = { stored: 0, deflate: 8, deflate64: 9, bzip2: 12 } as const;
export const FLAG = { encrypted: 0x1, descriptor: 0x8, utf8: 0x800 } as const;
export const IN_ZIP64_FIELD = 0xffffffff;

/** What both the local header and the central directory say of an entry. */
export interface Header {
  versionNeeded: number;
  flags: number;
  method: number;
  crc: number;
  compressedSize: number;
  size: number;
  name: string | Buffer;
  extra: Buffer;
}

/** Where the shared fields start in each kind of header, and where its name does. */
export const LOCAL = { fields: 4, name: 30 } as const;
export const CENTRAL = { fields: 6, name: 46, system: 5, attributes: 38, offset: 42 } as const;

/** Overwrites a header in place. Its name and extra field together fill the room that it has. */
export function patchHeader(record: Buffer, kind: typeof LOCAL | typeof CENTRAL, header: Header): void {
  const fields = record.subarray(kind.fields);
  const name = Buffer.from(header.name);
  if (name.length + header.extra.length !== fields.readUInt16LE(22)) {
    throw new Error(`The two headers of ${header.name} differ in length.`);
  }
  fields.writeUInt16LE(header.versionNeeded, 0);
  fields.writeUInt16LE(header.flags, 2);
  fields.writeUInt16LE(header.method, 4);
  fields.writeUInt32LE(header.crc, 10);
  fields.writeUInt32LE(header.compressedSize, 14);
  fields.writeUInt32LE(header.size, 18);
  fields.writeUInt16LE(name.length, 22);
  fields.writeUInt16LE(header.extra.length, 24);
  Buffer.concat([name, header.extra]).copy(record, kind.name);
}

/** Little-endian numbers of four bytes each. */
export function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4);
  for (const [index, value] of values.entries()) bytes.writeUInt32LE(value, index * 4);
  return bytes;
}

export function extraField(id: number, ...parts: Buffer[]): Buffer {
  const data = Buffer.concat(parts);
  return Buffer.concat([words(id + data.length * 0x10000), data]);
}

/** Info-ZIP's second name for an entry, which readers that know it prefer. */
export function unicodePath(headerName: string | Buffer, name: string): Buffer {
  return extraField(0x7075, Buffer.of(1), words(crc32(headerName)), Buffer.from(name));
}
