import { proveFaults } from "../../support/faults.js";

for (const [file, { faults }] of Object.entries(import.meta.glob("./*.faults.ts", { eager: true }))) {
  proveFaults(file, faults);
}
