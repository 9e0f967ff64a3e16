import { type Check, checksWith } from "../../runner/check.js";
import { type Group, group, type Session } from "../../runner/group.js";
import type { Era } from "../../spec/generated/report.js";
import type { Connection } from "../../targets/mcp/connection.js";
import { Endpoint } from "../../targets/mcp/endpoint.js";
import type { Capability } from "../../targets/mcp/listing.js";

const ERAS: Era[] = ["legacy", "modern"];

/** Held `shared` by all that read `tools/list`, and `exclusive` by a check that changes it. */
export const TOOL_LIST = "tool-list";

export interface EndpointTools {
  endpoint: Endpoint;
  /** What the documents say that this endpoint serves, whether or not it declares it. */
  documented: readonly Capability[];
  /** The values of `--call-tool`, on the one endpoint that they were given for. */
  namedTools?: readonly string[];
}

export type EndpointCheck = Check<EndpointTools>;

export const check = checksWith<EndpointTools>();

/** One check for each era, with the era added to its id. */
export function inBothEras<Tools = EndpointTools>(make: (era: Era) => Check<Tools>): Check<Tools>[] {
  return ERAS.map((era) => {
    const made = make(era);
    return { ...made, id: `${made.id}.${era}`, era };
  });
}

interface EndpointGroup extends Pick<Group, "needs" | "shared"> {
  checks: readonly EndpointCheck[];
  documented: readonly Capability[];
  callsNamedTools?: boolean;
  connect(session: Session): Promise<Connection>;
}

export function endpointGroup({ connect, documented, callsNamedTools, ...rest }: EndpointGroup): Group {
  return group<EndpointTools>({
    ...rest,
    async open(session) {
      const connection = await connect(session);
      const owed = session.settings.profile === "allternit" ? documented : [];
      const namedTools = callsNamedTools ? session.settings.callTool : undefined;
      return (context) => ({ endpoint: new Endpoint(connection, context), documented: owed, namedTools });
    },
  });
}
