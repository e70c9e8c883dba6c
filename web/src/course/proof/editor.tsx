// The Fitch editor, for the proofs page and for a sheet.

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Checked, Row } from "../engine/types";
import { Button, VERBATIM } from "../parts/controls";
import { Worded } from "../parts/status";
import { Keys, SIGNS, typeInto } from "../parts/symbols";
import { BLANK, indented, inserted, removed, withReason } from "./rows";
import { ScopeLines } from "./scope-lines";

type Column = "formula" | "reason";

interface Cursor {
  index: number;
  column: Column;
}

interface EditorProps {
  rows: Row[];
  onChange: (rows: Row[]) => void;
  checked: Checked | undefined;
  showsFaults: boolean;
}

export function Editor({ rows, onChange, checked, showsFaults }: EditorProps) {
  const id = useId();
  const [cursor, setCursor] = useState<Cursor>();
  const index = Math.min(cursor?.index ?? rows.length, rows.length - 1);
  const column = cursor?.column ?? "formula";
  const wanted = useRef<Cursor | undefined>(undefined);
  const field = (at: Cursor) =>
    document.getElementById(`${id}-${at.index}-${at.column}`) as HTMLTextAreaElement | null;
  // A new row can take the focus only once it is drawn.
  useLayoutEffect(() => {
    if (wanted.current) field(wanted.current)?.focus();
    wanted.current = undefined;
  });

  const change = (next: Row[], focus: Cursor) => {
    wanted.current = focus;
    onChange(next);
  };
  const add = (at: number) => {
    const row = { ...BLANK, depth: rows[at]?.depth ?? 0 };
    change(inserted(rows, at + 1, row), { index: at + 1, column: "formula" });
  };
  const remove = (at: number) => {
    const left = rows.length > 1 ? removed(rows, at) : [BLANK];
    change(left, { index: Math.max(at - 1, 0), column: "formula" });
  };
  const shift = (at: Cursor, by: number) => change(indented(rows, at.index, by), at);

  const onKey = (event: KeyboardEvent, at: Cursor) => {
    const row = rows[at.index];
    const isEmpty = row?.formula === "" && row.reason === "";
    const hasModifier = event.ctrlKey || event.metaKey;
    const actions: Record<string, (() => void) | false> = {
      Enter: () =>
        at.column === "formula" ? field({ ...at, column: "reason" })?.focus() : add(at.index),
      ArrowUp: () => field({ ...at, index: at.index - 1 })?.focus(),
      ArrowDown: () => field({ ...at, index: at.index + 1 })?.focus(),
      Backspace: isEmpty && (() => (row.depth > 0 ? shift(at, -1) : remove(at.index))),
      ".": hasModifier && (() => shift(at, 1)),
      ",": hasModifier && (() => shift(at, -1)),
    };
    const action = Object.hasOwn(actions, event.key) && !event.isComposing && actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };

  const input = (at: Cursor, fault: string | undefined) => {
    const row = rows[at.index] ?? BLANK;
    const typed = (text: string) =>
      at.column === "formula"
        ? rows.with(at.index, { ...row, formula: text })
        : withReason(rows, at.index, text);
    return (
      // A text area, so that a long formula wraps.
      <textarea
        {...VERBATIM}
        id={`${id}-${at.index}-${at.column}`}
        rows={1}
        class={at.column}
        value={row[at.column]}
        placeholder={at.column === "reason" ? "rule" : "formula"}
        enterkeyhint="next"
        aria-label={`Line ${at.index + 1}${row.depth > 0 ? `, depth ${row.depth}` : ""}, ${at.column}`}
        aria-invalid={fault !== undefined}
        aria-describedby={fault && `${id}-${at.index}-fault`}
        onFocus={() => setCursor(at)}
        onKeyDown={(event) => onKey(event, at)}
        onInput={(event) => onChange(typed(event.currentTarget.value.replace(/[\n\t]/g, " ")))}
      />
    );
  };

  const faults = new Map(showsFaults ? checked?.faults : []);
  const type = (text: string) => {
    const target = field({ index, column });
    if (target) typeInto(target, text);
  };
  const chooseRule = (rule: string) => {
    const cites = rows[index]?.reason.match(/\d.*/)?.[0] ?? "";
    change(withReason(rows, index, `${rule} ${cites}`), { index, column: "reason" });
  };
  return (
    <div class="editor">
      <ol class="card fitch">
        {rows.map((row, at) => {
          // A line is not faulted for lacking its rule while its formula is still being typed.
          const fault = at === index && row.reason === "" ? undefined : faults.get(at + 1);
          return (
            <li key={at} data-bad={fault !== undefined} data-current={at === index}>
              <div class="fitch-row formula">
                <ScopeLines rows={rows} index={at}>
                  {input({ index: at, column: "formula" }, fault)}
                </ScopeLines>
                {input({ index: at, column: "reason" }, fault)}
              </div>
              {fault && (
                <p id={`${id}-${at}-fault`} class="fault">
                  <Worded text={fault} />
                </p>
              )}
            </li>
          );
        })}
      </ol>
      <div class="editor-tools">
        {column === "formula" ? (
          <Keys label="Signs" keys={SIGNS} onKey={type} />
        ) : (
          <Keys label="Rules" keys={checked?.rules ?? []} onKey={chooseRule} />
        )}
        <div class="buttons">
          <Button onClick={() => add(index)}>New line</Button>
          <Button onClick={() => shift({ index, column }, -1)}>Out</Button>
          <Button onClick={() => shift({ index, column }, 1)}>In</Button>
          <Button onClick={() => remove(index)}>Delete</Button>
        </div>
      </div>
    </div>
  );
}
