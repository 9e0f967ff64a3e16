// Starting from one valid value, each change moves a single field to a limit of its schema, or past it.
import { isJsonObject } from "../support/json.js";
import { type Schema, typesOf } from "./schema.js";

export interface Change {
  /** The field that differs from the valid value, such as `delivery.url`. */
  path: string;
  /** The schema keyword that the change meets or breaks. */
  rule: "required" | "type" | "minLength" | "maxLength" | "minimum" | "maximum" | "minItems" | "maxItems";
  /** What the field holds now: `undefined` when it is left out. */
  field: unknown;
  value: unknown;
}

type FieldChange = Pick<Change, "rule" | "field">;

const SAMPLE_OF_TYPE = {
  string: "text",
  integer: 7,
  boolean: true,
  array: ["text"],
  object: { key: "text" },
  null: null,
};

/** Values that are still valid: a field exactly at a limit, or an optional field left out. */
export function boundaries(schema: Schema, valid: unknown): Change[] {
  return changesWithin(schema, valid, (inner, field, isRequired) => [
    ...(isRequired ? [] : [{ rule: "required" as const, field: undefined }]),
    ...atLimits(inner, field, 0),
  ]);
}

/** Values that break exactly one rule: a field missing, of each wrong type, or one past a limit. */
export function violations(schema: Schema, valid: unknown): Change[] {
  return changesWithin(schema, valid, (inner, field, isRequired) => [
    ...(isRequired ? [{ rule: "required" as const, field: undefined }] : []),
    ...wrongTypes(inner).map((wrong) => ({ rule: "type" as const, field: wrong })),
    ...atLimits(inner, field, 1),
  ]);
}

export function wrongTypes(schema: Schema): unknown[] {
  const allowed = typesOf(schema).map((type) => type.replace("number", "integer"));
  if (allowed.length === 0) return [];
  return Object.entries(SAMPLE_OF_TYPE).flatMap(([type, sample]) => (allowed.includes(type) ? [] : [sample]));
}

/** Only fields that `valid` has are changed, so give it the optional ones too. */
function changesWithin(
  schema: Schema,
  valid: unknown,
  changesOf: (schema: Schema, field: unknown, isRequired: boolean) => FieldChange[],
): Change[] {
  if (Array.isArray(valid) && schema.items) {
    const inFirst = changesWithin(schema.items, valid[0], changesOf);
    return inFirst.map((change) => ({
      ...change,
      path: `0.${change.path}`,
      value: valid.with(0, change.value),
    }));
  }
  if (!isJsonObject(valid)) return [];
  return Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => {
    if (!(key in valid)) return [];
    const { [key]: field, ...others } = valid;
    const withField = (changed: unknown): unknown =>
      changed === undefined ? others : { ...valid, [key]: changed };
    const own = changesOf(inner, field, schema.required?.includes(key) === true);
    return [
      ...own.map((change) => ({ ...change, path: key, value: withField(change.field) })),
      ...changesWithin(inner, field, changesOf).map((change) => ({
        ...change,
        path: `${key}.${change.path}`,
        value: withField(change.value),
      })),
    ];
  });
}

function atLimits(schema: Schema, field: unknown, excess: number): FieldChange[] {
  const limits = [
    ["minLength", -excess],
    ["maxLength", excess],
    ["minItems", -excess],
    ["maxItems", excess],
    ["minimum", -excess],
    ["maximum", excess],
  ] as const;
  return limits.flatMap(([rule, step]) => {
    const limit = schema[rule];
    if (limit === undefined) return [];
    const size = limit + step;
    if (rule === "minimum" || rule === "maximum") return { rule, field: size };
    if (size < 0) return [];
    if (rule === "minLength" || rule === "maxLength") return { rule, field: textOfLength(size, field) };
    return Array.isArray(field) ? { rule, field: Array.from({ length: size }, () => field[0]) } : [];
  });
}

/** JSON Schema counts code points, not UTF-16 units. */
function textOfLength(length: number, field: unknown): string {
  const start = typeof field === "string" ? [...field].slice(0, length) : [];
  return start.join("") + "a".repeat(length - start.length);
}
