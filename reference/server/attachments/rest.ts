// What the routes of the /mcp mount share.
import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Shape } from "../../../spec/shape.js";
import { messageOf } from "../../../support/errors.js";
import { nestsDeeperThan, parseJson } from "../../../support/json.js";
import { REQUEST_LIMITS } from "../../mcp/read-message.js";

export interface SignedIn {
  Variables: { userId: string };
}

/** Answers 401, or sets `userId`. */
export type RequireUser = MiddlewareHandler<SignedIn>;

export function refuse(status: ContentfulStatusCode, error: string, message?: string): never {
  throw new HTTPException(status, { res: Response.json({ error, message }, { status }) });
}

export async function readBody<Body>({ req }: Context, shape: Shape<Body>): Promise<Body> {
  const invalid = (problem?: string): never => refuse(400, "invalid_request", problem);
  const body = parseJson(await req.text());
  if (body === undefined) invalid("the body is not JSON");
  if (nestsDeeperThan(REQUEST_LIMITS.nesting, body))
    invalid(`the body is nested more than ${REQUEST_LIMITS.nesting} deep`);
  return shape.is(body) ? body : invalid(shape.problem(body, "the body"));
}

/** `fetch` says only that it failed, and keeps the reason in its cause. */
export function reasonOf(error: unknown): string {
  return error instanceof Error && error.cause
    ? `${error.message}: ${reasonOf(error.cause)}`
    : messageOf(error);
}
