import { fstatSync, readSync } from "node:fs";
import { RandomAccessReader } from "yauzl";

/** The bytes of an archive. A read past the end comes back short. */
export interface Source {
  size: number;
  read(position: number, length: number): Buffer;
}

export function bufferSource(bytes: Buffer): Source {
  return { size: bytes.length, read: (position, length) => bytes.subarray(position, position + length) };
}

/** Reads on demand, so that a huge archive is refused without being loaded. */
export function fileSource(descriptor: number): Source {
  const { size } = fstatSync(descriptor);
  return {
    size,
    read(position, length) {
      if (position >= size) return Buffer.alloc(0);
      const bytes = Buffer.allocUnsafe(Math.min(length, size - position));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
    },
  };
}

/** Serves yauzl's many small reads without a trip through the thread pool for each. */
export class SourceReader extends RandomAccessReader {
  constructor(private readonly source: Source) {
    super();
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    callback: (error: Error | null, bytesRead: number) => void,
  ): void {
    try {
      process.nextTick(callback, null, this.source.read(position, length).copy(buffer, offset));
    } catch (error) {
      process.nextTick(callback, error);
    }
  }
}
