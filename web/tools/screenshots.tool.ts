// Pictures of every screen, in test-results/screens.

import { DESKTOP, PHONE } from "../tests/support/browser";
import { tourCourse } from "../tests/support/course";
import { test } from "../tests/support/site";
import { tour } from "../tests/support/tour";

const LOOKS = {
  phone: { ...PHONE, deviceScaleFactor: 2 },
  dark: { ...PHONE, colorScheme: "dark" },
  tablet: { ...PHONE, viewport: { width: 820, height: 1100 } },
  desktop: DESKTOP,
} as const;

for (const [name, look] of Object.entries(LOOKS)) {
  test.describe(name, () => {
    test.use(look);
    test("the course's screenshots", async ({ course, page }) => {
      await tourCourse(course, async (screen) => {
        await page.screenshot({
          path: `test-results/screens/${name}-course-${screen}.png`,
          fullPage: true,
        });
      });
    });
    test("screenshots", async ({ notepad, page }) => {
      await tour(notepad, async (screen) => {
        await page.screenshot({ path: `test-results/screens/${name}-${screen}.png` });
      });
    });
  });
}
