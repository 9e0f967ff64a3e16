import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** A reader sees the whole file or none of it. An existing file keeps its mode, and a link stays a link. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const existing = await stat(target).catch(() => undefined);
  // Renaming would replace a device such as /dev/stdout.
  if (existing && !existing.isFile()) return writeFile(target, content);
  const draft = `${target}.${process.pid}.tmp`;
  await mkdir(dirname(target), { recursive: true });
  try {
    await writeFile(draft, content, { mode: existing?.mode });
    // The umask has narrowed it.
    if (existing) await chmod(draft, existing.mode);
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
