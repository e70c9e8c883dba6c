// The clue program, which `web/run test` builds and names in CLUE.

import { execFileSync } from "node:child_process";

export interface Deduced {
  deals: string;
  cards: Record<string, Record<string, { state: string; p: number }>>;
}

export function clue(command: string[], game = ""): string {
  const program = process.env.CLUE;
  if (!program) throw new Error("CLUE does not name the clue program; use web/run test");
  return execFileSync(program, command, { input: game, encoding: "utf8" });
}

export function deduce(game: string): Deduced {
  return JSON.parse(clue(["notepad", "-", "--json"], game));
}

/** A typed game as a saved one. */
export function saved(typed: string): string {
  return clue(["export", "-", "--json"], typed);
}
