import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { prepare } from "../../library/prepare.js";
import { Options } from "../../spec/generated/config.js";
import { cli } from "../support/cli.js";
import { scratchFiles } from "../support/files.js";

test("init writes a config that opens, with every option ready to uncomment", async () => {
  const pathOf = scratchFiles();
  expect((await cli(["init"], { cwd: pathOf() })).code).toBe(0);
  const config = pathOf("allternit-conformance.yaml");
  expect((await prepare({ config, reference: true, class: ["server"] })).plan).not.toEqual([]);

  const text = readFileSync(config, "utf8");
  const uncommented = parse(text.slice(text.indexOf("format: 1")).replace(/^# /gm, ""));
  const { config: _config, ...options } = Options.schema.properties;
  expect(Object.keys(uncommented)).toEqual(["format", ...Object.keys(options)]);
});

test("init writes JSON when the name says so", async () => {
  const pathOf = scratchFiles();
  await cli(["init", "ci/config.json"], { cwd: pathOf() });
  expect(JSON.parse(readFileSync(pathOf("ci/config.json"), "utf8"))).toEqual({
    $schema: "./node_modules/allternit-conformance/dist/config.schema.json",
    format: 1,
  });
});

test("init never replaces a file", async () => {
  const pathOf = scratchFiles({ "mine.yaml": "seed: 1" });
  expect((await cli(["init", "mine.yaml"], { cwd: pathOf() })).code).toBe(2);
  expect(readFileSync(pathOf("mine.yaml"), "utf8")).toBe("seed: 1");
});
