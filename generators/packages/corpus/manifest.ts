import { PluginName } from "../../../spec/generated/plugin.js";
import { wrongTypes } from "../../changes.js";
import { type Case, cases, either, imports, mayWarn, type Row, refused } from "../case.js";
import { ICON, ICON_PATH, type Step } from "../draft.js";
import { file, manifest, moved, skill, without } from "../edits.js";
import { directories, ROOT, under } from "../styles.js";
import { nested, withMembers } from "./json.js";

const LONGEST = PluginName.schema.maxLength;
const named = (name: unknown): Step => manifest({ name });
const icon = (path: unknown): Step => manifest({ icon: path });

/** A row for each value, named by its JSON type. */
export function typeRows(subject: string, values: unknown[], step: (value: unknown) => Step): Row[] {
  return values.map((value) => {
    const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
    return [type, `${subject} is ${JSON.stringify(value)}.`, step(value)];
  });
}

const recommended = (["version", "description"] as const).flatMap((field) => [
  ...cases(`package.manifest.${field}`, imports(`plugin.${field}-missing`), [
    ["absent", `No ${field}.`, manifest({ [field]: undefined })],
  ]),
  ...cases(`package.manifest.${field}`, either("plugin.json-invalid"), [
    ["empty", `${field} is an empty string.`, manifest({ [field]: "" })],
    ...typeRows(field, [1, null], (value) => manifest({ [field]: value })),
  ]),
]);

