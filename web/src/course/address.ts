// Keeping a page's work in its address, or in the browser's storage.

import { useEffect, useState } from "preact/hooks";
import { type CoursePage, href, rename } from "../route";

/** Safari refuses to change the address more than a few times a second. */
const ADDRESS_DELAY_MS = 350;

export interface Addressed {
  query: URLSearchParams;
}

export function linkTo(page: CoursePage, values: Record<string, string>): string {
  return href({ screen: "course", page, query: new URLSearchParams(values).toString() });
}

/** Makes the address reopen `page` with these values. */
export function useAddress(page: CoursePage, values: Record<string, string>): void {
  const query = new URLSearchParams(values).toString();
  useEffect(() => {
    const opened = location.hash;
    const timer = window.setTimeout(() => {
      // The user may have left for another address meanwhile.
      if (location.hash === opened) rename({ screen: "course", page, query });
    }, ADDRESS_DELAY_MS);
    return () => window.clearTimeout(timer);
  }, [page, query]);
}

/** Before work is replaced, lets the browser's Back button return to it. */
export function keepInHistory(): void {
  history.pushState(null, "", location.href);
}

function stored<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** State that survives a reload, and that tabs share. The last item says if storing it failed. */
export function useStored<T>(key: string, initial: T): [T, (value: T) => void, boolean] {
  const [value, setValue] = useState<T>(() => stored<T>(key) ?? initial);
  const [isUnsaved, setUnsaved] = useState(false);
  useEffect(() => {
    const follow = (event: StorageEvent) => {
      if (event.key === key) setValue((current) => stored<T>(key) ?? current);
    };
    window.addEventListener("storage", follow);
    return () => window.removeEventListener("storage", follow);
  }, [key]);
  const store = (next: T) => {
    setValue(next);
    try {
      localStorage.setItem(key, JSON.stringify(next));
      setUnsaved(false);
    } catch {
      setUnsaved(true);
    }
  };
  return [value, store, isUnsaved];
}

export function randomSeed(): number {
  const SEEDS = 1_000_000;
  return Math.floor(Math.random() * SEEDS);
}
