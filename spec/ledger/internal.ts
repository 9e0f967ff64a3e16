import { SERVER_RULINGS as RULINGS } from "../rulings/server.js";
import { DOCUMENT, type Requirement, section } from "./requirement.js";

export const internalRequirements: Requirement[] = [
  ...section(DOCUMENT.servers, "Internal MCP endpoint", [
    {
      id: "internal.contract.tools",
      allternit: "MUST",
      statement: "The internal endpoint lists the native tools of the public one, and runs them.",
    },
    {
      id: "internal.headers.user-id",
      allternit: "MUST",
      statement: "A request without `x-allternit-user-id` gets HTTP 400.",
    },
    {
      id: "internal.headers.organization",
      allternit: "MUST",
      statement: "A request is served both with and without `x-allternit-organization-id`.",
      rulings: [RULINGS.organization],
    },
    {
      id: "internal.headers.runs-as-user",
      allternit: "MUST",
      statement: "A request runs as the user that its header names.",
      untestable: "No tool that is safe to call tells whom it ran as.",
    },
  ]),
  ...section(DOCUMENT.servers, "Authentication", [
    {
      id: "internal.auth.user-token",
      allternit: "MUST",
      statement: "A user's token does not open the internal endpoint.",
      rulings: [RULINGS.crossedTokens],
    },
    {
      id: "internal.auth.service-token",
      allternit: "MUST",
      statement: "The service token does not open the public endpoint.",
      rulings: [RULINGS.crossedTokens],
    },
    {
      id: "internal.auth.both-wrong",
      allternit: "MUST",
      statement: "A request with neither a valid token nor a user id is refused.",
      rulings: [RULINGS.internalBothWrong],
    },
  ]),
];
