import type { Requirement } from "./requirement.js";
import { bridgeRequirements } from "./view/bridge.js";
import { confirmationRequirements } from "./view/confirmation.js";
import { methodRequirements } from "./view/methods.js";

export const viewRequirements: Requirement[] = [
  ...bridgeRequirements,
  ...methodRequirements,
  ...confirmationRequirements,
];
