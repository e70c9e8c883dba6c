import { defineConfig } from "@playwright/test";
import { CHROMIUM, PHONE } from "./tests/support/browser";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: { ...PHONE, actionTimeout: 15_000, launchOptions: CHROMIUM },
});
