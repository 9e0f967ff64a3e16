/** The user's own mistake. The command prints its message as one line and exits 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** A report or a certificate does not hold up. The command prints why and exits 1. */
export class Refusal extends Error {
  override name = "Refusal";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
