import { expect, test } from "vitest";
import { EXIT_CODE, judge } from "../../runner/verdict.js";

const USUAL = { strict: false, requireAll: false, interrupted: false };

function results(text, name = "server") {
  return text.split(", ").map((each) => {
    const [level, outcome] = each.split(" ");
    return { class: name, level, outcome };
  });
}

test.for([
  ["MUST pass, MUST untested, MUST inapplicable", {}, "conformant"],
  ["MUST pass, SHOULD fail, SHOULD error", {}, "conformant"],
  ["MUST pass, MUST fail", {}, "not-conformant"],
  ["MUST error, MUST fail", {}, "not-conformant"],
  ["MUST pass, MUST error", {}, "incomplete"],
  ["MUST untested, MUST inapplicable", {}, "incomplete"],
  ["MUST pass, SHOULD fail", { strict: true }, "not-conformant"],
  ["MUST pass, SHOULD error", { strict: true }, "incomplete"],
  ["MUST pass, MUST untested", { requireAll: true }, "incomplete"],
  ["MUST pass, MUST inapplicable, SHOULD untested", { requireAll: true, strict: true }, "conformant"],
  ["MUST fail, MUST untested", { requireAll: true }, "not-conformant"],
  ["MUST pass", { interrupted: true }, "incomplete"],
  ["MUST fail", { interrupted: true }, "not-conformant"],
])("%s with %j is %s", ([text, rules, verdict]) => {
  expect(judge(["server"], results(text), { ...USUAL, ...rules }).verdict).toBe(verdict);
});

test("each class has its own verdict, and one that judged nothing makes the run incomplete", () => {
  const all = [...results("MUST pass"), ...results("MUST untested", "view")];
  expect(judge(["server", "view"], all, USUAL)).toEqual({
    verdict: "incomplete",
    classes: [
      { name: "server", verdict: "conformant" },
      { name: "view", verdict: "incomplete" },
    ],
  });
});

test("the exit codes are the documented ones", () => {
  expect(EXIT_CODE).toEqual({ conformant: 0, "not-conformant": 1, usage: 2, incomplete: 3 });
});
