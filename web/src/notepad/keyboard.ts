// With a keyboard, entries are typed as in the terminal.

import { useLayoutEffect } from "preact/hooks";
import type { Action } from "../engine/types";
import type { Act } from "./hooks";

function whileEntering(event: KeyboardEvent): Action | undefined {
  // Enter and Space belong to a button that has the focus.
  const isOnButton = event.target instanceof HTMLButtonElement;
  if (isOnButton && [" ", "Enter"].includes(event.key)) return undefined;
  if (event.key === "Enter") return { edit: "confirm" };
  if (event.key === "Backspace") return { edit: "backspace" };
  const isLetter = Array.from(event.key).length === 1;
  return isLetter ? { edit: { type: event.key } } : undefined;
}

function actionFor(event: KeyboardEvent, isEntering: boolean): Action | undefined {
  if (document.querySelector("dialog[open]") || event.target instanceof HTMLSelectElement) {
    return undefined;
  }
  if (event.ctrlKey || event.metaKey) {
    if (event.key.toLowerCase() !== "z") return undefined;
    return event.shiftKey ? "redo" : "undo";
  }
  if (event.key === "Escape") return "close";
  return isEntering ? whileEntering(event) : undefined;
}

export function useKeyboard(isEntering: boolean, act: Act): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const action = actionFor(event, isEntering);
      if (!action) return;
      event.preventDefault();
      act(action);
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [isEntering, act]);
}
