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

test("a link gives away no secret, unless it is asked to carry the whole game", async ({
  notepad,
  page,
  browser,
}) => {
  const opened = async () => {
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    const friend = new Notepad(await browser.newPage(), notepad.home);
    await friend.page.goto(link);
    const game = JSON.parse(await friend.exported());
    await friend.page.close();
    return game;
  };
  await notepad.open(`${OPENING}Ann: White, Knife, Lounge; Cy shows Knife\nnote Bo: bluffs`);
  const whole = JSON.parse(await notepad.exported());
  await notepad.tap("Menu", "Share a link");
  const seenByAll = await opened();
  expect(seenByAll.me).toBeNull();
  expect(seenByAll.events.at(-1).showed).toEqual([{ player: "Cy" }]);
  expect(JSON.stringify(seenByAll)).not.toMatch(/"hand"|"card"|bluffs/);
  await notepad.tap(/All that I know/);
  await expect(notepad.dialog).toContainText("shows your hand");
  expect(await opened()).toEqual(whole);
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

test("a deleted game can be brought back", async ({ notepad, page }) => {
  await notepad.open(OPENING);
  const address = page.url();
  await notepad.tap("Menu", "Your games", /^Download or delete/, "Delete it", "Bring it back");
  await expect(page.locator(".games li")).toHaveCount(1);
  await page.goto(address);
  expect(JSON.parse(await notepad.exported())).toEqual(JSON.parse(saved(OPENING)));
});

test("advice leaves out the room of my last suggestion", async ({ notepad, page }) => {
  await notepad.open(`${OPENING}Ann: White, Knife, Lounge; Cy shows Knife`);
  await notepad.tap("Advice");
  await expect(page.locator(".advice-pane")).toContainText("You must leave the Lounge");
  await expect(page.locator(".tips li")).toHaveCount(5);
  await expect(page.locator(".tips")).not.toContainText("Lounge");
});
