import "../../support/one-browser.js";
import { proveFaults } from "../../support/faults.js";
import { faults as confirmation } from "./confirmation.faults.js";
import { faults as text } from "./prompt-text.faults.js";

proveFaults("a View host's prompts", [...text, ...confirmation]);
