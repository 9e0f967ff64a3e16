import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Vitest guesses a file's duration from its size, but those that prove faults and variants are small and slow. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const slowness = ({ moduleId }: TestSpecification) => Number(/tests\/(faults|variants)\//.test(moduleId));
    return (await super.sort(files)).sort((a, b) => slowness(b) - slowness(a));
  }
}

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // One more than there are cores, since some files mostly wait for a deadline.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowestFirst },
    // Thousands of short runs spend less time collecting garbage with this.
    execArgv: ["--max-semi-space-size=64"],
    // The compiled validators are CommonJS, which only Node itself can load.
    server: { deps: { external: [/\.cjs$/] } },
  },
});
