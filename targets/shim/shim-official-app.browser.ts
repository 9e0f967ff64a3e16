// The script of a View that is built on the official SDK.
import { App } from "@modelcontextprotocol/ext-apps";

Object.assign(window, {
  app: new App({ name: "official-app", version: "1.0.0" }, {}, { autoResize: false }),
});
