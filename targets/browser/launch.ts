import type { Browser } from "playwright-core";
import type { Session } from "../../runner/group.js";
import { cannotJudge } from "../../runner/outcomes.js";
import type { Settings } from "../../runner/settings.js";
import { messageOf } from "../../support/errors.js";
import { findBrowser, findProgram } from "./find.js";

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
];

// Not --timeout, which is about the target: a cold start on a busy machine says nothing about that.
const LONGEST_START_MS = 60_000;

/** The run's one browser: use it as `session.share(openBrowser)`. */
export async function openBrowser({
  settings,
  defer,
}: Pick<Session, "settings" | "defer">): Promise<Browser> {
  const executablePath = await browserPath(settings);
  const { chromium } = await import("playwright-core");
  const browser = await chromium
    .launch({
      executablePath,
      args: FLAGS,
      headless: !settings.headed,
      timeout: LONGEST_START_MS,
      // On Ctrl-C, Playwright would exit before the run has cleaned up and written its reports.
      handleSIGINT: false,
      handleSIGTERM: false,
    })
    .catch((error) => cannotJudge(`${executablePath} did not start as a browser. ${causeOf(error)}`));
  defer(() => browser.close());
  return browser;
}

async function browserPath({ browser, env }: Settings): Promise<string> {
  if (browser) {
    return (await findProgram(browser, env)) ?? cannotJudge(`--browser: ${browser} is not a program.`);
  }
  return (
    (await findBrowser(env)) ??
    cannotJudge(
      "No Chrome, Chromium or Edge was found. Install one (for example with `npx playwright-core install chromium`), or name one with --browser PATH.",
    )
  );
}

/** Playwright's message is a whole log, in which the browser's last line on stderr is the useful one. */
function causeOf(error: unknown): string {
  const lines = messageOf(error).split("\n");
  const complaint = lines.findLast((line) => line.includes("[err]"));
  return complaint?.replace(/^.*?\[err\] /, "") ?? lines[0] ?? "";
}
