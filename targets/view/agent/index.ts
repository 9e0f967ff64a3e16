import { countButtons, isCutOff, markButton, readDialogs } from "./dialogs.js";
import { describeFrame, greetingOf, hasHeard, post } from "./messages.js";

export const agent = {
  countButtons,
  describeFrame,
  greetingOf,
  hasHeard,
  isCutOff,
  markButton,
  post,
  readDialogs,
};

declare global {
  /** Only inside the frames of a host page. */
  const conformanceAgent: typeof agent;
  const conformanceReport: (isFromParent: boolean, json: string) => void;
}
