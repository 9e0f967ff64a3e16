// Filters, search and copy buttons. The page reads as well without them.
const all = <Found extends HTMLElement>(selector: string, root: ParentNode = document): Found[] => [
  ...root.querySelectorAll<Found>(selector),
];

const form = document.getElementById("filters") as HTMLFormElement;
const control = <Control>(name: string): Control => form.elements.namedItem(name) as Control;
const query = control<HTMLInputElement>("query");
const classChoice = control<HTMLSelectElement>("class");
const expand = control<HTMLButtonElement>("expand");
const toggles = all<HTMLInputElement>("[name=status]");
const rows = all<HTMLDetailsElement>(".requirement").map((element) => ({
  element,
  text: element.textContent.toLowerCase(),
  checks: all(".check", element),
}));

function applyFilters(): void {
  const words = query.value.toLowerCase().split(/\s+/);
  const statuses = toggles.filter(({ checked }) => checked).map(({ value }) => value);
  const isWanted = ({ dataset }: HTMLElement): boolean =>
    (!classChoice.value || dataset.class === classChoice.value) &&
    (statuses.length === 0 || statuses.includes(dataset.status ?? ""));
  for (const { element, text, checks } of rows) {
    for (const check of checks) check.hidden = !isWanted(check);
    const hasWanted = checks.length > 0 ? checks.some(isWanted) : isWanted(element);
    element.hidden = !hasWanted || !words.every((word) => text.includes(word));
  }
  for (const part of all(".document, .section")) {
    part.hidden = !part.querySelector(".requirement:not([hidden])");
  }
  const shown = rows.filter(({ element }) => !element.hidden).length;
  form.querySelector("output")?.replaceChildren(`${shown} of ${rows.length}`);
}

function showOnly({ class: className = "", status }: DOMStringMap): void {
  query.value = "";
  classChoice.value = className;
  for (const toggle of toggles) toggle.checked = toggle.value === status;
  applyFilters();
}

/** A linked check may be filtered out, or inside a closed requirement. */
function reveal(hash: string): void {
  const check = document.getElementById(hash.slice(1));
  const row = check?.closest("details");
  if (!row) return;
  if (check?.closest("[hidden]")) showOnly({});
  row.open = true;
  check?.scrollIntoView();
}

function copyButton(figure: HTMLElement): HTMLButtonElement {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(figure.querySelector("pre")?.textContent ?? "");
    button.textContent = "Copied";
  });
  button.addEventListener("blur", () => button.replaceChildren("Copy"));
  return button;
}

form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
expand.addEventListener("click", () => {
  const open = expand.textContent === "Expand all";
  for (const { element } of rows) element.open = open;
  expand.textContent = open ? "Collapse all" : "Expand all";
});
for (const link of all(".matrix a")) link.addEventListener("click", () => showOnly(link.dataset));
for (const link of all<HTMLAnchorElement>(".attention a"))
  link.addEventListener("click", () => reveal(link.hash));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") showOnly({});
  if (event.key !== "/" || event.target === query) return;
  event.preventDefault();
  query.focus();
});
addEventListener("beforeprint", () => {
  const closed = all<HTMLDetailsElement>(".requirement.fail:not([open]), .requirement.warning:not([open])");
  for (const row of closed) row.open = true;
  addEventListener("afterprint", () => closed.map((row) => row.removeAttribute("open")), { once: true });
});
// Browsers give a page on plain HTTP no clipboard.
if (isSecureContext) {
  for (const figure of all(".command")) figure.querySelector("figcaption")?.append(copyButton(figure));
}

form.hidden = false;
applyFilters();
reveal(location.hash);
