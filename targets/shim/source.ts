import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { cannotJudge } from "../../runner/outcomes.js";

// No View's HTML may be larger, and a shim is part of one.
const MOST_BYTES = 2 * 1024 * 1024;

/** The script as an HTML parser would hand it on: without a byte order mark, and with LF line ends. */
export async function readShim(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: MOST_BYTES }));
  if (bytes.length > MOST_BYTES) cannotJudge(`${path} is over 2 MiB, so no View could inline it.`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return cannotJudge(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}
