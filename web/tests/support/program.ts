// The programs, which `web/run test` builds into the folder that PROGRAMS names.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

export interface Deduced {
  deals: string;
  cards: Record<string, Record<string, { state: string; p: number }>>;
}

export function run(program: "clue" | "dimacs" | "logic", command: string[], input = ""): string {
  const folder = process.env.PROGRAMS;
  if (!folder) throw new Error("PROGRAMS does not name the programs' folder; use web/run test");
  return execFileSync(join(folder, program), command, { input, encoding: "utf8", stdio: "pipe" });
}

export function clue(command: string[], game = ""): string {
  return run("clue", command, game);
}

export function deduce(game: string): Deduced {
  return JSON.parse(clue(["notepad", "-", "--json"], game));
}

/** A typed game as a saved one. */
export function saved(typed: string): string {
  return clue(["export", "-", "--json"], typed);
}
