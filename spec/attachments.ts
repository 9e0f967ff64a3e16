import { AttachmentPaths, AttachmentStatuses } from "./generated/attachments.js";
import { constantsOf } from "./shape.js";

export const ROUTE = constantsOf(AttachmentPaths);
export const STATUS = constantsOf(AttachmentStatuses);
