import type { Group } from "../../runner/group.js";
import { HEADER } from "../../spec/protocol.js";
import { openConnection } from "../../targets/mcp/open.js";
import { readableViewChecks } from "../catalog/views.js";
import { DOCUMENTED_CAPABILITIES } from "../server/connect.js";
import { instructionsCheck } from "../server/modern.js";
import { protocolChecksAt } from "../server/protocol.js";
import { endpointGroup, TOOL_LIST } from "../shared/protocol-check.js";
import { accessChecks, inOrganization } from "./access.js";
import { contractChecks } from "./contract.js";

export const groups: Group[] = [
  endpointGroup({
    connect: (session) =>
      openConnection(session, {
        option: "internal",
        token: "internalToken",
        headers: { [HEADER.userId]: session.settings.userId ?? "" },
        optionalHeaders: inOrganization(session.settings),
      }),
    documented: DOCUMENTED_CAPABILITIES,
    shared: [TOOL_LIST],
    checks: [
      ...accessChecks,
      ...contractChecks,
      ...protocolChecksAt("internal", [instructionsCheck, ...readableViewChecks]),
    ],
  }),
];
