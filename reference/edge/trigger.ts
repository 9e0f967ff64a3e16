// The reference's `--trigger`: posts the event on stdin to the URL in its argument. A run starts it many
// times, so it is a bundle of its own that loads nothing else.
import { request } from "node:http";

const headers = { authorization: `Bearer ${process.env.ALLTERNIT_RUNTIME_TOKEN}` };
const sent = request(process.argv[2] ?? "", { method: "POST", headers, agent: false }, (response) => {
  process.exitCode = response.statusCode === 202 ? 0 : 1;
  response.pipe(process.exitCode ? process.stderr : process.stdout);
});
sent.on("error", (error) => {
  console.error(error.message);
  process.exit(1);
});
process.stdin.pipe(sent);
