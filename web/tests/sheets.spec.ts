// From the teacher's sheet to the class's marks.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./support/program";
import { expect, test } from "./support/site";

test("a student's work survives a reload, and logic grade gives the same score", async ({
  course,
  page,
}) => {
  await course.open("teach");
  await course.tap("Share");
  const sheet = await course.download("Download");
  await page.goto(await page.getByLabel("The students' link").inputValue());

  await page.getByLabel("Your name").fill("Ada");
  await course.region("Question 1").getByLabel("Your answer").fill("~(K & L)");
  await course.tap("Row 1: ?", "Row 2: ?", "Row 2: T", "Row 3: ?", "Row 4: ?");
  await course.region("Question 3").getByLabel("Your answer").fill("yes");
  await course.line(2, "formula").click();
  await page.keyboard.type("K\n&E 1\nL\n&E 1\nL & K\n&I 2,3");
  await page.reload();
  await course.tap("Check");
  await expect(page.getByText("Score: 4 of 5")).toBeVisible();
  await expect(course.region("Question 3")).toContainText("the conclusion is false");

  const answers = await course.download("Download your answers");
  const grades = JSON.parse(run("logic", ["grade", sheet.path, answers.path, "--json"]));
  expect(grades.students[0].score).toBe(4);
});

test("the teacher can withhold feedback and hints", async ({ course, page }) => {
  await course.open("teach");
  await course.tap("Share");
  const link = page.getByLabel("The students' link");
  for (const setting of [/Show feedback/, /Give hints/]) {
    await expect(link).toHaveValue(/sheet=/);
    const before = await link.inputValue();
    await course.tap(setting);
    await expect(link).not.toHaveValue(before);
  }
  await page.goto(await link.inputValue());
  await expect(course.button("Download your answers")).toBeVisible();
  await expect(page.getByRole("button", { name: /^(Check|Hint)$/ })).toHaveCount(0);
});

test("a sheet is generated and printed alone, and a faulty one is refused", async ({
  course,
  page,
}) => {
  await course.open("teach");
  await page.getByText("Generate a sheet").click();
  await course.tap("knights", "Generate");
  await expect(page.locator(".question")).toHaveCount(6);
  const text = page.getByRole("textbox", { name: "The sheet" });
  expect(
    JSON.parse(run("logic", ["exercises", "--from", "-", "--json"], await text.inputValue()))
      .questions,
  ).toHaveLength(6);
  await page.emulateMedia({ media: "print" });
  await expect(text).toBeHidden();
  await expect(page.getByLabel("Preview")).toBeVisible();
  await page.emulateMedia({ media: "screen" });
  await text.fill("1. Prove: A | B |- A");
  await expect(page.getByRole("alert")).toContainText("not valid");
  await course.tap("Previous sheet");
  await expect(page.getByLabel("Preview")).toContainText("A first sheet");
});

test("a class's files give the program's CSV, with the teacher's rulings", async ({
  course,
  page,
}) => {
  const files = {
    "Ada.txt": "Q1. L -> ~K\nQ2. TFTT",
    "Ben.txt": "Q3. no, or maybe yes",
    "Cy.docx": "PK\u0003\u0004\0",
  };
  await course.open("teach");
  const sheet = await course.download("Download");
  await course.tap("Mark");
  const { "Ada.txt": late, ...early } = files;
  await course.choose(/^Drop the class/, early);
  await expect(course.region("Ben, question 3")).toContainText("or maybe yes");
  await course.tap("Right");
  await expect(page.getByText("Ben: 1 of 5")).toBeVisible();

  await course.choose(/^Drop the class/, { "Ada.txt": late });
  await expect(page.getByText("Ada: 2 of 5")).toBeVisible();

  const folder = test.info().outputPath("class");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const expected = run(
    "logic",
    ["grade", sheet.path, folder, "--csv", "--rulings", "-"],
    "Ben, Q3: right",
  );
  expect((await course.download("Download the CSV")).text).toBe(expected);
});

test("a class and its rulings survive a reload, but wait if the sheet changes", async ({
  course,
  page,
}) => {
  const ruled = page.getByText("Ben: 1 of 5");
  const reopen = async () => {
    await page.reload();
    await course.tap("Mark");
  };
  await course.open("teach");
  await course.tap("Mark");
  // The teacher's own copy may be gone by the next visit.
  const file = test.info().outputPath("Ben.txt");
  writeFileSync(file, "Q3. no, or maybe yes");
  await page.getByLabel(/^Drop the class/).setInputFiles(file);
  await course.tap("Right");
  await expect(ruled).toBeVisible();
  rmSync(file);
  await reopen();
  await expect(ruled).toBeVisible();

  await course.tap("Write");
  const text = page.getByRole("textbox", { name: "The sheet" });
  await text.fill((await text.inputValue()).replace("A first sheet", "Week one"));
  await course.tap("Mark");
  await expect(page.getByText("The sheet has changed")).toBeVisible();
  await expect(ruled).toBeHidden();
  await course.tap("Keep this class");
  await expect(ruled).toBeVisible();

  await course.tap("Start another class");
  await course.choose(/^Drop the class/, { "Ben.txt": "Q3. yes" });
  await expect(page.getByText("Ben: 0 of 5")).toBeVisible();
  await reopen();
  await expect(page.getByText("Ben: 0 of 5")).toBeVisible();
});

test("a dropped file that cannot be read is named, and the class stays", async ({
  course,
  page,
}) => {
  await course.open("teach");
  await course.tap("Mark");
  await course.choose(/^Drop the class/, { "Ben.txt": "Q3. yes" });
  await expect(page.getByText("Ben: 0 of 5")).toBeVisible();
  await page.evaluate(() => {
    File.prototype.arrayBuffer = () => Promise.reject(new DOMException("", "NotFoundError"));
  });
  await course.choose(/^Drop the class/, { "Week one": "" });
  await expect(page.getByRole("alert")).toContainText("Week one cannot be read");
  await expect(page.getByText("Ben: 0 of 5")).toBeVisible();
});

test("a damaged link says so", async ({ course, page }) => {
  await course.open("sheet", { sheet: "H4sIAAAA" });
  await expect(page.getByRole("alert")).toContainText("damaged");
});
