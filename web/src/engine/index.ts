// The worker that holds the session and answers quick questions. It never reasons about cards.

import { type Call, notepadThread } from "./notepad";
import type { Outcome } from "./worker";

/** No quick call takes nearly this long, so a worker that is silent for longer has died. */
const PATIENCE_MS = 6_000;

const desk = notepadThread("session");

export function ask<T>(call: Call<T>): Promise<T> {
  return desk.call(call, PATIENCE_MS);
}

export function warmUp(): void {
  desk.warmUp();
}

/** Something that the user can put right. Its message says what. */
export class Refusal extends Error {}

/** The value that the engine gives. If it gives a message instead, that is thrown as a refusal. */
export async function demand<T>(call: Call<Outcome<T>>): Promise<T> {
  const outcome = await ask(call);
  if ("Err" in outcome) throw new Refusal(outcome.Err);
  return outcome.Ok;
}

/** What to tell the user of a failure. */
export function explain(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  console.warn(error);
  return "Something went wrong, and nothing was changed. Try again, or reload the page.";
}
