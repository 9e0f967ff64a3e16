import { fail } from "../../runner/outcomes.js";
import { keysOf, type Listing, type ListKind } from "../../targets/mcp/listing.js";
import { quote } from "./expect.js";

/** Fails unless a list ascends by the UTF-8 bytes of its key, with no item on two pages. */
export function expectByteOrder({ pages }: Listing, kind: ListKind, subject = kind.method): void {
  const entries = pages.flatMap((page, pageIndex) =>
    keysOf(page, kind).map((key) => ({ key, bytes: Buffer.from(key), page: pageIndex + 1 })),
  );
  for (const [index, entry] of entries.entries()) {
    const before = entries[index - 1];
    if (!before) continue;
    const order = Buffer.compare(before.bytes, entry.bytes);
    const onTwoPages = before.page !== entry.page;
    if (order === 0 && onTwoPages) fail(`${subject} repeats ${quote(entry.key)} on page ${entry.page}.`);
    if (order <= 0) continue;
    const place = (position: number, page: number): string =>
      `item ${position}${onTwoPages ? `, page ${page}` : ""}`;
    fail(
      `${subject} is not in ascending byte order of ${kind.key}: ${quote(before.key)} (${place(index, before.page)}) comes before ${quote(entry.key)} (${place(index + 1, entry.page)}).`,
      { expected: [entry.key, before.key], actual: [before.key, entry.key] },
    );
  }
}
