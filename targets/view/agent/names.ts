// What the suite and its agent in the page agree on.

/** Starts the id of every request of ours, which no View's own id does. */
export const ID_PREFIX = "conformance-";
export const PROBE_ELEMENT_ID = "conformance-probe";
export const MARK_ATTRIBUTE = "data-conformance-mark";
