import { decodeHTML } from "entities/decode";
import { ensure, prerequisite } from "../../runner/outcomes.js";
import { eventsOf } from "../../spec/events.js";
import { ALL_VERSIONS, MODERN_VERSION } from "../../spec/protocol.js";
import type { Endpoint } from "../../targets/mcp/endpoint.js";
import { reject } from "../shared/expect.js";
import { check, type EdgeCheck, listedEvents } from "./tools.js";

const BROWSER_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

/** Opens a URL as a browser does, with no token, and gives the page's text. */
async function openPage(endpoint: Endpoint, url: string): Promise<string> {
  const reply = await endpoint.http({ method: "GET", url, headers: { Accept: BROWSER_ACCEPT } });
  const isPage = reply.status === 200 && reply.mediaType === "text/html";
  return isPage
    ? decodeHTML(reply.text)
    : reject(reply, `Opening ${url} in a browser`, "HTTP 200 with a text/html page");
}

/** The agents server's events, each with whether the page shows its name, title or description. */
async function eventsOn(page: string, endpoint: Endpoint): Promise<{ name: string; isShown: boolean }[]> {
  const { items } = await listedEvents(endpoint);
  return eventsOf("agents").map(({ name }) => {
    const { title, description } = items.find((item) => item.name === name) ?? {};
    return { name, isShown: [name, title, description].some((text) => text && page.includes(String(text))) };
  });
}

function landingPageAt(place: string, urlOf: (endpoint: Endpoint) => string): EdgeCheck {
  return check({
    id: `events.landing-page.${place}`,
    requirement: "events.landing-page.shown",
    async run({ endpoint }) {
      const url = urlOf(endpoint);
      const page = await openPage(endpoint, url);
      // Behind a proxy the page knows another origin and prefix.
      const path = `/${new URL(endpoint.url).pathname.split("/").findLast(Boolean) ?? ""}`;
      ensure(
        page.includes(path),
        `The page at ${url} does not show the server's URL, which ends in ${path}.`,
      );
      ensure(
        page.includes(MODERN_VERSION),
        `The page at ${url} does not show the protocol version ${MODERN_VERSION}.`,
      );
      const events = await eventsOn(page, endpoint);
      ensure(
        events.some(({ isShown }) => isShown),
        `The page at ${url} shows no event of the catalog.`,
      );
    },
  });
}

const rootOf = ({ url }: Endpoint): string => new URL("/", url).href;

const complete = check({
  id: "events.landing-page.complete",
  requirement: "events.landing-page.complete",
  async run({ endpoint }) {
    const page = await prerequisite("Opening the page", () => openPage(endpoint, rootOf(endpoint)));
    const absent = [
      ...["/bots/", ...ALL_VERSIONS].filter((text) => !page.includes(text)),
      ...(await eventsOn(page, endpoint)).filter(({ isShown }) => !isShown).map(({ name }) => name),
    ];
    ensure(absent.length === 0, `The page at ${rootOf(endpoint)} does not show ${absent.join(", ")}.`);
  },
});

export const landingPageChecks = [
  landingPageAt("root", rootOf),
  landingPageAt("server-url", ({ url }) => url),
  complete,
];

export const botLandingPage = check({
  id: "events.landing-page.server-url",
  requirement: "events.landing-page.bot",
  async run({ endpoint }) {
    await openPage(endpoint, endpoint.url);
  },
});
