import { documentedRequirements } from "./attachments/documented.js";
import { linkedRequirements } from "./attachments/linked.js";
import type { Requirement } from "./requirement.js";

export const attachmentsRequirements: Requirement[] = [...documentedRequirements, ...linkedRequirements];
