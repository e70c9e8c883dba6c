// Runs jobs, with a worker for each lane, so that slow advice never holds up the marks.

import { proxy } from "comlink";
import { type Engine, notepadThread } from "./notepad";
import type { Thread } from "./thread";
import type { Lane, Order } from "./types";

/** A stale job gets this long to end by itself, which is cheaper than starting a new worker. */
const GRACE_MS = 100;

interface Assignment {
  order: Order;
  onReport: (report: string) => void;
}

class LaneRunner {
  private readonly thread: Thread<Engine>;
  private isBusy = false;
  /** Only the newest job of a lane is worth running. */
  private waiting: Assignment | undefined;
  private deadline: number | undefined;

  constructor(lane: Lane) {
    this.thread = notepadThread(lane);
    this.thread.warmUp();
  }

  assign(assignment: Assignment): void {
    this.waiting = assignment;
    if (this.isBusy) this.deadline ??= window.setTimeout(() => this.thread.stop(), GRACE_MS);
    else void this.work();
  }

  stop(): void {
    this.waiting = undefined;
    this.thread.stop();
  }

  private async work(): Promise<void> {
    this.isBusy = true;
    while (this.waiting) {
      const { order, onReport } = this.waiting;
      this.waiting = undefined;
      try {
        await this.thread.call((engine) => engine.runJob(order.job, proxy(onReport)));
      } catch {
        // The session drops this report if the job was stale.
        onReport(order.if_crashed);
      }
      window.clearTimeout(this.deadline);
      this.deadline = undefined;
    }
    this.isBusy = false;
  }
}

export class Lanes {
  private readonly runners: Record<Lane, LaneRunner> = {
    marks: new LaneRunner("marks"),
    advice: new LaneRunner("advice"),
    question: new LaneRunner("question"),
  };

  run(order: Order, onReport: (report: string) => void): void {
    this.runners[order.lane].assign({ order, onReport });
  }

  stop(): void {
    for (const runner of Object.values(this.runners)) runner.stop();
  }
}
