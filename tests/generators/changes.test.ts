import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { boundaries, violations, wrongTypes } from "../../generators/changes.js";

const schema = {
  type: "object",
  required: ["name", "delivery"],
  properties: {
    name: { type: "string", minLength: 1, maxLength: 4 },
    note: { type: ["string", "null"], maxLength: 2 },
    ttl: { type: ["integer", "null"], minimum: 0, maximum: 9 },
    tags: {
      type: "array",
      minItems: 0,
      maxItems: 2,
      items: { type: "object", properties: { id: { type: "string" } } },
    },
    delivery: { type: "object", required: ["url"], properties: { url: { type: "string" } } },
  },
};
const valid = { name: "😀😀", note: null, ttl: null, tags: [{ id: "a" }], delivery: { url: "u" } };
const validate = new Ajv2020({ allErrors: true, allowUnionTypes: true }).compile(schema);
const brokenRules = (value) => (validate(value) ? [] : validate.errors.map(({ keyword }) => keyword));
const described = (changes) => changes.map(({ path, rule, field }) => [path, rule, field]);

test("boundaries are valid, and sit exactly on each limit", () => {
  const changes = boundaries(schema, valid);
  expect(changes.flatMap(({ value }) => brokenRules(value))).toEqual([]);
  expect(described(changes)).toEqual([
    ["name", "minLength", "😀"],
    ["name", "maxLength", "😀😀aa"],
    ["note", "required", undefined],
    ["note", "maxLength", "aa"],
    ["ttl", "required", undefined],
    ["ttl", "minimum", 0],
    ["ttl", "maximum", 9],
    ["tags", "required", undefined],
    ["tags", "minItems", []],
    ["tags", "maxItems", [{ id: "a" }, { id: "a" }]],
    ["tags.0.id", "required", undefined],
  ]);
});

test("each violation breaks the rule that it names, and no other", () => {
  const changes = violations(schema, valid);
  expect(changes.map(({ value }) => brokenRules(value))).toEqual(changes.map(({ rule }) => [rule]));
});

test("violations go one past each limit, and reach nested fields", () => {
  expect(described(violations(schema, valid).filter(({ rule }) => rule !== "type"))).toEqual([
    ["name", "required", undefined],
    ["name", "minLength", ""],
    ["name", "maxLength", "😀😀aaa"],
    ["note", "maxLength", "aaa"],
    ["ttl", "minimum", -1],
    ["ttl", "maximum", 10],
    ["tags", "maxItems", [{ id: "a" }, { id: "a" }, { id: "a" }]],
    ["delivery", "required", undefined],
    ["delivery.url", "required", undefined],
  ]);
});

test("a field that the valid value lacks is left alone", () => {
  const paths = violations(schema, { name: "a", delivery: { url: "u" } }).map(({ path }) => path);
  expect([...new Set(paths)]).toEqual(["name", "delivery", "delivery.url"]);
});

test.for([
  [{ type: "number" }, ["text", true, ["text"], { key: "text" }, null]],
  [{ anyOf: [{ type: "string" }, { type: ["array", "object", "null"] }] }, [7, true]],
  [{ anyOf: [{ type: "string" }, { enum: [7] }] }, []],
  [{}, []],
])("the wrong types of %j", ([given, wrong]) => {
  expect(wrongTypes(given)).toEqual(wrong);
});
