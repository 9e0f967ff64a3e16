import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** An example's index.html, with its main.ts and all that this imports inlined at the end. */
export async function pageOf(example: string): Promise<string> {
  const path = (file: string): string => fileURLToPath(new URL(`${example}/${file}`, import.meta.url));
  const markup = readFileSync(path("index.html"), "utf8");
  const { outputFiles } = await build({
    entryPoints: [path("main.ts")],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return `${markup}<script type="module">${outputFiles[0]?.text}</script>`;
}
