// Steps that change what a package holds.
import type { JsonObject } from "../../support/json.js";
import { type Content, sizeOf } from "../zip/content.js";
import { type Draft, filesOf, SKILL, type Skill, type Step } from "./draft.js";

/** A field that is set to `undefined` is left out. */
export function manifest(fields: JsonObject): Step {
  return (draft) => ({ ...draft, manifest: { ...draft.manifest, ...fields } });
}

export function server(fields: JsonObject): Step {
  return (draft) => ({ ...draft, server: { ...draft.server, ...fields } });
}

export function skill(written: Skill | undefined, name = SKILL): Step {
  return (draft) => ({ ...draft, skills: { ...draft.skills, [name]: written } });
}

export function files(more: Draft["files"]): Step {
  return (draft) => ({ ...draft, files: { ...draft.files, ...more } });
}

export function file(path: string, content: Content = "A file of the plugin.\n"): Step {
  return files({ [path]: content });
}

export function without(path: string): Step {
  return files({ [path]: undefined });
}

export function rewritten(path: string, rewrite: (text: string) => Content): Step {
  return (draft) => file(path, rewrite(String(filesOf(draft).get(path))))(draft);
}

export function moved(path: string, to: string): Step {
  return (draft) => files({ [path]: undefined, [to]: filesOf(draft).get(path) })(draft);
}

/** Adds small files until the package has this many. */
export function fileCount(count: number, folder = "assets/", content: Content = "x"): Step {
  return (draft) => {
    const paths = Array.from({ length: count - filesOf(draft).size }, (_, index) => `${folder}${index}.txt`);
    return files(Object.fromEntries(paths.map((path) => [path, content])))(draft);
  };
}

/** Adds `parts` files of zeros, so that the package holds exactly this many bytes. */
export function totalSize(bytes: number, parts = 1, folder = "assets/"): Step {
  return (draft) => {
    const lacking = [...filesOf(draft).values()].reduce((rest: number, each) => rest - sizeOf(each), bytes);
    const sizes = Array.from({ length: parts }, (_, index) => Math.floor((lacking + index) / parts));
    return files(Object.fromEntries(sizes.map((zeros, index) => [`${folder}${index}.bin`, { zeros }])))(
      draft,
    );
  };
}

export function steps(...all: Step[]): Step {
  return (draft) => all.reduce((changed, step) => step(changed), draft);
}
