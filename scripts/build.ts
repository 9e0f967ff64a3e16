import { bundle } from "./build/bundle.js";
import { compileSchemas } from "./build/compile-schemas.js";

await compileSchemas();
await bundle();
