// The files that people write and keep beside their host: the config and the baseline.
import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { closestMatch } from "leven";
import { type Document, LineCounter, parseDocument } from "yaml";
import { messageOf, UsageError } from "../support/errors.js";
import { isJsonObject, type JsonObject } from "../support/json.js";
import { SUITE } from "../support/package-files.js";

export const LARGEST_DATA_FILE_KIB = 512;

export interface DataFile {
  text: string;
  /** With the comments. */
  document: Document;
  value: JsonObject;
}

export function isJsonPath(path: string): boolean {
  return /\.json$/i.test(path);
}

/** An empty file holds no keys. `format` is the latest version of the file's format that is known. */
export async function readDataFile(path: string, flag: string, format: number): Promise<DataFile> {
  try {
    const file = parseData(await readText(path), isJsonPath(path));
    if (typeof file.value.format === "number" && file.value.format > format) {
      throw new Error(`format ${file.value.format} needs a newer ${SUITE.name} than ${SUITE.version}`);
    }
    return file;
  } catch (error) {
    const isAbsent = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new UsageError(`${flag} ${path}: ${isAbsent ? "there is no such file" : messageOf(error)}.`);
  }
}

async function readText(path: string): Promise<string> {
  const file = await stat(path);
  if (file.isDirectory()) throw new Error("it is a folder, not a file");
  if (file.size > LARGEST_DATA_FILE_KIB * 1024)
    throw new Error(`it is larger than ${LARGEST_DATA_FILE_KIB} KiB`);
  const bytes = await readFile(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error("it is not UTF-8 text; save it as UTF-8");
  return new TextDecoder().decode(bytes);
}

/** JSON is read as YAML too, which finds a repeated key and gives the line of an error. */
export function parseData(text: string, isJson: boolean): DataFile {
  const lineCounter = new LineCounter();
  // A pretty error would quote the line, which may hold a secret.
  const document = parseDocument(text, {
    schema: isJson ? "json" : "core",
    prettyErrors: false,
    lineCounter,
  });
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const { line, col } = lineCounter.linePos(problem.pos[0]);
    const cause = problem.code.toLowerCase().replaceAll("_", " ");
    throw new Error(`it is not valid ${isJson ? "JSON" : "YAML"} at line ${line}, column ${col} (${cause})`);
  }
  const value: unknown = document.toJS() ?? {};
  if (!isJsonObject(value)) throw new Error("it must hold keys and their values");
  return { text, document, value };
}

/** Words for the first key of `value` that is not known, with the one that it most likely meant. */
export function unknownKeyIn(value: JsonObject, known: string[]): string | undefined {
  const key = Object.keys(value).find((each) => !known.includes(each));
  if (key === undefined) return undefined;
  const letters = (text: string): string => text.toLowerCase().replace(/[-_\s]/g, "");
  const typed = letters(key);
  const nearest = closestMatch(typed, known.map(letters), {
    maxDistance: Math.max(2, Math.floor(typed.length / 3)),
  });
  const meant = known.find((each) => letters(each) === nearest);
  return `unknown key ${JSON.stringify(key)}.${meant ? ` Did you mean "${meant}"?` : ""}`;
}
