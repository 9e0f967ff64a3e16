import { proveFaults } from "../../support/faults.js";
import { faults as access } from "./access.faults.js";
import { faults as connectors } from "./connectors.faults.js";
import { faults as dispatch } from "./dispatch.faults.js";
import { faults as servers } from "./servers.faults.js";
import { faults as tools } from "./tools.faults.js";

proveFaults("attached servers", servers);
proveFaults("the merged tool list", tools);
proveFaults("dispatch to attached servers", dispatch);
proveFaults("connectors", connectors);
proveFaults("tokens, connection tests and the callback", access);
