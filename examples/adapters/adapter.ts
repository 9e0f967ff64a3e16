// allternit-conformance run --importer "npx tsx adapter.ts"
import { readFile, writeFile } from "node:fs/promises";
import { createInterface } from "node:readline";
// Replace these two with your host's importer and exporter.
import { exportZip, importZip } from "allternit-conformance";

type Request =
  | { op: "hello"; id?: undefined }
  | { op: "import"; id: number; path: string }
  | { op: "export"; id: number; path: string; to: string };

async function answer(request: Request): Promise<object> {
  if (request.op === "hello") {
    return { protocol: 1, name: "typescript-example", version: "1.0.0", features: ["package", "export"] };
  }
  const { reply, files } = await importZip(await readFile(request.path));
  if (request.op === "import") return reply;
  if (!files) return { error: "The package does not import." };
  await writeFile(request.to, await exportZip(files));
  return {};
}

// Only answers go to stdout. Log with console.error.
for await (const line of createInterface({ input: process.stdin })) {
  const request: Request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...(await answer(request)) }));
}
