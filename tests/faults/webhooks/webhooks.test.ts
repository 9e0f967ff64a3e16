import { proveFaults } from "../../support/faults.js";

// One list, so that the faults that wait on a timer overlap the rest.
const modules = Object.values(import.meta.glob("./*.faults.ts", { eager: true }));
proveFaults(
  "webhooks",
  modules.flatMap(({ faults }) => faults),
);
