import type { ComponentChildren } from "preact";
import type { Row } from "../engine/types";
import { isAssumption } from "./rows";

/** More bars than this would leave no room for the formula. */
const MOST_BARS = 12;

interface Props {
  rows: Row[];
  index: number;
  children: ComponentChildren;
}

function isPremise(row: Row | undefined): boolean {
  return row?.reason.trim().toUpperCase() === "PR";
}

/** A row's number, a bar for each subproof that it is in, and a rule under an assumption. */
export function ScopeLines({ rows, index, children }: Props) {
  const row = rows[index];
  const depth = Math.min(row?.depth ?? 0, MOST_BARS);
  const isLastPremise = isPremise(row) && !isPremise(rows[index + 1]);
  return (
    <>
      <small class="number">{index + 1}</small>
      {Array.from({ length: depth }, (_, level) => (
        <span key={level} class="bar" />
      ))}
      <span
        class="claim"
        data-opens={isAssumption(row)}
        data-ruled={isAssumption(row) || isLastPremise}
      >
        {children}
      </span>
    </>
  );
}
