import type { Requirement } from "./requirement.js";
import { deliveringRequirements } from "./webhooks/delivering.js";
import { ownerRequirements } from "./webhooks/owner.js";
import { subscribingRequirements } from "./webhooks/subscribing.js";

export const webhooksRequirements: Requirement[] = [
  ...subscribingRequirements,
  ...deliveringRequirements,
  ...ownerRequirements,
];
