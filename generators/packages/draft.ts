import type { EndOptions } from "yazl";
import type { ImportedPackage } from "../../spec/generated/importer.js";
import { Transport } from "../../spec/generated/plugin.js";
import type { JsonObject } from "../../support/json.js";
import type { Content } from "../zip/content.js";
import type { Patch } from "../zip/patches.js";
import { type Entry, writeZip } from "../zip/write.js";

export interface Skill {
  text: string | Buffer;
  /** What a reader should find in the text. */
  description?: string;
}

/** A package, and how it is to be zipped. */
export interface Draft {
  manifest: JsonObject;
  serverName: string;
  server: JsonObject;
  skills: Record<string, Skill | undefined>;
  /** More files, or other bytes for those above. `undefined` leaves a file out. */
  files: Record<string, Content | undefined>;
  /** Applied in turn to the list of entries. They change the archive, and not the package that is in it. */
  arrangements: ((entries: Entry[]) => Entry[])[];
  ending?: Partial<EndOptions>;
  patch?: Patch;
}

/** One change to a draft. */
export type Step = (draft: Draft) => Draft;

export const HOST = "mcp.tides.test";
export const SKILL = "tide-tables";
export const ICON_PATH = "assets/icon.png";
/** A PNG image of one pixel. */
export const ICON = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==",
  "base64",
);
export const SKILL_BODY = "\n# Tide tables\n\nCall `find_harbour` first, and `list_tides` with its id.\n";

export function skillWith(description: string, written = description): Skill {
  return { description, text: `---\nname: ${SKILL}\ndescription: ${written}\n---\n${SKILL_BODY}` };
}

/** The valid package that every case starts from. */
export const CLEAN: Draft = {
  manifest: {
    name: "Harbour Tides",
    version: "1.4.0",
    description: "High and low water for any harbour.",
    author: { name: "Tides Ltd", url: "https://tides.test/" },
    icon: ICON_PATH,
    homepage: "https://tides.test/plugin",
  },
  serverName: "harbour-tides",
  server: { type: Transport.schema.default, url: `https://${HOST}/mcp` },
  skills: { [SKILL]: skillWith("Use when the user asks when the tide turns.") },
  files: { [ICON_PATH]: ICON },
  arrangements: [],
};

export function draftOf(...steps: Step[]): Draft {
  return steps.reduce((draft, step) => step(draft), CLEAN);
}

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function filesOf({ manifest, serverName, server, skills, files }: Draft): Map<string, Content> {
  const skillFiles = Object.entries(skills).map(([name, skill]) => [`skills/${name}/SKILL.md`, skill?.text]);
  const all: Draft["files"] = {
    "plugin.json": json(manifest),
    "mcp.json": json({ mcpServers: { [serverName]: server } }),
    ...Object.fromEntries(skillFiles),
    ...files,
  };
  return new Map(Object.entries(all).filter((file): file is [string, Content] => file[1] !== undefined));
}

export async function zipOf(draft: Draft): Promise<Buffer> {
  const plain = [...filesOf(draft)].map(([name, content]): Entry => ({ name, content }));
  const entries = draft.arrangements.reduce((list, arrange) => arrange(list), plain);
  const zip = await writeZip(entries, draft.ending);
  return draft.patch ? draft.patch(zip) : zip.bytes;
}

/** What an importer should say that it read. */
export function contentOf(draft: Draft): ImportedPackage {
  const { manifest, serverName, server, skills } = draft;
  const headers = server.headers as JsonObject | undefined;
  return {
    manifest,
    server: { name: serverName, type: Transport.schema.default, url: String(server.url), headers },
    skills: Object.entries(skills).flatMap(([name, skill]) =>
      skill ? { name, description: skill.description } : [],
    ),
    files: [...filesOf(draft).keys()],
  };
}
