// Adding and removing the rows of a proof, so that each citation still means the same lines.

import type { Row } from "../engine/types";

const CITATION = /(\d+)(?:\s*[-–]\s*(\d+))?/g;
/** The engine lets punctuation follow a rule's name. */
const ASSUMPTION = /^\s*AS[\s,;.()]*$/i;
/** Stands for a line that is gone. */
const LOST = "?";

export const BLANK: Row = { depth: 0, formula: "", reason: "" };

export function isAssumption(row: Row | undefined): boolean {
  return ASSUMPTION.test(row?.reason ?? "");
}

/** The index of the last row of the subproof that starts at `start`, if one does. */
function subproofEnd(rows: Row[], start: number): number | undefined {
  const depth = rows[start]?.depth;
  if (depth === undefined || !isAssumption(rows[start])) return undefined;
  let end = start;
  for (const row of rows.slice(start + 1)) {
    if (row.depth < depth || (row.depth === depth && isAssumption(row))) break;
    end += 1;
  }
  return end;
}

/** `after` with its citations mended. `moved` gives the new index of a row of `before`. */
function recited(before: Row[], after: Row[], moved: (index: number) => number | undefined): Row[] {
  const number = (index: number | undefined) => (index === undefined ? LOST : String(index + 1));
  const mend = (_: string, first: string, last: string | undefined) => {
    const start = moved(Number(first) - 1);
    if (last === undefined) return number(start);
    // A subproof that was cited whole is still cited whole, wherever it now ends.
    const wasWhole = subproofEnd(before, Number(first) - 1) === Number(last) - 1;
    const end = wasWhole && start !== undefined ? subproofEnd(after, start) : undefined;
    return `${number(start)}-${number(end ?? moved(Number(last) - 1))}`;
  };
  return after.map((row) => ({ ...row, reason: row.reason.replace(CITATION, mend) }));
}

export function inserted(rows: Row[], at: number, row: Row): Row[] {
  return recited(rows, rows.toSpliced(at, 0, row), (index) => (index < at ? index : index + 1));
}

export function removed(rows: Row[], at: number): Row[] {
  const moved = (index: number) => (index === at ? undefined : index - Number(index > at));
  return recited(rows, rows.toSpliced(at, 1), moved);
}

/** A row can be at most one subproof deeper than the row above. */
export function indented(rows: Row[], at: number, by: number): Row[] {
  const row = rows[at] ?? BLANK;
  const deepest = (rows[at - 1]?.depth ?? 0) + 1;
  const depth = Math.max(0, Math.min(row.depth + by, deepest));
  return recited(rows, rows.with(at, { ...row, depth }), (index) => index);
}

/** Writing AS opens a subproof, and taking it back closes that again. */
export function withReason(rows: Row[], at: number, reason: string): Row[] {
  const row = { ...(rows[at] ?? BLANK), reason };
  const opens = Number(isAssumption(row)) - Number(isAssumption(rows[at]));
  const changed = rows.with(at, row);
  return opens === 0 ? changed : indented(changed, at, opens);
}

export function withoutTrailingBlanks(rows: Row[]): Row[] {
  return rows.slice(0, rows.findLastIndex((row) => row.formula.trim() !== "") + 1);
}

const MOST_ROWS = 300;

/** Rows for an address: a line for each, with tabs between its parts. */
export function packed(rows: Row[]): string {
  return rows.map(({ depth, formula, reason }) => [depth, formula, reason].join("\t")).join("\n");
}

export function unpacked(text: string | null): Row[] | undefined {
  // One row too many is kept, so that the engine says what the limit is.
  return text?.split("\n", MOST_ROWS + 1).map((line) => {
    const [depth = "", formula = "", reason = ""] = line.split("\t");
    return { depth: /^\d{1,3}$/.test(depth) ? Number(depth) : 0, formula, reason };
  });
}
