import { randomBytes } from "node:crypto";

/** Finds a mark. Whatever holds one was made by this suite, and nothing else is ever swept up. */
export const MARK = /allternit-conformance-[0-9a-f]{16}/;

export function newMark(): string {
  return `allternit-conformance-${randomBytes(8).toString("hex")}`;
}

export function isMarked(value: unknown): boolean {
  return MARK.test(JSON.stringify(value) ?? "");
}
