import "../../support/one-browser.js";
import { proveFaults } from "../../support/faults.js";
import { faults } from "./loopholes.faults.js";

proveFaults("loopholes in a View host's prompts", faults);
