import { lstatSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { PackageEntry } from "./entry.js";
import { notAFile } from "./findings.js";
import { type Import, importEntries } from "./importer.js";
import { verifyEntryCount } from "./limits.js";

const LITTER =
  /^(\.git|\.DS_Store|\._.*|__MACOSX|\.Spotlight-V100|\.Trashes|\.fseventsd|Icon\r|(eh)?thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|\.directory)$/i;

export interface FolderImport extends Import {
  /** The paths that are no part of the package. */
  leftOut: string[];
}

/** Imports a folder as its ZIP would be, without `.git`, system litter and the file at the real path `skip`. */
export async function importFolder(folder: string, skip?: string): Promise<FolderImport> {
  const leftOut: string[] = [];
  let count = 0;
  const walk = (directory: string, prefix: string): PackageEntry[] =>
    readdirSync(directory)
      .sort()
      .flatMap((base) => {
        const [path, name] = [join(directory, base), prefix + base.replaceAll("\\", "/")];
        if (LITTER.test(base) || path === skip) {
          leftOut.push(name);
          return [];
        }
        verifyEntryCount(++count);
        const stats = lstatSync(path);
        if (stats.isDirectory()) return walk(path, `${name}/`);
        if (!stats.isFile()) throw notAFile(name);
        return { name, size: stats.size, read: () => readFileSync(path) };
      });
  return { ...(await importEntries(() => walk(realpathSync(folder), ""))), leftOut };
}
