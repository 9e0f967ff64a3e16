// Runs made-up checks through the real runner.
import { group } from "../../runner/group.js";
import { PlanRun } from "../../runner/run-plan.js";
import { resolveSettings } from "../../runner/settings.js";

/** A group whose checks are `{ id: run }` or `{ id: { run, ...info } }`. */
export function groupOf(checks, definition = {}) {
  const listed = Object.entries(checks).map(([id, check]) => ({
    id,
    requirement: "server.made-up",
    ...(typeof check === "function" ? { run: check } : check),
  }));
  return group({ checks: listed, open: async () => () => ({}), ...definition });
}

export function runGroups(groups, { options = {}, env = {}, ...observer } = {}) {
  const plan = groups.flatMap((each) =>
    each.checks.map((check) => ({ class: "server", level: "MUST", ...check, group: each })),
  );
  return new PlanRun(plan, resolveSettings(options, env), (id) => `replay ${id}`, observer).report();
}

export async function resultOf(check, context = {}) {
  const { results } = await runGroups([groupOf({ only: check })], context);
  return results[0];
}

/** A promise that the test settles. */
export function latch() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
