import * as fc from "fast-check";
import { expect, test } from "vitest";
import { casesWithDefects } from "../../generators/packages/arbitraries.js";
import { CORPUS } from "../../generators/packages/corpus/index.js";
import { draftOf, zipOf } from "../../generators/packages/draft.js";
import { ending, everyEntry } from "../../generators/packages/styles.js";
import { withZip64End } from "../../generators/zip/patches.js";
import { writeZip } from "../../generators/zip/write.js";
import { importZip } from "../../reference/package/importer.js";
import { ImportReply } from "../../spec/generated/importer.js";

async function replyTo(id) {
  const { steps } = CORPUS.find((each) => each.id === `package.${id}`);
  return (await importZip(await zipOf(draftOf(...steps)))).reply;
}

test("any mutation of a valid ZIP gives findings, and never an exception", async () => {
  const drafts = fc
    .sample(casesWithDefects(0), { seed: 3, numRuns: 12 })
    .map(({ steps }) => draftOf(...steps));
  const zip64 = draftOf(everyEntry({ zip64: true }), ending({ forceZip64Format: true }));
  const zips = await Promise.all([...drafts, zip64].map(zipOf));
  const bytes = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom(0, 0xff).map((byte) => Buffer.alloc(4, byte)),
  );
  const mutation = fc.record({
    at: fc.nat(),
    bytes,
    removes: fc.oneof({ arbitrary: fc.constant(null), weight: 5 }, { arbitrary: fc.nat(300), weight: 1 }),
  });
  const codes = new Set();
  const property = fc.asyncProperty(
    fc.constantFrom(...zips),
    fc.array(mutation, { minLength: 1, maxLength: 4 }),
    async (valid, mutations) => {
      const zip = mutations.reduce((before, { at, bytes: added, removes }) => {
        const start = at % (before.length + 1);
        return Buffer.concat([
          before.subarray(0, start),
          added,
          before.subarray(start + (removes ?? added.length)),
        ]);
      }, valid);
      const { reply } = await importZip(zip);
      expect(ImportReply.is(reply)).toBe(true);
      expect(reply.findings.some(({ severity }) => severity === "error")).toBe(!reply.imported);
      codes.add(reply.imported || reply.findings[0].code);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 4000 });
  expect([...codes]).toEqual(expect.arrayContaining([true, "zip.invalid"]));
});

test.for([
  ["zip.ambiguous.duplicate-last", /"mcp\.json" is in the package twice\. Keep one/],
  ["zip.ambiguous.case-last", /differ only in case/],
  ["zip.ambiguous.name-local", /disagree about its name/],
  ["zip.ambiguous.streaming-last", /does not list/],
  ["zip.ambiguous.count-short", /end record disagrees/],
  ["zip.ambiguous.zip64-end-longer", /end record disagrees/],
  ["zip.ambiguous.overlap", /overlaps/],
  ["zip.ambiguous.link-outside", /"assets\/icon\.png" is a link/],
  ["zip.ambiguous.encrypted-asset", /encrypted\. Zip it without a password/],
  ["zip.forms.bzip2", /"assets\/a\.txt" is compressed with bzip2\. Zip it with Deflate/],
  ["limits.lying-size.bomb", /does not hold the 1000 bytes/],
  ["limits.size.bomb", /1000000000 bytes.*"assets\/0\.bin"/],
  ["layout.root.two-levels", /There is "outer\/harbour-tides\/plugin\.json"/],
  ["manifest.json.utf-16", /plugin\.json is not UTF-8 text\. Save it as UTF-8/],
  ["mcp.url.login", /login in its "url"/],
  ["skills.warning.invalid-yaml", /SKILL\.md" has invalid YAML in line 2.*needs quotes/],
] as const)("the finding for %s names the file, the cause and the fix", async ([id, message]) => {
  expect((await replyTo(id)).findings[0].message).toMatch(message);
});

test.for([
  "layout.root.ds-store-beside",
  "layout.root.directory-beside",
  "layout.macosx.large",
  "limits.size.disputed",
  "manifest.icon.dot-slash",
  "manifest.name-length.emoji-disputed",
  "skills.warning.alias-bomb",
  "zip.forms.code-page",
  "zip.forms.unicode-field",
])("%s, which may go either way, imports without a finding", async (id) =>
  expect(await replyTo(id)).toMatchObject({ imported: true, findings: [] }),
);

test("all errors are reported at once", async () => {
  const { findings } = await replyTo("findings.errors.three-errors");
  expect(findings.map(({ code }) => code)).toEqual(["plugin.name-missing", "mcp.transport", "mcp.url"]);
});

test("a million entries are refused by their count, before any is read", async () => {
  const zip = await writeZip([], { forceZip64Format: true });
  const bytes = withZip64End(zip, { count: 1e6, countOnDisk: 1e6, directorySize: 0, directoryStart: 0 });
  expect((await importZip(bytes)).reply.findings).toMatchObject([{ code: "zip.too-many-entries" }]);
});
