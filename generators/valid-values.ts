import * as fc from "fast-check";
import type { Shape } from "../spec/shape.js";
import { type Schema, typesOf } from "./schema.js";

// Limits are tried by `boundaries`, so random text can stay short.
const LONGEST_RANDOM_TEXT = 40;
const MOST_MISSES = 2000;

/** Random values that satisfy a shape. */
export function validValues<Value>(shape: Shape<Value, Schema>): fc.Arbitrary<Value> {
  let misses = 0;
  return valuesOf(shape.schema).filter((value): value is Value => {
    const problem = shape.problem(value, "value");
    misses = problem ? misses + 1 : 0;
    // A filter that nothing passes would spin for ever, out of reach of any deadline.
    if (misses > MOST_MISSES) throw new Error(`No valid value could be drawn: ${problem}.`);
    return !problem;
  });
}

export function valuesOf(schema: Schema): fc.Arbitrary<unknown> {
  if ("const" in schema) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === undefined)
    return schema.anyOf ? fc.oneof(...schema.anyOf.map(valuesOf)) : fc.jsonValue({ maxDepth: 2 });
  return fc.oneof(...typesOf(schema).map((type) => valuesOfType(type, schema)));
}

function valuesOfType(type: string, schema: Schema): fc.Arbitrary<unknown> {
  const { minLength = 0, maxLength = Infinity, minimum: min, maximum: max } = schema;
  switch (type) {
    case "string": {
      if (schema.pattern) return fc.stringMatching(new RegExp(schema.pattern));
      const lengths = { minLength, maxLength: Math.min(maxLength, minLength + LONGEST_RANDOM_TEXT) };
      return fc.oneof(fc.string(lengths), fc.string({ ...lengths, unit: basicPlaneCharacter() }));
    }
    case "integer":
    case "number":
      return integersBetween(min, max);
    case "boolean":
      return fc.boolean();
    case "array":
      return fc.array(valuesOf(schema.items ?? {}), {
        minLength: schema.minItems,
        maxLength: schema.maxItems,
      });
    case "object": {
      const fields = Object.entries(schema.properties ?? {}).map(([key, inner]) => [key, valuesOf(inner)]);
      return fc.record<Record<string, unknown>, string>(Object.fromEntries(fields), {
        requiredKeys: [...(schema.required ?? [])],
        noNullPrototype: true,
      });
    }
    default:
      return fc.constant(null);
  }
}

/** An open end lies 31 bits beyond zero or beyond the other end. */
function integersBetween(min: number | undefined, max: number | undefined): fc.Arbitrary<number> {
  const reach = 2 ** 31 - 1;
  const beyondMin = min !== undefined && min > reach ? min + reach : reach;
  const beyondMax = max !== undefined && max < -reach ? max - reach : -reach;
  return fc.integer({ min: Math.ceil(min ?? beyondMax), max: Math.floor(max ?? beyondMin) });
}

/** Visible, and one unit long whether a host counts code points or UTF-16 units. */
export function basicPlaneCharacter(): fc.Arbitrary<string> {
  const ranges = [
    { min: 0x21, max: 0x7e },
    { min: 0xc0, max: 0x17f },
    { min: 0x410, max: 0x44f },
    { min: 0x4e00, max: 0x9fa5 },
  ];
  return fc.oneof(...ranges.map((range) => fc.integer(range))).map((code) => String.fromCharCode(code));
}
