import type { Options } from "../spec/generated/config.js";

export interface StandOptions {
  /** `serve` gives each stand an address; `run --reference` leaves them on free loopback ports. */
  host?: string;
  port?: number;
  allowHostTools?: boolean;
  commerce?: boolean;
}

/** A running part of the reference host, with the options and tokens that aim a run at it. */
export interface Stand {
  options: Options;
  env: Record<string, string>;
  /** Pages for a person to open, by title. */
  pages?: Record<string, string>;
  close(): Promise<void>;
}
