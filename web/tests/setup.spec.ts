import { OPENING } from "./support/games";
import { clue, saved } from "./support/program";
import { expect, test } from "./support/site";

test.beforeEach(async ({ notepad, page }) => {
  await page.goto(`${notepad.home}#new`);
});

test("a first visitor needs no typing to start a game of four", async ({ notepad }) => {
  await notepad.tap("Start");
  await notepad.enterHand("Plum", "Rope", "Pipe", "Hall", "Study");
  await expect(notepad.history).toHaveCount(1);
});

test("every edition starts", async ({ notepad, page }) => {
  const editions = Object.keys(JSON.parse(clue(["editions", "--json"])));
  const started: string[] = [];
  for (const index of editions.keys()) {
    await page.goto(`${notepad.home}#new`);
    await page.getByLabel("Edition").selectOption({ index });
    await notepad.tap("Start");
    started.push(JSON.parse(await notepad.exported()).edition);
  }
  expect(started.toSorted()).toEqual(editions.toSorted());
});

test("a deck of one's own, with house rules", async ({ notepad, page }) => {
  const deck = ["who: Ada, Ben, Cleo", "how: Axe, Bow, Club", "where: Attic, Barn, Cellar, Dock"];
  await page.getByLabel("Edition").selectOption("Your own deck");
  await page.getByLabel(/^Deck/).fill(deck.join("\n"));
  await notepad.tap("Remove player 4", "Remove player 3");
  await page.getByText("Tokens and house rules").click();
  await page.getByLabel("Who answers").selectOption("everyone who can");
  await page.getByLabel("Face-down pile").fill("2");
  await notepad.tap("Dock", "Start");
  await notepad.enterHand("Ada", "Bow");
  const rules = ["players P1, P2", "me P1", "pile 2", "face up Dock", "everyone answers"];
  const typed = [...deck.map((line) => `category ${line}`), ...rules, "hand Ada, Bow"];
  expect(JSON.parse(await notepad.exported())).toEqual(JSON.parse(saved(typed.join("\n"))));
});

test("a table that cannot be says why", async ({ notepad, page }) => {
  await page.getByLabel("Cards of player 2").fill("9");
  await expect(page.getByRole("alert")).toContainText("18");
  await expect(notepad.button("Start")).toBeDisabled();
});

test("a corrected table keeps the entries", async ({ notepad, page }) => {
  await notepad.open(OPENING);
  await notepad.tap("Menu", "Correct the set-up");
  await page.getByLabel("Name of player 3").fill("Cyrus");
  await notepad.tap("Save");
  await expect(notepad.history.first()).toContainText("Cyrus showed Knife");
});

test("the demo is not stored", async ({ notepad, page }) => {
  await page.goto(`${notepad.home}#demo`);
  await notepad.tap("More", "A turn without a suggestion");
  await expect(page.getByRole("heading", { name: "Bo's turn" })).toBeVisible();
  await notepad.tap("Menu", "Your games");
  await expect(page.locator(".pitch")).toBeVisible();
});
