// Import this first, and the runs of a test file share one browser in place of starting one each.
import { afterAll, vi } from "vitest";

const cleanups = vi.hoisted(() => []);

vi.mock("../../targets/browser/launch.js", async (importOriginal) => {
  const { openBrowser } = await importOriginal();
  let browser;
  return {
    openBrowser(session) {
      browser ??= openBrowser({ ...session, defer: (cleanup) => cleanups.push(cleanup) });
      return browser;
    },
  };
});

afterAll(() => Promise.all(cleanups.map((cleanup) => cleanup())));
