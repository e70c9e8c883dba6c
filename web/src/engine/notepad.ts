// The notepad's engine.

import type { Remote } from "comlink";
import moduleUrl from "../../generated/casefile_web_bg.wasm?url";
import { Program, Thread } from "./thread";
import type { Api } from "./worker";

export type Engine = Remote<Api>;

const program = new Program(
  moduleUrl,
  () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
);

export function notepadThread(name: string): Thread<Engine> {
  return new Thread(name, program);
}
