// Asking the course's engine. Every call runs in a worker, which can be stopped.

import type { Remote } from "comlink";
import { useEffect, useMemo, useState } from "preact/hooks";
import moduleUrl from "../../../generated/casefile_course_web_bg.wasm?url";
import { call, type Outcome } from "../../engine/protocol";
import { Program, Thread } from "../../engine/thread";
import { MOST_TEXT_BYTES, overLimit } from "../../storage/sizes";
import type { Calls, Problem } from "./types";
import type { Api } from "./worker";

/** A request waits this long for the typing to pause. */
const TYPING_PAUSE_MS = 60;
/** No call on the shared worker takes nearly this long. */
const PATIENCE_MS = 15_000;

type Name = keyof Calls;
export type CourseThread = Thread<Remote<Api>>;

const program = new Program(
  moduleUrl,
  () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
);

/** For quick calls, of which a page may make many at once. */
const shared: CourseThread = new Thread("course", program);

export function problem(message: string): { Err: Problem } {
  return { Err: { message, place: null, readings: [] } };
}

export const FAILED = problem("The engine could not be loaded, or ran out of memory. Try again.");
export const STOPPED = problem("Stopped.");

/** On a first visit the engine arrives before the service worker is there to keep it. */
export function keepForOffline(): void {
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    fetch(moduleUrl).catch(() => {});
  });
}

export async function ask<N extends Name>(
  name: N,
  request: Calls[N]["request"],
  thread = shared,
  files: Blob[] = [],
): Promise<Outcome<Calls[N]["reply"]>> {
  const patience = thread === shared ? PATIENCE_MS : undefined;
  return thread
    .call((engine) => call<Calls, N>(engine, name, request, files), patience)
    .catch(() => FAILED);
}

export async function readText(file: File): Promise<Outcome<string>> {
  if (file.size > MOST_TEXT_BYTES) return problem(overLimit(file.name, MOST_TEXT_BYTES));
  return ask("decode", file.name, shared, [file]);
}

/** A worker for as long as the component is there. It starts at its first call. */
export function useThread(): CourseThread {
  const thread = useMemo((): CourseThread => new Thread("course", program), []);
  useEffect(() => () => thread.stop(), [thread]);
  return thread;
}

export interface Reply<T> {
  /** The latest outcome, which is kept while the next is worked out. */
  value: T | undefined;
  problem: Problem | undefined;
  isPending: boolean;
  stop: () => void;
}

interface Options {
  /** Use the shared worker. */
  isQuick?: boolean;
  files?: Blob[];
}

/** The reply to `request`, which is asked again whenever it changes. There is none without one. */
export function useReply<N extends Name>(
  name: N,
  request: Calls[N]["request"] | undefined,
  { isQuick = false, files }: Options = {},
): Reply<Calls[N]["reply"]> {
  const own = useThread();
  const json = JSON.stringify(request);
  const [latest, setLatest] = useState<{ to: string; outcome: Outcome<Calls[N]["reply"]> }>();
  const [isStopped, setStopped] = useState(false);
  useEffect(() => setStopped(false), [json]);
  useEffect(() => {
    if (json === undefined || isStopped) return;
    let stage: "waiting" | "running" | "over" = "waiting";
    const timer = window.setTimeout(async () => {
      stage = "running";
      const outcome = await ask(name, JSON.parse(json), isQuick ? shared : own, files);
      if (stage === "running") setLatest({ to: json, outcome });
      stage = "over";
    }, TYPING_PAUSE_MS);
    return () => {
      window.clearTimeout(timer);
      if (stage === "running" && !isQuick) own.stop();
      stage = "over";
    };
  }, [name, json, isQuick, files, own, isStopped]);

  const outcome = isStopped ? STOPPED : json === undefined ? undefined : latest?.outcome;
  return {
    value: outcome && "Ok" in outcome ? outcome.Ok : undefined,
    problem: outcome && "Err" in outcome ? outcome.Err : undefined,
    isPending: json !== undefined && !isStopped && latest?.to !== json,
    stop: () => setStopped(true),
  };
}
