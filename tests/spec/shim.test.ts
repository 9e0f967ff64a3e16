import { expect, test } from "vitest";
import { ShimSize, ShimVersion } from "../../spec/generated/shim.js";

test("the shim's version and size are as documented and ruled", () => {
  expect([ShimVersion.schema.const, ShimSize.schema.maximum]).toEqual([1, 3072]);
});
