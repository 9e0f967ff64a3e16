import { bundle } from "./build/bundle.js";
import { compileDialects } from "./build/compile-dialects.js";
import { compileSchemas } from "./build/compile-schemas.js";
import { writeEditorSchema } from "./build/editor-schema.js";

await compileSchemas();
compileDialects();
await bundle();
await writeEditorSchema();
