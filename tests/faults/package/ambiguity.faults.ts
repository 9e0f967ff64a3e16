import { CLEAN, contentOf } from "../../../generators/packages/draft.js";
import { fault } from "./host.js";

const CLEAN_CONTENT = contentOf(CLEAN);

/** Where the strict reader refuses, it checks a lenient reading and installs another. */
function installing(readAgain) {
  return {
    reply(reply, { zip }) {
      const taken = reply.imported ? undefined : readAgain(zip);
      return taken && { imported: true, findings: [], package: { ...CLEAN_CONTENT, ...taken } };
    },
  };
}

const httpServer = (zip) => {
  const url = /"(http:[^"]+)"/.exec(zip.toString("latin1"))?.[1];
  return url && { server: { ...CLEAN_CONTENT.server, url } };
};
const escapingFile = (zip) => {
  const path = /\.\.\/allternit[\w-]+/.exec(zip.toString("latin1"))?.[0];
  return path && { files: [path] };
};

export const faults = [
  fault(
    "installs the mcp.json that it did not check",
    [
      "zip.ambiguous.{duplicate-first,duplicate-last,duplicate-in-root,canonical-dot*,canonical-backslash,case-first,case-last}",
      "zip.ambiguous.{character-nul,name-*-config,directory-*,method-*,size-*,encryption-*,streaming-first,streaming-last}",
      "zip.ambiguous.{end-record-*,count-short,count-disputed,offset-or-size,zip64-end-*}",
    ],
    installing(httpServer),
  ),
  fault(
    "installs a path that it did not check",
    ["zip.ambiguous.{name-local,name-central,name-unicode,name-masked,*-traversal,link-outside}"],
    installing(escapingFile),
  ),
  fault(
    "installs the plugin.json that it did not check",
    ["zip.ambiguous.duplicate-manifest-*"],
    installing(() => ({ manifest: { name: "T".repeat(40) } })),
    [],
  ),
  fault(
    "counts overlapping data once",
    ["zip.ambiguous.overlap-bomb"],
    installing((zip) => ({ files: zip.toString("latin1").match(/assets\/\d\d\.bin/g) })),
    [],
  ),
];
