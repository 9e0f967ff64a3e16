import { bundle } from "./build/bundle.js";
import { compileDialects } from "./build/compile-dialects.js";
import { compileSchemas } from "./build/compile-schemas.js";

await compileSchemas();
compileDialects();
await bundle();
