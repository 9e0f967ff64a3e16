import { proveFaults } from "../../support/faults.js";
import { faults as ambiguity } from "./ambiguity.faults.js";
import { faults as archive } from "./archive.faults.js";
import { faults as crash } from "./crash.faults.js";
import { faults as exports } from "./export.faults.js";
import { faults as files } from "./files.faults.js";
import { faults as skills } from "./skills.faults.js";

proveFaults("package archives", [...archive, ...ambiguity, ...crash]);
proveFaults("package files", [...files, ...skills]);
proveFaults("package exports", exports);
