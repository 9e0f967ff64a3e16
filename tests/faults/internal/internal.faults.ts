import { onReply, runAgainstApi, when } from "../../support/tamper.js";
import { rehead } from "../server/hosts.js";
import { remountFaults } from "../server/remount.js";

const USER = "x-allternit-user-id";
const isInternal = (request) => request.url.pathname.startsWith("/internal");
const lacksUser = (request) => isInternal(request) && !request.headers.has(USER);
const fault = (name, check, tampers) => ({
  name,
  fails: [`internal.access.${check}`],
  run: () => runAgainstApi(tampers(), { class: ["internal"] }),
});

/** Serves a request to the other endpoint with the first one's token, as if both took either token. */
function sharesTokens(isCrossed, otherPath) {
  return when(isCrossed, async (request, next) => {
    const reply = await next();
    if (reply.status !== 401) return reply;
    const moved = request.with({});
    moved.url = new URL(otherPath, request.url);
    return next(moved);
  });
}

export const faults = [
  fault("a missing user id gets a default", "user-id", () => [
    when(
      lacksUser,
      rehead(() => ({ [USER]: "default" })),
    ),
  ]),
  fault("a missing user id gets 401", "user-id", () => [when(lacksUser, () => ({ status: 401 }))]),
  fault("tools/list needs no user id", "user-id", () => [
    when(
      (r) => lacksUser(r) && r.method === "tools/list",
      rehead(() => ({ [USER]: "default" })),
    ),
  ]),
  fault("an organization id is refused", "organization", () => [
    when(
      (r) => r.headers.has("x-allternit-organization-id"),
      () => ({ status: 400 }),
    ),
  ]),
  fault("a bad token and no user id crash the host", "both-wrong", () => [
    when(
      lacksUser,
      onReply(({ status }) => status === 401 && { status: 500 }),
    ),
  ]),
  fault("a user's token opens the internal endpoint", "user-token", () => [
    sharesTokens(isInternal, "/mcp/server"),
  ]),
  fault("the service token opens the public endpoint", "service-token", () => [
    sharesTokens((r) => !isInternal(r), "/internal/tools/mcp"),
  ]),
  ...remountFaults("internal", (tampers, only) => runAgainstApi(tampers, { class: ["internal"], only })),
];
