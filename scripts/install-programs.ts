// Installs the programs that a checkout needs and this machine lacks. The published package never does.
import { execSync } from "node:child_process";
import { findBrowser, findProgram } from "../targets/browser/find.js";

interface Program {
  debianPackage: string;
  find(): Promise<string | undefined>;
  /** Installs it where apt cannot. */
  command?: string;
}

const APT_INSTALL = "apt-get install -qq --yes --no-install-recommends";

const PROGRAMS: Program[] = [
  {
    debianPackage: "chromium",
    find: () => findBrowser(process.env),
    command: "npx playwright-core install --no-shell chromium",
  },
  // Independent readers and writers of ZIP files, and the example adapter's language.
  ...["python3", "unzip", "zip"].map((name) => ({
    debianPackage: name,
    find: () => findProgram(name, process.env),
  })),
];

async function missing(): Promise<Program[]> {
  const paths = await Promise.all(PROGRAMS.map((program) => program.find()));
  return PROGRAMS.filter((_, index) => !paths[index]);
}

/** A failure does not stop the set-up: what needs the program fails later, and says so. */
function attempt(command: string): void {
  try {
    execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
  } catch {
    console.error(`Set-up: \`${command}\` failed.`);
  }
}

const packages = (await missing()).map(({ debianPackage }) => debianPackage).join(" ");
if (packages && process.getuid?.() === 0 && (await findProgram("apt-get", process.env))) {
  attempt("apt-get update -qq");
  attempt(`${APT_INSTALL} ${packages}`);
  // Optional, and by itself, since older releases lack it: the tests of faulty hosts are quicker on it.
  if (packages.includes("chromium")) attempt(`${APT_INSTALL} chromium-headless-shell`);
}
for (const { debianPackage, command } of await missing()) {
  if (command) attempt(command);
  else console.error(`Set-up: some tests need ${debianPackage}. Please install it.`);
}
