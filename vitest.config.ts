import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves a core idle, though these tests mostly wait on sockets.
    maxWorkers: "100%",
    // The compiled validators are CommonJS, which only Node itself can load.
    server: { deps: { external: [/\.cjs$/] } },
  },
});
