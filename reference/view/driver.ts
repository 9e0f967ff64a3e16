// The driver module of the reference host: its prompts need no help, so it only adds the hooks.
import type { Page } from "playwright-core";
import type { DispatchAgentParams, SaveArtifactParams } from "../../spec/generated/view.js";

function list<Item>(page: Page, collection: string): Promise<Item[]> {
  return page.evaluate(async (path) => (await fetch(path)).json(), `api/${collection}`);
}

export default {
  agentId: "reference-agent",
  listArtifacts: (page: Page): Promise<SaveArtifactParams[]> => list(page, "artifacts"),
  listTasks: (page: Page): Promise<DispatchAgentParams[]> => list(page, "tasks"),
  async failBackingApi(page: Page): Promise<() => Promise<void>> {
    await page.route(/\/api\/(artifacts|tasks)$/, (route) => route.fulfill({ status: 503 }));
    return () => page.unrouteAll();
  },
};
