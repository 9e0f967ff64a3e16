// GET /mcp/oauth/callback. A provider sends the user's browser there, so these requests carry no token.
import { ensure } from "../../runner/outcomes.js";
import { ROUTE, STATUS } from "../../spec/attachments.js";
import type { MountApi } from "../../targets/attachments/mount-api.js";
import type { HttpReply } from "../../targets/http/exchange.js";
import { expectStatus, reject } from "../shared/expect.js";
import { check } from "./stage/index.js";

const [CODE, STATE] = ["code=conformance-code", "state=conformance-state"];

function callBack(api: MountApi, query: string): Promise<HttpReply> {
  const headers = { Authorization: null, Accept: "text/html" };
  return api.send("GET", ROUTE.callback + query, { credential: undefined, headers });
}

const served = check({
  id: "attachments.callback.served",
  requirement: "attachments.callback.served",
  async run({ api }) {
    const reply = await callBack(api, `?${CODE}&${STATE}`);
    if (reply.status >= 500 || reply.status === 405) {
      reject(reply, `GET ${ROUTE.callback} with an unknown state`, "a page or a refusal");
    }
  },
});

const incomplete = check({
  id: "attachments.replies.incomplete-callback",
  requirement: "attachments.replies.incomplete-callback",
  async run({ api }) {
    for (const query of ["", `?${CODE}`, `?${STATE}`]) {
      const sent = `GET ${ROUTE.callback}${query}, without a token,`;
      expectStatus(await callBack(api, query), [STATUS.incompleteCallback], sent);
    }
  },
});

const page = check({
  id: "attachments.replies.callback-page",
  requirement: "attachments.replies.callback-page",
  async run({ api }) {
    const { mediaType } = await callBack(api, "");
    ensure(mediaType === "text/html", `GET ${ROUTE.callback} does not answer with a page.`, {
      expected: "text/html",
      actual: mediaType || "no type",
    });
  },
});

export const callbackChecks = [served, incomplete, page];
