import { invalidZip } from "../findings.js";
import type { Source } from "./source.js";

const END = { signature: Buffer.from("PK\x05\x06"), length: 22, longestComment: 0xffff };
const ZIP64_END = { signature: Buffer.from("PK\x06\x06"), length: 56, locatorLength: 20 };
// A piped bsdtar pads its output with zeros to a whole block.
const LONGEST_PADDING = 0x10000;

export interface EndRecord {
  start: number;
  /** Where the archive ends, without padding. */
  end: number;
}

export interface Directory {
  start: number;
  end: number;
  entryCount: number;
}

export function findEndRecord(source: Source): EndRecord {
  const tailStart = Math.max(0, source.size - END.length - END.longestComment - LONGEST_PADDING);
  const tail = source.read(tailStart, source.size - tailStart);
  const start = tail.lastIndexOf(END.signature);
  if (start < 0 || start + END.length > tail.length) {
    throw source.read(0, 2).toString() === "PK"
      ? invalidZip("The ZIP is cut short: it has no end record.", "Copy or build it again.")
      : invalidZip("The file is not a ZIP archive.", "Compress the plugin's folder as a ZIP.");
  }
  const end = start + END.length + tail.readUInt16LE(start + 20);
  if (end > tail.length) throw invalidZip("The ZIP is cut short inside its comment.");
  if (tail.subarray(end).some((byte) => byte !== 0))
    throw invalidZip("Other data follows the end of the ZIP.");
  return { start: tailStart + start, end: tailStart + end };
}

/** Readers find the directory by different fields of the end records, so all of them have to agree. */
export function verifyEndRecord(source: Source, { start }: EndRecord, directory: Directory): void {
  const { entryCount } = directory;
  const truth = [entryCount, entryCount, directory.end - directory.start, directory.start];
  const record = source.read(start, END.length);
  const stated = [
    record.readUInt16LE(8),
    record.readUInt16LE(10),
    record.readUInt32LE(12),
    record.readUInt32LE(16),
  ];
  const zip64 = source.read(directory.end, ZIP64_END.length);
  const isZip64 = start - directory.end === ZIP64_END.length + ZIP64_END.locatorLength;
  const defersToZip64 = (value: number): boolean => isZip64 && (value === 0xffff || value === 0xffffffff);
  const zip64Agrees = (): boolean =>
    zip64.subarray(0, 4).equals(ZIP64_END.signature) &&
    truth.every((value, index) => zip64.readBigUInt64LE(24 + 8 * index) === BigInt(value));
  const agrees =
    stated.every((value, index) => value === truth[index] || defersToZip64(value)) &&
    (isZip64 ? zip64Agrees() : start === directory.end);
  if (!agrees)
    throw invalidZip("The ZIP's end record disagrees with its directory about the entries it holds.");
}
