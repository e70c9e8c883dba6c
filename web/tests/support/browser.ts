// The browser and the screens that the tests and the tools use.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { BrowserContextOptions, LaunchOptions } from "@playwright/test";

const candidates = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));

/** The Chromium on PATH, or else Playwright's own. */
export const CHROMIUM: LaunchOptions = { executablePath: candidates.find(existsSync) };

export const PHONE = {
  viewport: { width: 360, height: 640 },
  hasTouch: true,
  isMobile: true,
} satisfies BrowserContextOptions;

export const DESKTOP = {
  viewport: { width: 1280, height: 800 },
  hasTouch: false,
  isMobile: false,
} satisfies BrowserContextOptions;
