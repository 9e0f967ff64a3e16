// The schema of a config file for editors: the options, of which any value may also hold `${NAME}`.
import { writeFileSync } from "node:fs";
import type { OptionSchema } from "../../runner/flags.js";

const WITH_VARIABLE = { type: "string", pattern: String.raw`\$\{[A-Za-z_]\w*\}` };

export async function writeEditorSchema(): Promise<void> {
  // Imported late, since it is generated earlier in this build.
  const { ConfigHeader, Options } = await import("../../spec/generated/config.js");
  const { config: _config, ...options } = Options.schema.properties;
  const schema = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Config file of allternit-conformance",
    ...Options.schema,
    properties: { ...ConfigHeader.schema.properties, ...fieldsWithVariables(options) },
  };
  writeFileSync("dist/config.schema.json", `${JSON.stringify(schema, null, 2)}\n`);
}

function fieldsWithVariables(fields: Record<string, Partial<OptionSchema>>): object {
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, withVariables(field)]));
}

function withVariables({ description, "x-argument": _argument, ...rules }: Partial<OptionSchema>): object {
  if (rules.items) return { description, ...rules, items: withVariables(rules.items) };
  if (rules.properties) return { description, ...rules, properties: fieldsWithVariables(rules.properties) };
  return { description, anyOf: [rules, WITH_VARIABLE] };
}
