import { statSync } from "node:fs";
import type { Command } from "commander";
import type { FolderImport } from "../../reference/package/folder.js";
import { inertJson } from "../../reports/inert.js";
import { UsageError } from "../../support/errors.js";
import { onUsersFiles, printFindings } from "../plugin-files.js";

export function registerLint(program: Command): void {
  program
    .command("lint")
    .description("say whether a plugin ZIP or folder will import")
    .argument("<PATH>", "the ZIP, or the folder that holds plugin.json")
    .option("--json", "print an adapter reply")
    .action(async (path: string, { json }: { json?: boolean }) => {
      const { reply, leftOut } = await onUsersFiles(`read ${path}`, () => importPath(path));
      const summary = `${path} will ${reply.imported ? "" : "not "}import.`;
      if (json) process.stdout.write(inertJson(reply));
      else printFindings(reply.findings, leftOut, summary);
      process.exitCode = reply.imported ? 0 : 1;
    });
}

async function importPath(path: string): Promise<FolderImport> {
  const stats = statSync(path);
  if (stats.isDirectory()) return (await import("../../reference/package/folder.js")).importFolder(path);
  if (!stats.isFile()) throw new UsageError(`${path} is neither a file nor a folder.`);
  const { importZip } = await import("../../reference/package/importer.js");
  return { ...(await importZip(path)), leftOut: [] };
}
