import type { ShimVersion } from "../../spec/generated/shim.js";
import type * as View from "../../spec/generated/view.js";

/** A failed call rejects with this. */
export interface AllternitError extends Error {
  /** -32601 for an unknown method, -32602 for invalid params, -32000 when declined or the host's API failed. */
  code: number;
}

export interface Allternit {
  version: ShimVersion;
  /** Whether the host advertises the extension. */
  detect(): Promise<boolean>;
  /** Whether the host lists this method, named without its prefix. Call it after `detect()`. */
  supports(name: string): boolean;
  saveArtifact(params: View.SaveArtifactParams): Promise<View.SaveArtifactResult>;
  openInAci(params: View.OpenInAciParams): Promise<View.OpenInAciResult>;
  dispatchAgent(params: View.DispatchAgentParams): Promise<View.DispatchAgentResult>;
  handoffToComputer(params: View.HandoffToComputerParams): Promise<View.HandoffToComputerResult>;
  requestCheckout(params: View.RequestCheckoutParams): Promise<View.RequestCheckoutResult>;
}

declare global {
  interface Window {
    /** Absent outside an iframe. */
    allternit?: Allternit;
  }
}
