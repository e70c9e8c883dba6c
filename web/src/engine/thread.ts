// A worker with the engine in it, which is replaced when it crashes or is stopped.

import { type Remote, wrap } from "comlink";
import moduleUrl from "../../generated/casefile_web_bg.wasm?url";
import type { Api } from "./worker";

export type Engine = Remote<Api>;
export type Call<T> = (engine: Engine) => Promise<T>;

let compiled: Promise<WebAssembly.Module> | undefined;

/** Not `compileStreaming`, which needs a host that sends the right content type. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(moduleUrl);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** The engine is compiled once for all workers. A download that failed is tried again. */
function compiledEngine(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

interface Running {
  worker: Worker;
  engine: Promise<Engine>;
  /** Fails each call that is under way. */
  calls: Set<(error: Error) => void>;
}

export class Thread {
  private running: Running | undefined;

  constructor(private readonly name: string) {}

  /** Fails if the worker crashes, is stopped, or is silent for `patience` milliseconds. */
  call<T>(work: Call<T>, patience?: number): Promise<T> {
    const running = this.start();
    return new Promise<T>((resolve, reject) => {
      let watchdog: number | undefined;
      running.calls.add(reject);
      running.engine
        .then((engine) => {
          if (patience) watchdog = window.setTimeout(() => this.end(running), patience);
          return work(engine);
        })
        // A panic leaves WebAssembly's memory in no known state, so the worker cannot go on.
        .then(resolve, (cause: unknown) => this.end(running, cause))
        .finally(() => {
          window.clearTimeout(watchdog);
          running.calls.delete(reject);
        });
    });
  }

  /** Starts the worker before it is needed. */
  warmUp(): void {
    // A failure comes back with the first real call.
    this.call(async () => {}).catch(() => {});
  }

  stop(): void {
    if (this.running) this.end(this.running);
  }

  private start(): Running {
    if (this.running) return this.running;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const remote = wrap<Api>(worker);
    const engine = compiledEngine().then(async (module) => {
      await remote.start(module);
      return remote;
    });
    const running: Running = { worker, engine, calls: new Set() };
    worker.addEventListener("error", (event) => this.end(running, event.message));
    this.running = running;
    return running;
  }

  private end(running: Running, cause?: unknown): void {
    if (this.running === running) this.running = undefined;
    running.worker.terminate();
    for (const fail of running.calls) fail(new Error(`the ${this.name} worker ended`, { cause }));
  }
}
