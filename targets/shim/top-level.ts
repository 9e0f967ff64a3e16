import type { Page } from "playwright-core";

/** Inlines the shim in a page that is in no frame, and names each thing that it does there. */
export async function effectsAtTopLevel(page: Page, shim: string): Promise<string[]> {
  const effects = new Set<string>();
  page.on("dialog", (dialog) => {
    effects.add(`calls ${dialog.type()}()`);
    dialog.dismiss().catch(() => {});
  });
  for (const effect of await page.evaluate(inlineAndWatch, shim)) effects.add(effect);
  return [...effects];
}

/** Runs in the page. */
function inlineAndWatch(shim: string): Promise<string[]> {
  const effects: string[] = [];
  const sentinel = "the last message";
  return new Promise((resolve) => {
    addEventListener("error", ({ message }) => effects.push(`throws (${message})`));
    addEventListener("message", ({ data }) => {
      if (data !== sentinel) return effects.push("posts a message");
      if (Reflect.get(window, "allternit") !== undefined) effects.push("defines window.allternit");
      return resolve(effects);
    });
    document.body.append(Object.assign(document.createElement("script"), { textContent: shim }));
    postMessage(sentinel, "*");
  });
}
