import type { Report } from "../../spec/generated/report.js";
import { type Markup, markup } from "../markup.js";
import { type Status, withStatus } from "../status.js";
import { type Cause, causesOf, extentOf } from "../wording.js";
import { checkLink, mark } from "./marks.js";

const NEEDING_ATTENTION: Status[] = ["fail", "error", "untested", "warning"];

/** Everything that is not a pass, a line for each cause, linked to its checks. */
export function attention(report: Report): Markup | undefined {
  const items = NEEDING_ATTENTION.flatMap((status) =>
    causesOf(withStatus(status, report)).map(
      (cause) => markup`<li>${mark(status)}<div><p>${cause.example.message}</p>${checksOf(cause)}</div></li>`,
    ),
  );
  if (items.length === 0) return undefined;
  return markup`<section class="attention"><h2>Needs attention</h2><ul>${items}</ul></section>`;
}

function checksOf(cause: Cause): Markup {
  if (cause.results.length === 1) return checkLink(cause.example.id);
  const links = cause.results.map(({ id }) => markup`<li>${checkLink(id)}</li>`);
  return markup`<details><summary class="more">${extentOf(cause)}</summary><ul>${links}</ul></details>`;
}
