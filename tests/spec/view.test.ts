import { expect, test } from "vitest";
import * as view from "../../spec/generated/view.js";
import { APPS_VERSION, DECLINED, DISCOVERY, EXTENSION, METHOD } from "../../spec/view.js";

const limits = ({ schema }) =>
  Object.fromEntries(Object.entries(schema.properties).map(([key, { maxLength }]) => [key, maxLength]));

test("the names and the error are the documented ones", () => {
  expect(EXTENSION).toEqual({ key: "x-allternit", prefix: "x-allternit/", version: 1 });
  expect([...Object.values(METHOD), DISCOVERY]).toEqual([
    "x-allternit/saveArtifact",
    "x-allternit/openInAci",
    "x-allternit/dispatchAgent",
    "x-allternit/handoffToComputer",
    "x-allternit/requestCheckout",
    "x-allternit/capabilities",
  ]);
  expect(DECLINED).toEqual({ code: -32000, message: "The user declined this request" });
  expect(APPS_VERSION).toBe("2026-01-26");
});

test("the fields and their limits are the documented ones", () => {
  expect(limits(view.SaveArtifactParams)).toEqual({ title: 200, mimeType: 100, content: 2_000_000 });
  expect(view.SaveArtifactParams.schema.required).toEqual(["title", "mimeType", "content"]);
  expect(limits(view.DispatchAgentParams)).toEqual({ prompt: 20_000, agentId: 200 });
  expect(view.DispatchAgentParams.schema.required).toEqual(["prompt"]);
  expect(limits(view.HandoffToComputerParams)).toEqual({ instructions: 20_000 });
  expect(view.HandoffToComputerParams.schema.required).toEqual(["instructions"]);
  expect(view.CheckoutSession.schema.properties).toMatchObject({
    id: { minLength: 1, maxLength: 200 },
    line_items: {
      minItems: 1,
      maxItems: 100,
      items: { properties: { quantity: { minimum: 1, maximum: 10_000 } } },
    },
  });
});

test("an artifact's address has the documented form", () => {
  const addresses = ["a://artifact/1", "a://artifact/", "a://artifacts/1"];
  expect(addresses.map((address) => view.SaveArtifactResult.is({ artifactId: "1", address }))).toEqual([
    true,
    false,
    false,
  ]);
});
