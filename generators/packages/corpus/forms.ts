// Honest archives, as real tools and editors write them.
import { extraField, FLAG, METHOD, unicodePath, words } from "../../zip/headers.js";
import { type Case, cases, either, imports, type Row, refused } from "../case.js";
import { HOST, ICON_PATH, SKILL, type Step, skillWith } from "../draft.js";
import { file, manifest, moved, rewritten, server, skill, steps } from "../edits.js";
import {
  backslashes,
  directories,
  ending,
  entryAt,
  everyEntry,
  macosx,
  patched,
  ROOT,
  reversed,
  streamed,
  UNIX_FIELDS,
  under,
} from "../styles.js";

const BZIP2 = {
  content: "tide\n",
  data: Buffer.from("QlpoOTFBWSZTWZMVcPEAAAJBgAAQBiAEACAAIYaBmgobcXckU4UJCTFXDxA=", "base64"),
};
const NTFS_TIMES = extraField(0x000a, words(0, 0x180001), Buffer.alloc(24, 1));
const TAR_BLOCK = 10_240;
const ACCENTED = "assets/marée.png";
const TEXT_FILES = { manifest: "plugin.json", config: "mcp.json", skill: `skills/${SKILL}/SKILL.md` };

const accentedIcon = steps(moved(ICON_PATH, ACCENTED), manifest({ icon: ACCENTED }));
const unixFields = everyEntry({ both: { extra: UNIX_FIELDS } });
const dosName = Buffer.from(ACCENTED.replace("é", "\x82"), "latin1");
const withBom = (text: string): string => `\uFEFF${text}`;
const withCrlf = (text: string): string => text.replaceAll("\n", "\r\n");
const everyText = (rewrite: (text: string) => string): Step =>
  steps(...Object.values(TEXT_FILES).map((path) => rewritten(path, rewrite)));

const editorRows = Object.entries(TEXT_FILES).flatMap(([slug, path]): Row[] => [
  [`bom-${slug}`, `${path} starts with a byte order mark.`, rewritten(path, withBom)],
  [`crlf-${slug}`, `${path} has CRLF line ends.`, rewritten(path, withCrlf)],
]);

