import "../../support/one-browser.js";
import { proveFaults } from "../../support/faults.js";
import { faults as detection } from "./detection.faults.js";
import { faults as loading } from "./loading.faults.js";
import { faults as methods } from "./methods.faults.js";
import { faults as replies } from "./replies.faults.js";

proveFaults("a shim's loading", loading);
proveFaults("a shim's detection", detection);
proveFaults("a shim's methods", methods);
proveFaults("a shim's replies", replies);
