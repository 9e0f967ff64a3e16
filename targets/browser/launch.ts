import { createRequire } from "node:module";
import { stripVTControlCharacters } from "node:util";
import type { Browser } from "playwright-core";
import type { Session } from "../../runner/group.js";
import { cannotJudge } from "../../runner/outcomes.js";
import type { Settings } from "../../runner/settings.js";
import { messageOf } from "../../support/errors.js";
import { findBrowser, findProgram } from "./find.js";

// Chromium reads only the last such list, so this repeats those of Playwright's that matter here.
const DISABLED_FEATURES = [
  // These contact Google.
  "AimEnabled",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PreconnectToSearch",
  // These get in the way of automation.
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "msForceBrowserSignIn",
  "PaintHolding",
  "ThirdPartyStoragePartitioning",
  // The address bar's pop-ups take more CPU time for each context than a page does, even headless.
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxPopup",
];

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
  `--disable-features=${DISABLED_FEATURES.join()}`,
  // Origins are still kept apart, but no longer by a process for each sandboxed frame.
  "--disable-site-isolation-trials",
  // The URLs that checks hand to a host are under this name, and are not even looked up.
  "--host-resolver-rules=MAP *.invalid ~NOTFOUND",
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
      handleSIGHUP: false,
    })
    .catch((error) => cannotJudge(`${executablePath} did not start as a browser. ${causeOf(error)}`));
  defer(() => browser.close());
  return browser;
}

async function browserPath({ browser, env }: Settings): Promise<string> {
  if (browser) {
    return (await findProgram(browser, env)) ?? cannotJudge(`--browser: ${browser} is not a program.`);
  }
  const found = await findBrowser(env);
  if (found) return found;
  // Each version of Playwright finds only its own download.
  const { version } = createRequire(import.meta.url)("playwright-core/package.json");
  const install = `npx playwright-core@${version} install chromium`;
  return cannotJudge(
    `No Chrome, Chromium or Edge was found. Run \`${install}\`, or name one with --browser PATH.`,
  );
}

/** Playwright's message is a whole log, in which the browser's last line on stderr is the useful one. */
function causeOf(error: unknown): string {
  const lines = stripVTControlCharacters(messageOf(error)).split("\n");
  // Where there is no desktop, a healthy browser complains about D-Bus too.
  const complaint = lines.findLast((line) => line.includes("[err]") && !line.includes("dbus"));
  return complaint?.replace(/^.*?\[err\] /, "") ?? lines[0] ?? "";
}
