import type { Command } from "commander";

export function registerAdapter(program: Command): void {
  program
    .command("adapter")
    .description("serve the reference importer over the adapter protocol, on stdin and stdout")
    .action(async () => {
      const { serveAdapter } = await import("../../reference/package/adapter.js");
      await serveAdapter(process.stdin, process.stdout);
    });
}
