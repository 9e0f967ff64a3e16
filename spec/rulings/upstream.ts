/** Where the MCP Servers API contradicts upstream MCP. Each profile follows its own side. */
export const UPSTREAM_DIFFERENCES: { allternit: string; upstream: string }[] = [
  {
    allternit: "The version is all that a modern `_meta` must hold.",
    upstream: "`clientCapabilities` is required as well; without it the answer is 400 with -32602.",
  },
  {
    allternit: "A client may leave out `Mcp-Method` and `Mcp-Name`.",
    upstream: "2026-07-28 requires both; without one the answer is 400 with -32020.",
  },
  { allternit: "`ping` is a method, in no particular era.", upstream: "2026-07-28 has no `ping`." },
  {
    allternit: "`initialize` answers an unknown version with 2025-06-18.",
    upstream: "It answers with any version that the server supports, preferably the newest.",
  },
  {
    allternit: "A body holds one request.",
    upstream: "A server of 2025-03-26, and of no other version, must take batches.",
  },
  {
    allternit: "-32001 and -32011 to -32015 have meanings of their own.",
    upstream: "No new code may be given out from -32000 to -32019.",
  },
  {
    allternit: "Events are declared as `capabilities.events`.",
    upstream:
      "The SDK's experimental events sit under `capabilities.extensions`, with codes -32023 to -32027.",
  },
  {
    allternit:
      "Lists are in byte order, replies are plain JSON, caches are private, there are no sessions, all five versions are served, and a token is required.",
    upstream: "Each of these is the server's choice.",
  },
];
