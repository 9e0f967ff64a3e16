import fc from "fast-check";
import { expect, test } from "vitest";
import { EVIDENCE_LIMITS } from "../../runner/evidence.js";
import { fail } from "../../runner/outcomes.js";
import { Secrets } from "../../runner/secrets.js";
import { resolveSettings } from "../../runner/settings.js";
import { resultOf } from "./run-checks.js";

const SECRET = `k9/Z+q'x"<7 &w=`;
const LONG_SECRET = "Zx81Qm4Lp0Vt7Rk2Nb5Hs9Jd3Wf6Yc1A";
const encoded = (text, encoding) => Buffer.from(text).toString(encoding);
const eachSymbol = (spell) => SECRET.replace(/\W/g, (symbol) => spell(symbol.charCodeAt(0)));

function masking(...known) {
  const secrets = new Secrets();
  for (const secret of known) secrets.add(secret);
  return (...given) => secrets.mask(...given);
}

test.for([
  ["as it is", SECRET],
  ["in lower case", SECRET.toLowerCase()],
  ["in JSON", JSON.stringify(SECRET).slice(1, -1)],
  ["in JSON inside JSON", JSON.stringify(JSON.stringify(SECRET).slice(1, -1)).slice(1, -1)],
  ["with PHP's slashes", SECRET.replace("/", "\\/")],
  ["with .NET's escapes", eachSymbol((code) => `\\u00${code.toString(16).toUpperCase()}`)],
  ["in a URL", encodeURIComponent(SECRET)],
  ["in a form", new URLSearchParams({ a: SECRET }).toString().slice(2)],
  ["in HTML", eachSymbol((code) => `&#${code};`)],
  ["quoted for a shell", SECRET.replace("'", `'"'"'`)],
  ["in hex", encoded(SECRET, "hex")],
  ["in base64", encoded(SECRET, "base64")],
  ["in base64url", encoded(SECRET, "base64url")],
])("a secret is masked %s", ([, spelling]) => {
  expect(masking(SECRET)(`got (${spelling}).`)).toBe("got (***).");
});

test.for(["", "x", "Bearer ", "u:"])("a secret is masked inside the base64 of %j and more", (before) => {
  const masked = masking(LONG_SECRET)(encoded(`${before}${LONG_SECRET} and more`, "base64"));
  const [start, end] = masked.split("***");
  expect(Buffer.from(start, "base64").length).toBeLessThanOrEqual(before.length + 2);
  expect(Buffer.from(end, "base64").length).toBeLessThanOrEqual(" and more".length + 2);
});

test("16 characters of a secret are masked, and 15 are not", () => {
  const mask = masking(LONG_SECRET);
  expect(mask(`token ${LONG_SECRET.slice(3, 19)}...`)).toBe("token ***...");
  expect(mask(LONG_SECRET.slice(3, 18))).toBe(LONG_SECRET.slice(3, 18));
});

test.for([256, 257, 500_000])("a token inside a secret of %i characters is masked", (length) => {
  const state = `{"token":"${LONG_SECRET}","rest":"`.padEnd(length, '{"a":1},');
  expect(masking(state)(`got ${LONG_SECRET}.`)).toBe("got ***.");
  expect(masking(state)(state)).not.toContain(LONG_SECRET);
});

test("secrets that overlap leave nothing of either", () => {
  expect(masking("abcdef", "defghi")("abcdefghi abcdef")).toBe("*** ***");
});

test.for([
  "MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw",
  "MfKQ\\/r8GK\\u002BqrTwjUPD8IL",
  "MfKQ%2Fr8GK%2BqrTwjUPD8IL%3D",
])("the webhook secret %s is masked without being known", (rest) => {
  expect(masking()(`"whsec_${rest}" must start with whsec_.`)).toBe('"whsec_***" must start with whsec_.');
});

test("wherever the text is cut, no start of a secret shows", () => {
  const secrets = fc.stringMatching(/^[A-Z][!-)+-~]{3,60}$/);
  fc.assert(
    fc.property(secrets, fc.nat(80), (secret, limit) => {
      expect(masking(secret)(`¡¡¡¡${secret}¡¡¡¡`, limit)).toMatch(/^¡*(\*\*\*)?¡*$/);
    }),
    { seed: 7 },
  );
});

test("a key in a URL is a secret, and the rest of the URL is not", () => {
  const server = "http://127.0.0.1:1/mcp?tenant=acme&api_key=k%2B123456";
  const { secrets } = resolveSettings({ server, header: ["Referer: http://127.0.0.1:1/app"] }, {});
  expect(secrets.mask(server)).toBe("http://127.0.0.1:1/mcp?tenant=acme&api_key=***");
});

async function publishedRequest(request, env) {
  const check = ({ record }) => {
    record({
      kind: "http",
      request: { method: "POST", url: "http://127.0.0.1:1/", headers: {}, ...request },
    });
    fail("No.");
  };
  return (await resultOf(check, { env })).evidence[0].request;
}

test("a masked header names the variable of its token, however short", async () => {
  const headers = { Authorization: "Bearer abc", "x-internal": LONG_SECRET, "x-wrong": "Bearer other" };
  const env = { ALLTERNIT_TOKEN: "abc", ALLTERNIT_INTERNAL_TOKEN: LONG_SECRET };
  const request = await publishedRequest({ headers }, env);
  expect(request.headers).toEqual({
    Authorization: "Bearer ***",
    "x-internal": "***",
    "x-wrong": "Bearer other",
  });
  expect(request.variables).toEqual({
    Authorization: "ALLTERNIT_TOKEN",
    "x-internal": "ALLTERNIT_INTERNAL_TOKEN",
  });
});

test.for([
  ["at the limit", "a".repeat(EVIDENCE_LIMITS.textCharacters), undefined],
  ["past the limit", "a".repeat(EVIDENCE_LIMITS.textCharacters + 1), true],
  ["with a secret", LONG_SECRET, true],
])("whether a body %s is abridged", async ([, body, abridged]) => {
  expect((await publishedRequest({ body }, { ALLTERNIT_TOKEN: LONG_SECRET })).abridged).toBe(abridged);
});
