import { NoAnswer } from "../../runner/outcomes.js";
import { ImportReply } from "../../spec/generated/importer.js";
import type { Caller } from "../http/client.js";

/** An importer, whether it is a command or a URL. */
export interface Importer {
  /** Whether the reply to an import says what was imported. */
  showsPackage: boolean;
  importZip(zip: Buffer, caller: Caller): Promise<ImportReply>;
  /** Gives the bytes of the export. Absent when the importer cannot export. */
  exportZip?(zip: Buffer, caller: Caller): Promise<Buffer>;
}

export function asImportReply(value: unknown): ImportReply {
  if (ImportReply.is(value)) return value;
  throw new NoAnswer(`The answer is no import reply: ${ImportReply.problem(value, "it")}.`);
}
