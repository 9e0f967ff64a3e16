/** A table that is a plain object finds these in it, though nobody put them there. */
export const INHERITED_NAMES = ["constructor", "__proto__", "toString", "hasOwnProperty"];
