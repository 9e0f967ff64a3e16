// The script of the frame that holds every View of a run.
import { type Happening, type Step, scriptJson, type ViewSetup } from "./happenings.js";
import { ScriptedParent } from "./scripted-parent.js";

export interface StageSetup {
  probe: string;
  shim: string;
  timeoutMs: number;
}

export type Order = { view: string } & ({ open: ViewSetup } | { step: Step });

declare const setup: StageSetup;
const parents = new Map<string, ScriptedParent>();

function open(name: string, { answers, before = "", after = "" }: ViewSetup): Promise<Happening[]> {
  const scripts = scriptJson({ before, shim: setup.shim, after });
  const html = `<!doctype html><body><script id="scripts" type="application/json">${scripts}</script><script>${setup.probe}</script>`;
  const scripted = new ScriptedParent(name, html, answers, setup.timeoutMs);
  parents.set(name, scripted);
  return scripted.load();
}

/** Takes and gives JSON text, which Playwright carries much faster than objects. */
async function obey(text: string): Promise<string> {
  const order: Order = JSON.parse(text);
  const work = "open" in order ? open(order.view, order.open) : parents.get(order.view)?.take(order.step);
  return JSON.stringify(await work);
}

export type Obey = typeof obey;

Object.assign(window, { obey });
