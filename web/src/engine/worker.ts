// The engine, as every worker offers it. This is the only place where its JSON gets its types.

import { expose } from "comlink";
import * as wasm from "../../generated/casefile_web";
import type { Field, Message, SavedGame, TableForm, TableView, Update } from "./types";

/** A value, or the message that says why there is none. */
export type Outcome<T> = { Ok: T } | { Err: string };

const json = JSON.stringify;
let notepad: wasm.Notepad | undefined;

function openNotepad(): wasm.Notepad {
  if (!notepad) throw new Error("no game is open");
  return notepad;
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await wasm.default({ module_or_path: module });
  },

  decode: (name: string, bytes: Uint8Array): Outcome<string> =>
    JSON.parse(wasm.decode(name, bytes)),
  readGame: (name: string, text: string): Outcome<SavedGame> =>
    JSON.parse(wasm.read_game(name, text)),
  toDimacs: (saved: string): string => wasm.to_dimacs(saved),

  blankForm: (forPractice: boolean): TableForm => JSON.parse(wasm.blank_form(forPractice)),
  viewTable: (form: TableForm): TableView => JSON.parse(wasm.view_table(json(form))),
  choose: (form: TableForm, field: Field, position: number): TableForm =>
    JSON.parse(wasm.choose(json(form), json(field), position)),
  startGame: (form: TableForm, seed: number): Outcome<SavedGame> =>
    JSON.parse(wasm.start_game(json(form), seed)),

  /** Without a saved game, it opens the demo. */
  open(saved: string | undefined): Update {
    const opened = new wasm.Notepad(saved);
    notepad?.free();
    notepad = opened;
    return JSON.parse(opened.update());
  },
  send(message: Message): Update {
    openNotepad().send(json(message));
    return JSON.parse(openNotepad().update());
  },
  game: (): SavedGame => JSON.parse(openNotepad().game()),
  publicGame: (): SavedGame => JSON.parse(openNotepad().public_game()),
  tableForm: (): Outcome<TableForm> => JSON.parse(openNotepad().table_form()),
  rematchForm: (): TableForm => JSON.parse(openNotepad().rematch_form()),
  checkTable: (form: TableForm): Outcome<null> => JSON.parse(openNotepad().check_table(json(form))),

  runJob(job: string, onReport: (report: string) => void): void {
    wasm.run_job(job, { post: (report) => onReport(report) });
  },
};

export type Api = typeof api;
expose(api);
