import { runAgainstEdge } from "../../support/edge.js";
import { furnished, remountFaults } from "../server/remount.js";

const runWith = async (tampers, only) =>
  runAgainstEdge({ tampers: [...tampers, await furnished()] }, { class: ["events"], only });

export const faults = ["events.agents", "events.bot"].flatMap((prefix) => remountFaults(prefix, runWith));