export const manifestCases: Case[] = [
  ...cases("package.manifest.name", refused("plugin.name-missing"), [
    ["absent", "No name.", named(undefined)],
    ["empty", "name is an empty string.", named("")],
    ["empty-manifest", "plugin.json is {}.", file("plugin.json", "{}")],
    [
      "inherited",
      "The only name is under __proto__.",
      named(undefined),
      withMembers("plugin.json", '"__proto__":{"name":"Tides"}'),
    ],
    ...typeRows("name", wrongTypes(PluginName.schema), named),
  ]),
  ...cases("package.manifest.name", either("plugin.name-missing"), [
    ["blank", "name is only spaces.", named("   ")],
  ]),
  ...cases("package.manifest.name", imports(), [
    ["punctuation", "A name with quotes, markup, a slash and two dots.", named(`<b>Q&A</b> "it's" a..z`)],
    ["digits", "A name that reads as the number zero.", named("0")],
  ]),
  ...cases("package.manifest.name-length", imports(), [
    ["shortest", "A name of one character.", named("T".repeat(PluginName.schema.minLength))],
    ["longest", `A name of ${LONGEST} letters.`, named("T".repeat(LONGEST))],
    ["longest-accented", `A name of ${LONGEST} letters of two bytes each.`, named("é".repeat(LONGEST))],
    ["longest-cjk", `A name of ${LONGEST} wide characters of three bytes each.`, named("潮".repeat(LONGEST))],
    ["emoji-within", `A name of ${LONGEST} UTF-16 units, all emoji.`, named("🌊".repeat(LONGEST / 2))],
  ]),
  ...cases("package.manifest.name-length", either("plugin.name-too-long"), [
    [
      "emoji-disputed",
      `A name of ${LONGEST} code points and twice as many UTF-16 units.`,
      named("🌊".repeat(LONGEST)),
    ],
  ]),
  ...cases("package.manifest.name-length", refused("plugin.name-too-long"), [
    ["one-over", `A name of ${LONGEST + 1} letters.`, named("T".repeat(LONGEST + 1))],
    ["one-over-cjk", `A name of ${LONGEST + 1} wide characters.`, named("潮".repeat(LONGEST + 1))],
    ["one-over-emoji", `A name of ${LONGEST + 1} emoji.`, named("🌊".repeat(LONGEST + 1))],
    [
      "one-over-spaced",
      `A name of ${LONGEST + 1} characters, half of them spaces.`,
      named(`${"T ".repeat(LONGEST / 2)}T`),
    ],
    ["far-over", "A name whose length is 1 in a counter of 16 bits.", named("T".repeat(0x10001))],
  ]),
  ...recommended,
  ...cases("package.manifest.version", imports(), [
    ["not-semantic", "A version that is any string.", manifest({ version: "winter edition" })],
  ]),
  ...cases("package.manifest.description", imports(), [
    [
      "long",
      "A description of many lines: it has no limit.",
      manifest({ description: `${"High water.\n".repeat(900)}Low.` }),
    ],
  ]),
  ...cases("package.manifest.author", imports(), [
    ["string", "author is a string.", manifest({ author: "Tides Ltd" })],
    [
      "object",
      "author is an object with a name and a url.",
      manifest({ author: { name: "Marées & Cie", url: "https://a.test/" } }),
    ],
    ["absent", "No author.", manifest({ author: undefined })],
  ]),
  ...cases("package.manifest.homepage", imports(), [
    ["absent", "No homepage.", manifest({ homepage: undefined })],
  ]),
  ...cases("package.manifest.icon", imports(), [
    ["https", "The icon is an https: URL.", icon("https://tides.test/icon.png")],
    ["http", "The icon is an http: URL.", icon("http://tides.test/icon.png")],
    ["data", "The icon is a data: URL.", icon(`data:image/png;base64,${ICON.toString("base64")}`)],
    [
      "outside-assets",
      "The icon is at the top of the package.",
      moved(ICON_PATH, "logo.png"),
      icon("logo.png"),
    ],
    [
      "odd-name",
      "The icon's name has a space and a percent sign.",
      moved(ICON_PATH, "assets/a b%20c.png"),
      icon("assets/a b%20c.png"),
    ],
  ]),
  ...cases("package.manifest.icon", imports("plugin.icon-missing"), [
    ["not-there", "The icon's path is not in the ZIP.", without(ICON_PATH)],
    ["other-folder", "A file of the icon's name is in another folder.", icon("icon.png")],
    ["prefix", "The icon's path is only the start of a file's.", icon("assets/icon")],
    ["like-url", "A missing icon whose path starts with http.", icon("http-icon.png")],
    ["like-data", "A missing icon whose path starts with data.", icon("data/icon.png")],
    ["object-key", "A missing icon named like a member of every JavaScript object.", icon("constructor")],
  ]),
  ...cases("package.manifest.icon", mayWarn("plugin.icon-missing"), [
    ["absent", "No icon.", icon(undefined)],
    ["dot-slash", "The icon's path starts with ./.", icon(`./${ICON_PATH}`)],
    ["other-case", "The icon's path differs from the file's in case.", icon("assets/Icon.png")],
    ["directory", "The icon's path is a directory.", icon("assets/"), directories],
    ["with-root", "The icon's path includes the root folder.", icon(ROOT + ICON_PATH), under(ROOT)],
  ]),
  ...cases("package.manifest.icon", either("plugin.json-invalid"), [
    ["empty", "icon is an empty string.", icon("")],
    ...typeRows("icon", [7, null], icon),
  ]),
  ...cases("package.manifest.other-fields", imports(), [
    [
      "every-type",
      "Unknown fields of every JSON type.",
      manifest({ license: "MIT", rank: 2.5, tags: ["sea", 1], ui: { dark: true } }),
    ],
    [
      "falsy",
      "Unknown fields that are false, zero, empty or null.",
      manifest({ beta: false, count: 0, note: "", tags: [], ui: {}, next: null }),
    ],
    [
      "odd-keys",
      "Unknown fields with unusual names.",
      manifest({ $schema: "https://tides.test/s", "x.y-z": 1, 潮: "汐", _id: 2 }),
    ],
    [
      "credential-words",
      "Credential words in plugin.json, where they do not matter.",
      manifest({ headers: { token: "none" } }),
    ],
    ["nested", "An unknown field nested 20 deep.", manifest({ tree: JSON.parse(nested(20)) })],
  ]),
  ...cases(
    "package.findings.valid",
    imports(
      "plugin.version-missing",
      "plugin.description-missing",
      "plugin.icon-missing",
      "skill.frontmatter",
    ),
    [
      [
        "every-warning",
        "All four warnings at once, which is still no error.",
        manifest({ version: undefined, description: undefined }),
        without(ICON_PATH),
        skill({ text: "# Tides\n" }),
      ],
    ],
  ),
];
