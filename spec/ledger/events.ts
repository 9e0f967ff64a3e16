import type { Requirement } from "./requirement.js";

export const eventsRequirements: Requirement[] = [];
