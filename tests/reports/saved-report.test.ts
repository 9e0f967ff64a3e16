import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readReport, renderHtml, writeReports } from "../../library/index.js";
import { packagePath } from "../../support/package-files.js";
import { cli, scratchFolder } from "../support/cli.js";
import { exchange, reportOf, result } from "./sample.js";

// Results of release 0.1.0, with each kind of evidence added. Never change it: later releases must open it.
const FORMAT_1 = packagePath("tests", "reports", "format-1.json");
const REPORT = reportOf([result("server.a", "fail", { message: "Déjà vu." })]);
const TEXT = JSON.stringify(REPORT, null, 2);
const withEvidence = (item) => JSON.stringify(reportOf([result("server.a", "fail", { evidence: [item] })]));

function saved(content) {
  const path = join(scratchFolder(), "saved.json");
  writeFileSync(path, content);
  return path;
}

test("a report of format 1 opens, renders, and is copied byte for byte", async () => {
  const out = scratchFolder();
  const { code, stdout } = await cli(["report", FORMAT_1, "--out", out]);
  expect(code).toBe(0);
  expect(stdout).toContain("Not conformant: ");
  expect(readFileSync(join(out, "report.json"))).toEqual(readFileSync(FORMAT_1));
  const html = readFileSync(join(out, "report.html"), "utf8");
  for (const { id } of (await readReport(FORMAT_1)).report.results)
    expect(html).toContain(`id="check-${id}"`);
});

test("rendering again, in place, gives the files that the run wrote", async () => {
  const folder = scratchFolder();
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  await writeReports(REPORT, folder);
  const first = contents();
  writeFileSync(join(folder, "badge.svg"), "spoilt");
  await cli(["report", folder, "--out", folder]);
  expect(contents()).toEqual(first);
});

test("a requirement that this release lacks is still shown, and the page says why", () => {
  const html = renderHtml(REPORT);
  expect(html).toMatch(/Requirements of another release.*Déjà vu/s);
  expect(html).toContain("another set of requirements");
});

test.for([
  ["a byte order mark", `\uFEFF${TEXT}`],
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["UTF-16, as PowerShell redirects", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["a key that a later release adds", JSON.stringify({ ...REPORT, later: true })],
])("a report with %s reads as the clean one", async ([, content]) => {
  const { report, bytes } = await readReport(saved(content));
  expect(report).toMatchObject(REPORT);
  expect(bytes).toEqual(Buffer.from(content));
});

test.for([
  ["nothing in it", "", "it is empty"],
  ["its end missing", TEXT.slice(0, 200), "it is not JSON"],
  ["HTML in it", renderHtml(REPORT), "it is not JSON"],
  ["a newer format", '{"format":2}', "it has format 2, which needs a newer allternit-conformance"],
  ["other JSON", "null", "it is not a conformance report"],
  ["an unknown outcome", TEXT.replace('"fail"', '"fine"'), "report/results/0/outcome must be one of"],
  [
    "a path for a file's name",
    withEvidence({ kind: "file", label: "", name: "../x", base64: "" }),
    "results/0/evidence/0",
  ],
  [
    "a command for a variable",
    withEvidence(exchange({ variables: { A: "(date)" } })),
    "results/0/evidence/0",
  ],
])("a report with %s is refused by name", async ([, content, cause]) => {
  const error = await readReport(saved(content)).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: "UsageError", message: expect.stringContaining(cause) });
  expect(error.message).toMatch(/^Cannot read .*saved\.json: .*\.$/);
});

test("a file past 256 MiB is refused unread", async () => {
  const path = saved("");
  truncateSync(path, 256 * 1024 * 1024 + 1);
  await expect(readReport(path)).rejects.toThrow("larger than 256 MiB");
});

test("a missing report exits 2 with one line", async () => {
  expect(await cli(["report", "absent.json"], { cwd: scratchFolder() })).toEqual({
    code: 2,
    stdout: "",
    stderr: "error: Cannot read absent.json: there is no such report.\n",
  });
});
