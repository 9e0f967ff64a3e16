// Usage: npx tsx examples/serve.ts EXAMPLE PORT
import { createServer } from "node:http";
import { pageOf } from "./page.js";

const [example = "app-bridge-host", port = "8090"] = process.argv.slice(2);
const page = await pageOf(example);
createServer((_request, response) => {
  response
    .writeHead(200, { "content-type": "text/html; charset=utf-8", "access-control-allow-origin": "*" })
    .end(page);
}).listen(Number(port), "127.0.0.1", () => console.log(`http://127.0.0.1:${port}/`));
