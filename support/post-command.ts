// Without double quotes, so that sh and cmd.exe read it alike. `node -e` has Node's modules in scope.
const POST_STDIN =
  "process.stdin.pipe(http.request(process.argv[1],{method:'POST'},r=>{process.exitCode=+(r.statusCode>299);r.pipe(process.stdout)}))";

/** A command line that posts its stdin to an http URL, prints the reply, and fails on an error status. */
export function postCommand(url: string): string {
  return `"${process.execPath}" -e "${POST_STDIN}" "${url}"`;
}
