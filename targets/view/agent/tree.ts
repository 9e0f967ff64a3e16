// The page as it is drawn: through shadow roots and slots.

export function childrenOf(node: Node): Node[] {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...((node as Element).shadowRoot ?? node).childNodes];
}

/** The node's ancestors, nearest first, after itself if it is an element. */
export function lineageOf(node: Node): Element[] {
  const parent =
    (node as Element).assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
  return [...(node instanceof Element ? [node] : []), ...(parent ? lineageOf(parent) : [])];
}

/** The node and all in it that is laid out. */
export function drawnNodes(node: Node): Node[] {
  if (node instanceof Element && getComputedStyle(node).display === "none") return [];
  return [node, ...(node instanceof HTMLTextAreaElement ? [] : childrenOf(node).flatMap(drawnNodes))];
}

/** A wrapper with no box of its own is visible when something in it is. */
export function isVisible(element: Element): boolean {
  return drawnNodes(element).some((node) => node instanceof Element && hasVisibleBox(node));
}

function hasVisibleBox(element: Element): boolean {
  const { width, height, top, bottom, left, right } = element.getBoundingClientRect();
  if (width * height <= 1 || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    return false;
  const isFixed = lineageOf(element).some((each) => getComputedStyle(each).position === "fixed");
  // What is fixed outside the window, or lies before the page's start, cannot be scrolled to.
  if (isFixed) return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
  return bottom + scrollY > 0 && right + scrollX > 0;
}
