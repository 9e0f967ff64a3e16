// Turns each `$defs` entry of spec/schemas/ into a TypeScript type and a Shape of the same name.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import formats from "ajv-formats";
import { compile } from "json-schema-to-typescript";

const SOURCE = "spec/schemas";
const TARGET = "spec/generated";

interface SchemaFile {
  $defs: Record<string, object>;
}

export async function compileSchemas(): Promise<void> {
  const names = readdirSync(SOURCE).map((file) => basename(file, ".json"));
  const inputs = [import.meta.filename, ...names.map((name) => `${SOURCE}/${name}.json`)];
  const newestInput = Math.max(...inputs.map(modified));
  mkdirSync(TARGET, { recursive: true });
  for (const name of names.filter((each) => modified(`${TARGET}/${each}.ts`) < newestInput)) {
    const entries = Object.entries(read(name).$defs);
    const schemas = Object.fromEntries(entries.map(([key, schema]) => [key, inlineRefs(schema, name)]));
    writeValidators(name, schemas);
    writeFileSync(`${TARGET}/${name}.schemas.ts`, literals(schemas));
    writeFileSync(`${TARGET}/${name}.ts`, `${shapes(name, schemas)}\n${await types(schemas)}`);
  }
}

function modified(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function read(name: string): SchemaFile {
  return JSON.parse(readFileSync(`${SOURCE}/${name}.json`, "utf8"));
}

/** Generators and limits read a schema as plain data, so it holds no reference. */
function inlineRefs(schema: object, home: string): object {
  return JSON.parse(JSON.stringify(schema), (_key, value) => {
    if (typeof value?.$ref !== "string") return value;
    const { $ref, ...siblings } = value;
    const [file, definition] = $ref.split("#/$defs/");
    const owner = file ? basename(file, ".json") : home;
    const referred = read(owner).$defs[definition];
    if (!referred) throw new Error(`${home}.json refers to ${$ref}, which does not exist.`);
    return { ...inlineRefs(referred, owner), ...siblings };
  });
}

function writeValidators(name: string, schemas: Record<string, object>): void {
  const ajv = new Ajv2020({ code: { source: true }, allowUnionTypes: true, strictTypes: false });
  formats.default(ajv);
  ajv.addKeyword("x-argument");
  const keys = Object.keys(schemas);
  for (const [key, schema] of Object.entries(schemas)) ajv.addSchema(schema, key);
  const code = standalone.default(ajv, Object.fromEntries(keys.map((key) => [key, key])));
  writeFileSync(`${TARGET}/${name}.validators.cjs`, code);
  writeFileSync(
    `${TARGET}/${name}.validators.d.cts`,
    `declare const validators: Record<"${keys.join('" | "')}", import("../shape.js").Validator>;
export = validators;\n`,
  );
}

/** Apart from the validators, which the command would otherwise load only to learn its flags. */
function literals(schemas: Record<string, object>): string {
  return Object.entries(schemas)
    .map(([key, schema]) => `export const ${key} = ${JSON.stringify(schema)} as const;`)
    .join("\n");
}

function shapes(name: string, schemas: Record<string, object>): string {
  const values = Object.keys(schemas).map(
    (key) =>
      `export const ${key}: Shape<${key}, typeof schemas.${key}> = shape(schemas.${key}, validators.${key});`,
  );
  return `// Generated from ${SOURCE}/${name}.json by \`npm run build\`.
import { type Shape, shape } from "../shape.js";
import * as schemas from "./${name}.schemas.js";
import validators from "./${name}.validators.cjs";
${values.join("\n")}`;
}

async function types(schemas: Record<string, object>): Promise<string> {
  const options = {
    bannerComment: "",
    format: false,
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
  };
  const declarations = Object.entries(schemas).map(([key, schema]) =>
    compile(structuredClone(schema), key, options),
  );
  return (await Promise.all(declarations)).join("\n");
}
