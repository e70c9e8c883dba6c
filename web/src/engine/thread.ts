// A worker with an engine in it, which is replaced when it crashes or is stopped.

import { wrap } from "comlink";

/** What every engine's worker offers. */
interface Startable {
  start(module: WebAssembly.Module): Promise<void>;
}

/** A WebAssembly module, and the script that runs it. */
export class Program {
  private compiled: Promise<WebAssembly.Module> | undefined;

  constructor(
    readonly moduleUrl: string,
    readonly spawn: () => Worker,
  ) {}

  /** It is compiled once for all workers. A download that failed is tried again. */
  module(): Promise<WebAssembly.Module> {
    this.compiled ??= this.compile().catch((error: unknown) => {
      this.compiled = undefined;
      throw error;
    });
    return this.compiled;
  }

  /** Not `compileStreaming`, which needs a host that sends the right content type. */
  private async compile(): Promise<WebAssembly.Module> {
    const response = await fetch(this.moduleUrl);
    return WebAssembly.compile(await response.arrayBuffer());
  }
}

interface Running<Engine> {
  worker: Worker;
  engine: Promise<Engine>;
  /** Fails each call that is under way. */
  calls: Set<(error: Error) => void>;
}

export class Thread<Engine extends Startable> {
  private running: Running<Engine> | undefined;

  constructor(
    private readonly name: string,
    private readonly program: Program,
  ) {}

  /** Fails if the worker crashes, is stopped, or is silent for `patience` milliseconds. */
  call<T>(work: (engine: Engine) => Promise<T>, patience?: number): Promise<T> {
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

  private start(): Running<Engine> {
    if (this.running) return this.running;
    const worker = this.program.spawn();
    const remote = wrap(worker) as unknown as Engine;
    const engine = this.program.module().then(async (module) => {
      await remote.start(module);
      return remote;
    });
    const running: Running<Engine> = { worker, engine, calls: new Set() };
    worker.addEventListener("error", (event) => this.end(running, event.message));
    this.running = running;
    return running;
  }

  private end(running: Running<Engine>, cause?: unknown): void {
    if (this.running === running) this.running = undefined;
    running.worker.terminate();
    for (const fail of running.calls) fail(new Error(`the ${this.name} worker ended`, { cause }));
  }
}
