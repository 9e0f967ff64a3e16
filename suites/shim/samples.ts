// A valid call of each method, since a shim may lawfully refuse an invalid one by itself.
import * as fc from "fast-check";
import { boundaries } from "../../generators/changes.js";
import type { Schema } from "../../generators/schema.js";
import type { Inputs } from "../../runner/property.js";
import * as View from "../../spec/generated/view.js";
import type { Shape } from "../../spec/shape.js";
import type { MethodName } from "../../spec/view.js";

interface Sample {
  shape: Shape<unknown, Schema>;
  params: object;
  /** Other valid forms, which no limit of the schema leads to. */
  others?: object[];
  result: object;
}

const url = "https://example.test/a%20b?c=d#e";

const session: View.CheckoutSession = {
  id: "session-1",
  currency: "usd",
  line_items: [{ name: "Report", quantity: 2, unit_amount_minor: 450 }],
  totals: { subtotal_minor: 900, tax_minor: 0, total_minor: 900 },
  merchant: { account_id: "acct_1", name: "Reports" },
  links: { terms_url: url, refund_url: url, support_url: url },
};

// No emoji: at a limit, a shim that counts UTF-16 units would lawfully find one character too many.
export const SAMPLES: Record<MethodName, Sample> = {
  saveArtifact: {
    shape: View.SaveArtifactParams,
    params: { title: " Résumé 報告 ", mimeType: "text/html", content: '<p title="a">b &amp; c</p>\r\n' },
    result: { artifactId: "a1", address: "a://artifact/a1" },
  },
  openInAci: {
    shape: View.OpenInAciParams,
    params: { url },
    others: [{ url: "http://example.test" }, { resourceUri: "ui://example/view.html" }],
    result: { opened: true },
  },
  dispatchAgent: {
    shape: View.DispatchAgentParams,
    params: { prompt: " Summarise\n<this>. ", agentId: "agent-1" },
    result: { taskId: "t1" },
  },
  handoffToComputer: {
    shape: View.HandoffToComputerParams,
    params: { instructions: " Read\n<this>. ", url },
    result: { accepted: true },
  },
  requestCheckout: {
    shape: View.RequestCheckoutParams,
    params: { session },
    result: { status: "completed", order: { id: "o1", status: "paid", currency: "usd", total_minor: 900 } },
  },
};

/** The sample, each of its own fields at its limit or left out, then random text in those that hold text. */
export function paramsOf(name: MethodName): Inputs<unknown> {
  const { shape, params, others = [] } = SAMPLES[name];
  // Changes inside a checkout session would break its sums.
  const changed = boundaries(shape.schema, params).filter(({ path }) => !path.includes("."));
  const text = fc.string({ unit: "grapheme", maxLength: 8 }).map((middle) => `a${middle}z`);
  const fields = Object.entries(params).map(([key, value]) => {
    const isText = shape.schema.properties?.[key]?.maxLength !== undefined;
    return [key, isText ? text : fc.constant(value)];
  });
  return {
    boundaries: [params, ...others, ...changed.map(({ value }) => value).filter(shape.is)],
    random: fc.record(Object.fromEntries(fields), { noNullPrototype: true }).filter(shape.is),
    runs: 2,
  };
}
