// How a page calls either engine. This is the only place where their JSON gets its types.

import type { Problem } from "./types";

/** A reply, or what the user can put right. */
export type Outcome<T> = { Ok: T } | { Err: Problem };

/** By the name of each of an engine's calls, its request and its reply. */
type Signatures<Calls> = Record<keyof Calls, { request: unknown; reply: unknown }>;

interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  respond(name: string, request: string, files: Uint8Array): string;
}

/** What every engine's worker offers. */
export interface Responder {
  start(module: WebAssembly.Module): Promise<void>;
  respond(name: string, request: string, files: Blob[]): Promise<string>;
}

/** The worker's side. */
export function responder(wasm: Bindings): Responder {
  return {
    async start(module) {
      await wasm.default({ module_or_path: module });
    },
    async respond(name, request, files) {
      // A call without files waits for nothing, so such calls are answered in order.
      const bytes = files.length > 0 ? await new Blob(files).arrayBuffer() : new ArrayBuffer(0);
      return wasm.respond(name, request, new Uint8Array(bytes));
    },
  };
}

/** The page's side. */
export async function call<Calls extends Signatures<Calls>, Name extends keyof Calls & string>(
  engine: Pick<Responder, "respond">,
  name: Name,
  request: Calls[Name]["request"],
  files: Blob[],
): Promise<Outcome<Calls[Name]["reply"]>> {
  return JSON.parse(await engine.respond(name, JSON.stringify(request), files));
}
