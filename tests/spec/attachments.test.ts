import { expect, test } from "vitest";
import { orderRevealingNames } from "../../generators/tool-names.js";
import { ROUTE, STATUS } from "../../spec/attachments.js";
import {
  AttachFailed,
  ConnectorCreated,
  Holdings,
  ServerDetached,
  ServerNotFound,
} from "../../spec/generated/attachments.js";
import { ToolName } from "../../spec/generated/protocol.js";

test("the routes and statuses are the documented ones", () => {
  expect(ROUTE).toEqual({
    servers: "/servers",
    connectors: "/connectors",
    test: "/test",
    callback: "/oauth/callback",
  });
  expect(STATUS).toEqual({
    ok: 200,
    created: 201,
    connectorDeleted: 204,
    incompleteCallback: 400,
    unauthorized: 401,
    notFound: 404,
    attachFailed: 502,
  });
});

test("the words in replies are the documented ones", () => {
  expect(AttachFailed.schema.properties.error.const).toBe("attach_failed");
  expect(ServerNotFound.schema.properties.error.const).toBe("server_not_found");
  expect(ServerDetached.schema.properties.status.const).toBe("detached");
  expect(ConnectorCreated.schema.properties.status.const).toBe("created");
  expect(Holdings.schema.required).toEqual(["subscriptions", "tokens", "bindings"]);
});

test("the plain tool names are ones that upstream MCP recommends, and depend on the seed alone", () => {
  const { plain } = orderRevealingNames(7, 40);
  expect(plain.filter((name) => !ToolName.is(name))).toEqual([]);
  expect(orderRevealingNames(7, 40).plain).toEqual(plain);
  expect(orderRevealingNames(8, 40).plain).not.toEqual(plain);
});
