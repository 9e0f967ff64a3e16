// Import this first, and the runs of a test file share one browser in place of starting one each.
import { afterAll, vi } from "vitest";

const cleanups = vi.hoisted(() => []);

vi.mock("../../targets/browser/launch.js", async (importOriginal) => {
  const { openBrowser } = await importOriginal();
  const { findProgram } = await import("../../targets/browser/find.js");
  // The same engine, without the cost of a window for each page. Other test files use the full browser.
  const shell = await findProgram("chromium-headless-shell", process.env);
  let browser;
  return {
    openBrowser(session) {
      const settings = { ...session.settings, browser: session.settings.browser ?? shell };
      browser ??= openBrowser({ settings, defer: (cleanup) => cleanups.push(cleanup) });
      return browser;
    },
  };
});

afterAll(() => Promise.all(cleanups.map((cleanup) => cleanup())));
