import type { Requirement } from "./requirement.js";

export const attachmentsRequirements: Requirement[] = [];
