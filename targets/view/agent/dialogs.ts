import { MARK_ATTRIBUTE } from "./names.js";
import { drawnNodes, isElement, isTag, isText, isVisible, lineageOf } from "./tree.js";

export interface Dialog {
  /** The value of its mark attribute. */
  mark: string;
  /** The marks of the dialogs that it lies in. */
  inside: string[];
  text: string;
  links: string[];
}

const marks = new WeakMap<Element, string>();

function mark(element: Element): string {
  const value = marks.get(element) ?? Math.random().toString(36).slice(2);
  marks.set(element, value);
  if (element.getAttribute(MARK_ATTRIBUTE) !== value) element.setAttribute(MARK_ATTRIBUTE, value);
  return value;
}

/** Those of the candidates that a user can see. */
export function readDialogs(candidates: Element[]): Dialog[] {
  const visible = candidates.filter(isVisible);
  return visible.map((dialog) => {
    const nodes = drawnNodes(dialog);
    return {
      mark: mark(dialog),
      inside: lineageOf(dialog)
        .slice(1)
        .filter((each) => visible.includes(each))
        .map(mark),
      text: nodes.map(ownText).join(""),
      links: nodes.flatMap((node) => (isTag(node, "a") ? node.href : [])),
    };
  });
}

function ownText(node: Node): string {
  if (isText(node)) return node.data;
  if (isTag(node, "textarea") || isTag(node, "input")) return ` ${node.value} `;
  return isElement(node) && !getComputedStyle(node).display.startsWith("inline") ? " " : "";
}

/** Marks the first of the candidates that is drawn inside that dialog. */
export function markButton(candidates: Element[], dialogMark: string): string | undefined {
  const isInside = (button: Element): boolean =>
    lineageOf(button).some((each) => marks.get(each) === dialogMark);
  const button = candidates.find((each) => isInside(each) && each.checkVisibility());
  return button && mark(button);
}

export function countButtons(): number {
  const isButton = (node: Node): boolean =>
    isElement(node) &&
    node.matches("button, [role=button], input[type=button], input[type=submit]") &&
    isVisible(node);
  return drawnNodes(document.documentElement).filter(isButton).length;
}

/** Whether these words lie beyond the edge of a box that cannot be scrolled, wherever the dialog has them. */
export function isCutOff(dialog: Element, words: string): boolean {
  const holders = drawnNodes(dialog).filter(
    (node): node is Text => isText(node) && node.data.includes(words),
  );
  return (
    holders.length > 0 && holders.every((text) => isBeyondEdge(text, text.data.lastIndexOf(words), dialog))
  );
}

function isBeyondEdge(text: Text, offset: number, dialog: Element): boolean {
  const range = new Range();
  range.setStart(text, offset);
  range.setEnd(text, offset + 1);
  const place = range.getBoundingClientRect();
  const lineage = lineageOf(text);
  for (const box of lineage.slice(0, lineage.indexOf(dialog) + 1)) {
    const { overflowX, overflowY } = getComputedStyle(box);
    const { bottom, right } = box.getBoundingClientRect();
    const overflow = place.top >= bottom ? overflowY : place.left >= right ? overflowX : "visible";
    if (overflow !== "visible") return overflow === "hidden" || overflow === "clip";
  }
  return false;
}
