// The tools use the tests' fixtures. Run one with `npx playwright test -c tools NAME`.

import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: "*.tool.ts",
  outputDir: "../test-results",
  workers: 1,
});
