// Whole games, entered by taps alone.

import type { Notepad } from "./support/notepad";
import { deduce } from "./support/program";
import { expect, test } from "./support/site";
import { CLASSIC, Table } from "./support/table";

const NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"];
const MOST_TAPS = 6;
const MOST_TURNS = 120;
const TURNS_BETWEEN_CHECKS = 8;

async function expectTheProgramsMarks(notepad: Notepad, table: Table): Promise<void> {
  const deduced = deduce(await notepad.exported());
  const places = [...table.players, "case"];
  const cells = await notepad.cells();
  expect(cells).toHaveLength(CLASSIC.flat().length * places.length);
  for (const { card, column, state, text } of cells) {
    const place = places[column] ?? "";
    const expected = deduced.cards[card]?.[place];
    expect(state, `${card} and ${place}`).toBe(expected?.state);
    const label = CLASSIC.flat().find((it) => it.toLowerCase().startsWith(card)) ?? "";
    expect(state).not.toBe(table.holderOf(label) === place ? "no" : "yes");
    if (state !== "open") continue;
    const percent = Number(text.replace(/[<>]/, ""));
    expect(Math.abs(percent - 100 * (expected?.p ?? Number.NaN))).toBeLessThanOrEqual(1);
  }
}

for (const players of [3, 4, 6]) {
  test(`a game of ${players} has the program's marks, at six taps a turn`, async ({
    notepad,
    page,
  }) => {
    test.slow();
    const table = new Table(NAMES.slice(0, players), 2026 + players);
    await notepad.start(table);
    const solved = page.locator('tr[data-in-case="yes"]');
    for (let turn = 1; (await solved.count()) < CLASSIC.length; turn++) {
      expect(turn).toBeLessThan(MOST_TURNS);
      notepad.taps = 0;
      await notepad.enter(table.nextTurn());
      expect(notepad.taps).toBeLessThanOrEqual(MOST_TAPS);
      await expect(notepad.history).toHaveCount(turn + 1);
      if (turn % TURNS_BETWEEN_CHECKS === 0) await expectTheProgramsMarks(notepad, table);
    }
    await expectTheProgramsMarks(notepad, table);

    await notepad.tap("Advice");
    await expect(page.locator(".verdict")).toContainText(table.caseFile.join(", "));
    await notepad.tap("Enter this accusation");
    await notepad.choose("right");
    await expect(page.getByRole("heading", { name: "Ann won" })).toBeVisible();
    await notepad.tap("Review");
    await expect(notepad.dialog).toContainText("certain");
    await notepad.tap("Close", "Rematch", "Start");
    await expect(notepad.prompt).toContainText("Card 1 of");
    await page.goto(notepad.home);
    await expect(page.getByRole("link", { name: table.players.join(", ") })).toHaveCount(2);
  });
}

test("a practice game is played to its end by following the advice", async ({ notepad, page }) => {
  test.slow();
  await page.goto(notepad.home);
  await page.getByRole("link", { name: "Practise" }).click();
  await notepad.tap("Deal", "Advice");
  const [rematch, theirTurn] = [notepad.button("Rematch"), notepad.button("Play their turn")];
  const advised = page.locator(".verdict button, .tips button").first();
  for (let entries = 1; entries < MOST_TURNS; entries++) {
    await expect(notepad.history).toHaveCount(entries);
    await notepad.settle();
    if (await rematch.isVisible()) break;
    await ((await theirTurn.isVisible()) ? theirTurn : advised).click();
    await expect(notepad.prompt.or(notepad.history.nth(entries))).toBeAttached();
    if (await notepad.prompt.isVisible()) await notepad.tap("Record");
  }
  await expect(page.getByText(/^The case file held/).first()).toBeVisible();
});
