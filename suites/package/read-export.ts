import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { fromBufferPromise } from "yauzl";
import { fail } from "../../runner/outcomes.js";
import { messageOf } from "../../support/errors.js";
import { REPLY_LIMITS } from "../../targets/http/reply.js";

const MOST_ENTRIES = 1000;

/** The files of an exported ZIP by path, without a root folder. */
export async function readExport(zip: Buffer): Promise<Map<string, Buffer>> {
  const files = await readFiles(zip).catch((error) =>
    fail(`The export is not a readable ZIP: ${messageOf(error)}`),
  );
  const root = files.map(([name]) => /^([^/]+\/)plugin\.json$/.exec(name)?.[1]).find(Boolean) ?? "";
  const isRooted = files.every(([name]) => name.startsWith(root));
  return new Map(files.map(([name, bytes]) => [name.slice(isRooted ? root.length : 0), bytes]));
}

async function readFiles(bytes: Buffer): Promise<[string, Buffer][]> {
  const zip = await fromBufferPromise(bytes);
  if (zip.entryCount > MOST_ENTRIES) throw new Error(`it has ${zip.entryCount} entries.`);
  const files: [string, Buffer][] = [];
  let total = 0;
  for await (const entry of zip.eachEntry()) {
    // yauzl holds each entry to the size that it declares.
    total += entry.uncompressedSize;
    if (total > REPLY_LIMITS.bytes) throw new Error("it inflates to far more than the package held.");
    if (entry.fileName.endsWith("/")) continue;
    // `zip` writes UTF-8 without saying so.
    const name = isUtf8(entry.fileNameRaw) ? entry.fileNameRaw.toString() : entry.fileName;
    files.push([
      name.replaceAll("\\", "/").replace(/^\.\//, "").normalize(),
      await buffer(await zip.openReadStreamPromise(entry)),
    ]);
  }
  return files;
}
