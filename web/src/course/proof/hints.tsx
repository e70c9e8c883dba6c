import { useState } from "preact/hooks";
import { useReply } from "../engine";
import type { Attempt, Row } from "../engine/types";
import { Button } from "../parts/controls";
import { Status } from "../parts/status";
import { withoutTrailingBlanks } from "./rows";

const NEXT_DEGREE = ["Hint", "Which rule?", "Which line?"];

/** The strategy, then the rule, then the line. Any change to the proof puts them away. */
export function Hints({
  attempt,
  onChange,
}: {
  attempt: Attempt;
  onChange: (rows: Row[]) => void;
}) {
  const state = JSON.stringify(attempt);
  const [asked, setAsked] = useState({ state, degree: 0 });
  const degree = asked.state === state ? asked.degree : 0;
  const reply = useReply("hint", degree > 0 ? attempt : undefined);
  const hints = reply.isPending ? undefined : reply.value;
  const row = degree >= NEXT_DEGREE.length ? hints?.row : undefined;
  const hasMore = degree < NEXT_DEGREE.length && (degree === 0 || Boolean(hints?.row));
  const press = () => {
    if (row) onChange([...withoutTrailingBlanks(attempt.rows), row]);
    else if (hasMore) setAsked({ state, degree: degree + 1 });
  };
  return (
    <div class="stack">
      <Status reply={reply} />
      <div class={hints ? "callout stack" : "unseen"} role="status">
        {hints?.sentences.slice(0, degree).map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {row && (
          <p class="formula">
            {row.formula} <small>{row.reason}</small>
          </p>
        )}
      </div>
      {/* One button throughout, so that it keeps the keyboard's focus. */}
      <Button onClick={press}>{row ? "Add this line" : NEXT_DEGREE[hasMore ? degree : 0]}</Button>
    </div>
  );
}
