// Files, links, and text that comes from other people.

import { gzipSync } from "node:zlib";
import { OPENING, SOLVED } from "./support/games";
import { Notepad } from "./support/notepad";
import { clue, saved } from "./support/program";
import { expect, test } from "./support/site";

const OVER_THE_LIMIT = " ".repeat(9 * 1024 * 1024);

function badFiles(): [content: string, message: RegExp][] {
  return [
    [saved(OPENING).slice(0, -20), /line \d+/],
    [JSON.stringify({ ...JSON.parse(saved(OPENING)), version: 99 }), /version 99/],
    [`${OPENING}Bo: Plum, Rope, Kichen; Cy`, /line 5.*did you mean Kitchen/],
    [OPENING + OVER_THE_LIMIT, /limit of 8 MB/],
  ];
}

function linkTo(home: string, content: string): string {
  return `${home}#share=${gzipSync(content).toString("base64url")}`;
}

test("a game opens as Windows saves it, and exports as the program does", async ({ notepad }) => {
  await notepad.open(Buffer.from(`\ufeff${SOLVED.replaceAll("\n", "\r\n")}`, "utf16le"));
  expect(JSON.parse(await notepad.exported())).toEqual(JSON.parse(saved(SOLVED)));
  expect(await notepad.download("Menu", /^Download as DIMACS/)).toBe(clue(["export", "-"], SOLVED));
});

test("a link warns, and carries the game to another browser", async ({
  notepad,
  page,
  browser,
}) => {
  await notepad.open(SOLVED);
  await notepad.tap("Menu", "Share a link");
  await expect(notepad.dialog).toContainText("shows your hand");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const friend = new Notepad(await browser.newPage(), notepad.home);
  await friend.page.goto(link);
  expect(JSON.parse(await friend.exported())).toEqual(JSON.parse(saved(SOLVED)));
  await friend.page.close();
});

test("a bad file or link says what is wrong, and replaces nothing", async ({ notepad, page }) => {
  await notepad.open(OPENING);
  for (const [content, message] of badFiles()) {
    await notepad.offerFile("game.txt", content);
    await expect(page.getByRole("alert")).toHaveText(message);
    await page.goto(linkTo(notepad.home, content));
    await expect(page.getByRole("heading", { name: "A shared game" })).toBeVisible();
    await expect(page.getByRole("alert")).toHaveText(message);
  }
  await page.goto(linkTo(notepad.home, SOLVED).slice(0, -10));
  await expect(page.getByRole("alert")).toContainText("damaged or cut short");
  await page.goto(notepad.home);
  await page.getByRole("link", { name: "Ann, Bo, Cy" }).click();
  expect(JSON.parse(await notepad.exported())).toEqual(JSON.parse(saved(OPENING)));
});

test("names and notes stay text", async ({ notepad, page }) => {
  const names = ["<img src=x onerror=alert(1)>", '"><script>alert(2)</script>', "__proto__"];
  const note = "</p><a href='javascript:alert(3)'>&amp;</a>";
  await page.goto(`${notepad.home}#new`);
  for (const [seat, name] of names.entries())
    await page.getByLabel(`Name of player ${seat + 1}`).fill(name);
  await notepad.tap("Start");
  await notepad.enterHand("Plum", "Rope", "Pipe", "Hall", "Study");
  await notepad.enter({ cards: ["White", "Knife", "Lounge"], shower: "__proto__", shown: "Knife" });
  await notepad.tap("Rope");
  await page.getByRole("textbox", { name: "Note" }).fill(note);
  await notepad.tap("Save", "Clues");
  await expect(page.locator(".notes")).toContainText(note);
  for (const name of names) await expect(notepad.history.first()).toContainText(name);
  await expect(page.locator("#app").locator("img, script, a")).toHaveCount(0);
  await notepad.settle();
  await page.goto(notepad.home);
  await expect(page.locator(".games strong")).toContainText(names.join(", "));
});

test("the content security policy stops an inline script", async ({ site, browser }) => {
  const page = await browser.newPage();
  await page.goto(site.url);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(/Policy/);
  await page.close();
});

test("a game is deleted only after asking", async ({ notepad, page }) => {
  await notepad.open(OPENING);
  const address = page.url();
  await notepad.tap("Menu", "Your games", /^Download or delete/, "Delete it");
  await expect(page.locator(".pitch")).toBeVisible();
  await page.goto(address);
  await expect(page.getByRole("alert")).toContainText("not in this browser");
});
