import { Ajv2020 } from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { validValues, valuesOf } from "../../generators/valid-values.js";
import { shape } from "../../spec/shape.js";

const shapeOf = (schema) => shape(schema, new Ajv2020({ strict: false }).compile(schema));
const sample = (arbitrary) => fc.sample(arbitrary, { seed: 7, numRuns: 100 });

test.for([
  { enum: ["a", 1, null] },
  { type: "string", minLength: 3, maxLength: 5 },
  { type: "string", pattern: "^ui://[a-z]+$" },
  { type: "integer", minimum: 1_700_000_000_000 },
  { type: "integer", maximum: -1_700_000_000_000 },
  { type: "number", minimum: 0.5, maximum: 9.5 },
  { type: ["boolean", "null"] },
  { anyOf: [{ const: "random" }, { type: "integer" }] },
  { type: "array", minItems: 1, maxItems: 2, items: { type: "boolean" } },
  { type: "object", required: ["a"], properties: { a: { const: 1 }, b: { type: "boolean" } } },
])("values of %j are valid and vary", (schema) => {
  const values = sample(valuesOf(schema));
  const { is } = shapeOf(schema);
  expect(values.filter((value) => !is(value))).toEqual([]);
  expect(new Set(values.map((value) => JSON.stringify(value))).size).toBeGreaterThan(2);
});

test("text goes beyond ASCII, and is as long in UTF-16 units as in code points", () => {
  const text = sample(valuesOf({ type: "string" })).join("");
  expect(text).toMatch(/[^ -~]/);
  expect([...text]).toHaveLength(text.length);
});

test("a rule that the generator does not read is still kept", () => {
  const values = sample(validValues(shapeOf({ type: "integer", multipleOf: 3 })));
  expect(values.filter((value) => value % 3 !== 0)).toEqual([]);
});

test("a shape that no drawn value meets is an error, not a hang", () => {
  const unmet = validValues(shapeOf({ type: "string", maxLength: 3, not: { maxLength: 3 } }));
  expect(() => sample(unmet)).toThrow("No valid value could be drawn");
});
