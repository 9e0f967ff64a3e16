import { CredentialWord } from "../../../spec/generated/plugin.js";
import { type Case, cases, either, imports, type Row, refused } from "../case.js";
import type { Step } from "../draft.js";
import { rewritten, server } from "../edits.js";
import { typeRows } from "./manifest.js";

const headers = (value: unknown): Step => server({ headers: value });
const header = (name: string, value = "example"): Step => headers({ [name]: value });

function spellings(word: string): Row[] {
  const names = { bare: word, "upper-case": `X-${word.toUpperCase()}`, inside: `X-My${word}s-Id` };
  return Object.entries(names).map(([slug, name]) => [
    `${word}-${slug}`,
    `A header named ${name}.`,
    header(name),
  ]);
}

export const headerCases: Case[] = [
  ...cases("package.mcp.credential", refused("mcp.embedded-credential"), [
    ...CredentialWord.schema.enum.flatMap(spellings),
    ["bearer", "The usual Authorization header.", header("Authorization", "Bearer example")],
    [
      "among-others",
      "A credential header between two harmless ones.",
      headers({ "X-Region": "eu", "X-Api-Key": "example", "X-Tier": "1" }),
    ],
    ["empty-value", "A credential header with an empty value.", header("X-Token", "")],
    [
      "placeholder",
      "A credential header whose value only names a variable.",
      header("X-Token", `\${TIDES_KEY}`),
    ],
    [
      "escaped",
      "A credential word spelled with a JSON escape.",
      header("X-Token"),
      rewritten("mcp.json", (text) => text.replace("X-To", "X-T\\u006f")),
    ],
    [
      "default-transport",
      "A credential header on a server without a type.",
      header("X-Secret"),
      server({ type: undefined }),
    ],
    [
      "transport-alias",
      "A credential header on a server of type http.",
      header("X-Secret"),
      server({ type: "http" }),
    ],
  ]),
  ...cases("package.mcp.headers", imports(), [
    ["none", "headers is an empty object.", headers({})],
    ["harmless", "Two ordinary headers.", headers({ "X-Region": "eu", "Accept-Language": "fr" })],
    [
      "near-words",
      "Names that hold only a part of a credential word.",
      headers({ "X-Author": "a", "X-Api-Version": "2", "X-Cache-Key": "b", "X-Pass-Through": "c" }),
    ],
    [
      "word-in-value",
      "Credential words in a value, where they do not matter.",
      header("X-Note", `Bearer ${CredentialWord.schema.enum.join(" ")}`),
    ],
  ]),
  ...cases("package.mcp.headers", either("mcp.embedded-credential"), [
    ["api-underscore-key", "A header named api_key.", header("api_key")],
    ["apikey", "A header named apikey.", header("apikey")],
    ["number-value", "A header whose value is a number.", headers({ "X-Tier": 1 })],
    ...typeRows("headers", [["X-Region: eu"], "X-Region: eu", null], headers),
  ]),
];
