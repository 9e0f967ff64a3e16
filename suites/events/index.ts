import type { Group } from "../../runner/group.js";

export const groups: Group[] = [];
