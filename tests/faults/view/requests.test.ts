import "../../support/one-browser.js";
import { proveFaults } from "../../support/faults.js";
import { faults as bridge } from "./bridge.faults.js";
import { faults as checkout } from "./checkout.faults.js";
import { faults as params } from "./params.faults.js";

proveFaults("a View host's requests", [...bridge, ...params, ...checkout]);
