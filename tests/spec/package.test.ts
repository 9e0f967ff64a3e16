import { expect, test } from "vitest";
import * as plugin from "../../spec/generated/plugin.js";
import { constantsOf } from "../../spec/shape.js";

test("the documented limits", () => {
  expect(constantsOf(plugin.PackageLimits)).toEqual({
    files: 500,
    decimalBytes: 50_000_000,
    binaryBytes: 52_428_800,
  });
  expect(plugin.PluginName.schema).toMatchObject({ minLength: 1, maxLength: 30 });
  expect(plugin.McpConfig.schema.properties.mcpServers).toMatchObject({ minProperties: 1, maxProperties: 1 });
});

test("the documented transports and credential words", () => {
  expect(plugin.Transport.schema).toEqual({
    enum: ["streamable-http", "streamable_http", "http"],
    default: "streamable-http",
  });
  expect(plugin.CredentialWord.schema.enum).toEqual([
    "secret",
    "password",
    "token",
    "api-key",
    "authorization",
  ]);
});

test("the 14 errors and 4 warnings", () => {
  expect(plugin.ImportErrorCode.schema.enum).toEqual([
    "zip.invalid",
    "zip.too-many-entries",
    "zip.too-large",
    "zip.unsafe-path",
    "plugin.missing",
    "plugin.json-invalid",
    "plugin.name-missing",
    "plugin.name-too-long",
    "mcp.missing",
    "mcp.json-invalid",
    "mcp.server-count",
    "mcp.transport",
    "mcp.url",
    "mcp.embedded-credential",
  ]);
  expect(plugin.ImportWarningCode.schema.enum).toEqual([
    "plugin.version-missing",
    "plugin.description-missing",
    "plugin.icon-missing",
    "skill.frontmatter",
  ]);
});
