import type { Group } from "../../runner/group.js";
import { endpointGroup, TOOL_LIST } from "../shared/protocol-check.js";
import { expiredTokenChecks, tunnelChecks } from "./auth.js";
import { connectToServer, DOCUMENTED_CAPABILITIES } from "./connect.js";
import { instructionsCheck } from "./modern.js";
import { PROTOCOL_CHECKS } from "./protocol.js";
import { namedToolChecks } from "./tools.js";

export const groups: Group[] = [
  endpointGroup({
    connect: connectToServer,
    documented: DOCUMENTED_CAPABILITIES,
    callsNamedTools: true,
    shared: [TOOL_LIST],
    checks: [
      ...PROTOCOL_CHECKS,
      instructionsCheck,
      ...namedToolChecks,
      ...expiredTokenChecks,
      ...tunnelChecks,
    ],
  }),
];
