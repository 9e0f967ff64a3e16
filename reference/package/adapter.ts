import { writeFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { AdapterFeature, AdapterProtocol, AdapterRequest } from "../../spec/generated/importer.js";
import { messageOf } from "../../support/errors.js";
import { isJsonObject, parseJson } from "../../support/json.js";
import { SUITE } from "../../support/package-files.js";
import { exportZip } from "./exporter.js";
import { importZip } from "./importer.js";

/** Speaks the adapter protocol for the reference importer, until the input ends. */
export async function serveAdapter(input: Readable, output: Writable): Promise<void> {
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    if (line.trim() === "") continue;
    const request = parseJson(line.trim());
    const id = isJsonObject(request) ? request.id : undefined;
    const reply = await answer(request).catch((error) => ({ error: messageOf(error) }));
    output.write(`${JSON.stringify({ id, ...reply })}\n`);
  }
}

async function answer(request: unknown): Promise<object> {
  if (!AdapterRequest.is(request)) throw new Error("The line is not a hello, import or export request.");
  if (request.op === "hello") {
    return { protocol: AdapterProtocol.schema.const, ...SUITE, features: AdapterFeature.schema.enum };
  }
  const { reply, files } = await importZip(request.path);
  if (request.op === "import") return reply;
  if (!files) throw new Error("The package does not import.");
  await writeFile(request.to, await exportZip(files));
  return {};
}