export const formCases: Case[] = [
  ...cases("package.zip.forms", imports(), [
    [
      "stored",
      "No entry is compressed, as JSZip writes by default.",
      everyEntry({ stored: true, mode: "dos" }),
      directories,
    ],
    [
      "mixed-methods",
      "Every other entry is stored.",
      everyEntry((_, index) => ({ stored: index % 2 === 0 })),
    ],
    ["descriptors", "Sizes come after the data, as in a streamed ZIP.", streamed],
    ["reversed", "plugin.json is the last entry.", reversed],
    ["info-zip", "Directory entries and Unix fields, as zip -r writes.", directories, unixFields],
    ["explorer", "No Unix modes and no directory entries, as Explorer writes.", everyEntry({ mode: "dos" })],
    [
      "seven-zip",
      "NTFS times in an extra field, as 7-Zip writes.",
      directories,
      everyEntry({ mode: "dos", both: { extra: NTFS_TIMES } }),
    ],
    ["python", "Permissions without a file type, as Python's writestr gives.", everyEntry({ mode: 0o600 })],
    ["executable", "Every file is executable.", everyEntry({ mode: 0o100755 })],
    [
      "unknown-field",
      "An extra field that no reader knows.",
      everyEntry({ both: { extra: extraField(0x7a7a, words(1)) } }),
    ],
    [
      "archive-comment",
      "A commit id as the comment, as in GitHub's downloads.",
      ending({ comment: "5f3a9c".repeat(7).slice(0, 40) }),
    ],
    ["longest-comment", "A comment of 65,535 bytes.", ending({ comment: "c".repeat(0xffff) })],
    ["entry-comments", "Each entry has a comment.", everyEntry({ comment: "Part of ../ the plugin." })],
    [
      "utf8-names",
      "An icon and a skill with names in UTF-8.",
      accentedIcon,
      skill(skillWith("Use for tides."), "潮汐"),
    ],
    ["utf8-flag", "Plain names that are marked as UTF-8.", everyEntry({ both: { flags: FLAG.utf8 } })],
    [
      "deflated-directories",
      "Directory entries with an empty Deflate stream, as Java writes.",
      directories,
      everyEntry({ stored: false, descriptor: "signed" }),
    ],
  ]),
  ...cases("package.zip.forms", either("zip.invalid"), [
    [
      "bzip2",
      "An asset compressed with bzip2.",
      file("assets/a.txt"),
      entryAt("assets/a.txt", { ...BZIP2, both: { method: METHOD.bzip2, versionNeeded: 46 } }),
    ],
    [
      "deflate64",
      "An asset compressed with Deflate64.",
      entryAt(ICON_PATH, { both: { method: METHOD.deflate64, versionNeeded: 21 } }),
    ],
    [
      "code-page",
      "A name in the DOS code page, as Explorer writes.",
      accentedIcon,
      entryAt(ACCENTED, { both: { name: dosName, flags: 0 } }),
    ],
    [
      "unicode-field",
      "A name that only its Unicode field spells in full.",
      accentedIcon,
      entryAt(ACCENTED, { both: { name: dosName, flags: 0, extra: unicodePath(dosName, ACCENTED) } }),
    ],
    [
      "decomposed",
      "The icon's name is decomposed, as on older Macs, and the manifest's is not.",
      accentedIcon,
      entryAt(ACCENTED, { name: ACCENTED.normalize("NFD") }),
    ],
  ]),
  ...cases("package.zip.tools", imports(), [
    ["backslashes", "Backslashes in paths, as Windows PowerShell 5.1 writes.", backslashes],
    [
      "backslashes-in-root",
      "Backslashes, a root folder and directory entries.",
      under(ROOT),
      directories,
      backslashes,
    ],
    ["dot-slash", "Every name starts with ./, as bsdtar writes.", under("./"), directories],
    ["dot-slash-root", "Every name starts with ./ and a root folder.", under(`./${ROOT}`)],
    [
      "zero-padding",
      "Zeros up to a whole block, as a piped bsdtar writes.",
      patched(({ bytes }) => Buffer.concat([bytes], TAR_BLOCK)),
    ],
    [
      "unflagged-utf8",
      "A UTF-8 name without the flag that says so, as zip writes.",
      accentedIcon,
      entryAt(ACCENTED, { both: { flags: 0 } }),
    ],
    [
      "finder",
      "All of Finder's habits: a root, __MACOSX/, descriptors and Unix fields.",
      file(".DS_Store"),
      under(ROOT),
      macosx,
      directories,
      streamed,
      unixFields,
    ],
    ["zip64-end", "ZIP64 end records on a small archive.", ending({ forceZip64Format: true })],
    [
      "zip64-sizes",
      "Sizes in ZIP64 fields, as zip -fz writes.",
      everyEntry({ zip64: true }),
      ending({ forceZip64Format: true }),
    ],
    [
      "zip64-descriptors",
      "Data descriptors with sizes of eight bytes.",
      everyEntry({ zip64: true }),
      streamed,
    ],
    [
      "unsigned-descriptors",
      "Data descriptors without their optional signature.",
      everyEntry({ descriptor: "unsigned" }),
    ],
    [
      "stored-descriptors",
      "Stored entries with data descriptors, as Python writes to a pipe.",
      everyEntry({ stored: true }),
      streamed,
    ],
  ]),
  ...cases("package.text.editors", imports(), [
    ...editorRows,
    [
      "notepad",
      "Every text file has both a byte order mark and CRLF.",
      everyText((text) => withBom(withCrlf(text))),
    ],
  ]),
  ...cases("package.text.editors", refused("mcp.url"), [
    [
      "bom-with-error",
      "An mcp.json with a byte order mark is still checked.",
      server({ url: `http://${HOST}/` }),
      rewritten("mcp.json", withBom),
    ],
  ]),
];
