import { archiveRequirements } from "./package/archive.js";
import { fileRequirements } from "./package/files.js";
import type { Requirement } from "./requirement.js";

export const packageRequirements: Requirement[] = [...archiveRequirements, ...fileRequirements];
