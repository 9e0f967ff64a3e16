import type { Case } from "../case.js";
import { ambiguousNameCases } from "./ambiguous-names.js";
import { ambiguousStructureCases } from "./ambiguous-structure.js";
import { damageCases } from "./damage.js";
import { formCases } from "./forms.js";
import { headerCases } from "./headers.js";
import { jsonCases } from "./json.js";
import { layoutCases } from "./layout.js";
import { limitCases } from "./limits.js";
import { manifestCases } from "./manifest.js";
import { pathCases } from "./paths.js";
import { serverCases } from "./server.js";
import { skillCases } from "./skills.js";

/** The named cases. They are recipes: listing them builds no ZIP. */
export const CORPUS: Case[] = [
  ...layoutCases,
  ...jsonCases,
  ...manifestCases,
  ...serverCases,
  ...headerCases,
  ...skillCases,
  ...limitCases,
  ...pathCases,
  ...damageCases,
  ...ambiguousNameCases,
  ...ambiguousStructureCases,
  ...formCases,
];
