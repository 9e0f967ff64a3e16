import { proveFaults } from "../../support/faults.js";
import { faults } from "./internal.faults.js";

proveFaults("internal", faults);
