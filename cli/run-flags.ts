import { Option } from "commander";
import { flagOf, negationOf, OPTION_SCHEMAS, type OptionSchema, valueOfText } from "../runner/flags.js";

/** The flags of `run`, derived from the config schema. They have no defaults, so that a config can fill in. */
export function runFlags(): Option[] {
  const flags = Object.entries(OPTION_SCHEMAS).filter(
    ([, schema]) => schema.type === "boolean" || schema["x-argument"],
  );
  return flags.flatMap(([key, schema]) => [flagFor(key, schema), new Option(negationOf(key)).hideHelp()]);
}

function flagFor(key: string, schema: OptionSchema): Option {
  if (schema.type === "boolean") return new Option(flagOf(key), schema.description);
  const option = new Option(
    `${flagOf(key)} <${schema["x-argument"]?.replace("|", " or ")}>`,
    describe(schema),
  );
  // Commander reads brackets and spaces in the placeholder as syntax.
  option.optional = false;
  return option.argParser((text, earlier: unknown) => parse(schema, text, earlier));
}

function describe({ description, type, default: fallback }: OptionSchema): string {
  if (type === "array") return `${description} (repeatable)`;
  return fallback === undefined ? description : `${description} (default: ${fallback})`;
}

function parse(schema: OptionSchema, text: string, earlier: unknown): unknown {
  if (schema.type === "array") return [earlier || [], text].flat();
  return valueOfText(schema, text);
}
