import { cutAt, locate, overwriting, withEnd } from "../../zip/patches.js";
import { type Case, cases, refused } from "../case.js";
import { CLEAN, ICON, ICON_PATH, json, type Step } from "../draft.js";
import { arranged, entryAt, everyEntry, patched } from "../styles.js";

const INVALID = refused("zip.invalid");
const instead = (bytes: string | Buffer): Step => patched(() => Buffer.from(bytes));
/** Starts a Deflate block of the type that does not exist. */
const NOT_DEFLATE = Buffer.alloc(24, 0x07);
const WRONG_CRC = { both: { crc: 0x12345678 } };
/** An empty stream, written out since its header names the system that made it. */
const GZIP = Buffer.from("1f8b080000000000000303000000000000000000", "hex");

export const damageCases: Case[] = [
  ...cases("package.zip.unreadable", INVALID, [
    ["no-bytes", "A file of no bytes.", instead("")],
    ["json", "plugin.json itself, not zipped.", instead(json(CLEAN.manifest))],
    [
      "html",
      "An error page that was saved in place of a download.",
      instead("<!doctype html><title>Not found</title>"),
    ],
    ["image", "A PNG image.", instead(ICON)],
    ["gzip", "A gzip stream.", instead(GZIP)],
    ["zeros", "4,096 zero bytes.", instead(Buffer.alloc(4096))],
    ["signature-only", "The four bytes that start a ZIP, and no more.", instead("PK\x03\x04")],
    ["cut-in-header", "Cut short inside the first header.", patched(cutAt(() => 20))],
    ["cut-in-data", "Cut short inside mcp.json.", patched(cutAt((zip) => locate(zip, 1).data + 10))],
    [
      "text-mode",
      "Every byte over 127 replaced, as by a transfer in text mode.",
      patched(({ bytes }) => Buffer.from(bytes.toString())),
    ],
  ]),
  ...cases("package.zip.unreadable", refused(["zip.invalid", "plugin.json-invalid"]), [
    ["manifest-data", "plugin.json cannot be inflated.", entryAt("plugin.json", { data: NOT_DEFLATE })],
    [
      "manifest-method",
      "plugin.json has a compression method that does not exist.",
      entryAt("plugin.json", { both: { method: 77 } }),
    ],
  ]),
  ...cases("package.manifest.required", refused(["plugin.missing", "zip.invalid"]), [
    ["no-entries", "A ZIP without entries.", arranged(() => [])],
  ]),
  ...cases("package.zip.damaged", INVALID, [
    ["crc-of-manifest", "plugin.json has a wrong CRC.", entryAt("plugin.json", WRONG_CRC)],
    ["crc-of-asset", "The icon has a wrong CRC.", entryAt(ICON_PATH, WRONG_CRC)],
    [
      "changed-byte",
      "One byte of the stored icon has changed.",
      everyEntry({ stored: true }),
      patched(overwriting((zip) => locate(zip, -1).data + 20, Buffer.of(0xff))),
    ],
    ["asset-data", "The icon cannot be inflated.", entryAt(ICON_PATH, { data: NOT_DEFLATE })],
    [
      "local-signature",
      "The icon's local header has no signature.",
      patched(overwriting((zip) => locate(zip, -1).local, Buffer.from("XX"))),
    ],
    [
      "central-signature",
      "The second central header has no signature.",
      patched(overwriting((zip) => locate(zip, 1).central, Buffer.from("XX"))),
    ],
    [
      "cut-before-directory",
      "Every entry is whole, and the directory is gone.",
      patched(cutAt((zip) => locate(zip, 0).central)),
    ],
    [
      "cut-in-directory",
      "Cut short inside the central directory.",
      patched(cutAt((zip) => locate(zip, 2).central + 10)),
    ],
    ["cut-in-end", "Cut short inside the end record.", patched(cutAt((zip) => zip.end + 10))],
    [
      "directory-past-end",
      "The end record points past the end of the file.",
      patched(({ bytes }) => withEnd(bytes, { directoryStart: 0x7fffffff })),
    ],
  ]),
];
