// Draws the icons that an installed app needs from public/icon.svg.

import { readFileSync } from "node:fs";
import { test } from "@playwright/test";

const SIZES = [192, 512];

test("icons", async ({ page }) => {
  await page.setContent(`<meta name="viewport" content="width=device-width">
    <body style="display: grid; margin: 0">${readFileSync("public/icon.svg", "utf8")}`);
  for (const size of SIZES) {
    await page.setViewportSize({ width: size, height: size });
    await page.screenshot({ path: `public/icon-${size}.png` });
  }
});
