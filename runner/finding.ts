import type { Evidence, Result } from "../spec/generated/report.js";
import { messageOf } from "../support/errors.js";
import { EVIDENCE_LIMITS, publishable, publishableEvidence } from "./evidence.js";
import { Judgement } from "./outcomes.js";
import type { Secrets } from "./secrets.js";

/** The part of a result that running the check decides. */
export type Finding = Pick<Result, "outcome" | "message" | "expected" | "actual" | "evidence">;

export function asJudgement(error: unknown): Judgement {
  if (error instanceof Judgement) return error;
  return new Judgement("error", `The suite itself failed, which is a bug in it: ${messageOf(error)}`);
}

export function carriesEvidence({ outcome }: Pick<Result, "outcome">): boolean {
  return outcome === "fail" || outcome === "error";
}

export function toFinding(judgement: Judgement, evidence: Evidence[], secrets: Secrets): Finding {
  const clean = (text: string): string => publishable(text, secrets, EVIDENCE_LIMITS.messageCharacters);
  const show = (value: unknown): string | undefined =>
    value === undefined ? undefined : clean(typeof value === "string" ? value : JSON.stringify(value));
  return {
    outcome: judgement.outcome,
    message: clean(judgement.message),
    expected: show(judgement.comparison.expected),
    actual: show(judgement.comparison.actual),
    evidence: carriesEvidence(judgement) ? evidence.map((item) => publishableEvidence(item, secrets)) : [],
  };
}
