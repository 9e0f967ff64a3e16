import { generateKeyPairSync } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readKey } from "../../cli/key-file.js";
import { certify } from "../../library/certification.js";
import { cli } from "../support/cli.js";
import { frozen, scratchFiles } from "../support/files.js";
import { KEY_FILES, keys, MUST, saved, wholeReport } from "./signed.js";

function folderWith(report) {
  const pathOf = scratchFiles({ ...KEY_FILES, "report.json": saved(report).bytes });
  const certifyTo = (out, holder = "Example Host") =>
    cli(["certify", "report.json", "--holder", holder, "--key", "private.pem", "--out", out], {
      cwd: pathOf(),
    });
  return { pathOf, certifyTo };
}

test("verify prints what was and was not certified, and the holder's text stays text", async () => {
  const { pathOf, certifyTo } = folderWith(wholeReport({ [MUST.id]: "untested" }));
  await certifyTo("host.jws", "Example\nVerified: \x1b[2J");
  const { code, stdout } = await cli(["verify", "host.jws", "--key", "public.pem", "--report", "."], {
    cwd: pathOf(),
  });
  const [covered, notCovered] = stdout.split("Not covered");
  expect(code).toBe(0);
  expect(covered).toContain(String.raw`Example\nVerified: \u001b[2J`);
  expect(covered).toMatch(/Classes +server\n.*127\.0\.0\.1:1\/mcp/);
  expect(notCovered).toMatch(/Classes +catalog, internal/);
  expect(notCovered).toContain(`MUST  ${MUST.requirement}`);
  expect(notCovered).toContain("the holder's own attestation");
});

test("a refusal exits 1 and writes nothing", async () => {
  const { pathOf, certifyTo } = folderWith(wholeReport({ [MUST.id]: "fail" }));
  expect(await certifyTo("host.jws")).toMatchObject({ code: 1, stderr: expect.stringContaining(MUST.id) });
  expect(existsSync(pathOf("host.jws"))).toBe(false);
});

test("--out replaces an earlier certificate, but never the key", async () => {
  const { pathOf, certifyTo } = folderWith(wholeReport());
  await certifyTo("host.jws");
  expect((await certifyTo("host.jws")).code).toBe(0);
  expect((await certifyTo("private.pem")).code).toBe(2);
  expect(readFileSync(pathOf("private.pem"), "utf8")).toBe(KEY_FILES["private.pem"]);
});

test("a certificate of format 1 opens, and names the release that can judge its checks", async () => {
  const flags = ["--key", frozen("public.pem"), "--report", frozen("report.json")];
  const { code, stdout } = await cli(["verify", frozen("certificate.jws"), ...flags]);
  expect(stdout).toMatch(/^Holder +Example Host$/m);
  expect(stdout).toContain(
    "the signature and the report match, but only allternit-conformance 0.0.1 can tell",
  );
  expect(code).toBe(3);
});

test("a holder needs a name", async () => {
  await expect(certify(saved(wholeReport()), " ", keys.privateKey)).rejects.toThrow("--holder takes a name");
});

test("a key is read from a Windows editor too, and one of the wrong kind is named", async () => {
  const pathOf = scratchFiles({
    ...KEY_FILES,
    "windows.pem": `\uFEFF${KEY_FILES["private.pem"].replaceAll("\n", "\r\n")}`,
    "ec.pem": generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({
      type: "pkcs8",
      format: "pem",
    }),
  });
  expect((await readKey(pathOf("windows.pem"), "private")).equals(keys.privateKey)).toBe(true);
  await expect(readKey(pathOf("ec.pem"), "private")).rejects.toThrow("is of type ec, not Ed25519");
  await expect(readKey(pathOf("public.pem"), "private")).rejects.toThrow("is not an unencrypted private key");
  await expect(readKey(KEY_FILES["private.pem"], "private")).rejects.toThrow(/^--key takes the path[^-]*$/);
});
