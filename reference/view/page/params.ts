import type { Shape } from "../../../spec/shape.js";
import type { JsonObject } from "../../../support/json.js";
import { invalidParams, readParams } from "../../mcp/failure.js";

/** The fields that the schema names, and no others. None is blank, and a URL parses. */
export function readFields<Params>(shape: Shape<Params, { properties: object }>, params: JsonObject): Params {
  const fields = Object.entries(params).filter(([key]) => Object.hasOwn(shape.schema.properties, key));
  for (const [key, value] of fields) {
    if (typeof value !== "string") continue;
    if (value.trim() === "") throw invalidParams(`${key} is blank`);
    if (key === "url" && !URL.canParse(value)) throw invalidParams("url is not a URL");
  }
  return readParams(shape, Object.fromEntries(fields));
}
