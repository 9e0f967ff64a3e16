/** A file or directory of a ZIP or a folder, before any rule of packages is applied. */
export interface PackageEntry {
  /** As written, but with forward slashes. A directory's ends in one. */
  name: string;
  size: number;
  /** Gives exactly `size` bytes, or throws a `PackageRefusal`. */
  read(): Uint8Array;
}

/** The files of a package, by path. */
export type PackageFiles = Map<string, Uint8Array>;
