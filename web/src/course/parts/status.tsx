// What a page shows when a reply is slow, or is a problem.

import { useEffect, useState } from "preact/hooks";
import type { Reply } from "../engine";
import type { Offer, Problem } from "../engine/types";

/** Work that ends sooner than this is not worth a notice. */
const NOTICE_DELAY_MS = 500;

/** A message of the engine's, which puts what is typed between backticks. */
export function Worded({ text }: { text: string }) {
  return (
    <>
      {text
        .split("`")
        .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
    </>
  );
}

type Choose = (offer: Offer) => void;

export function Fault({ problem, onChoose }: { problem: Problem | undefined; onChoose?: Choose }) {
  if (!problem) return null;
  const { place, readings } = problem;
  const isQuestion = readings.length > 0 && onChoose;
  return (
    <div class={isQuestion ? "callout stack" : "problem"} role="alert">
      <p>
        {place && place.line > 1 && `Line ${place.line}: `}
        {isQuestion ? <strong>Which do you mean?</strong> : <Worded text={problem.message} />}
      </p>
      {place && (
        <p class="excerpt">
          {place.before}
          <mark>{place.marked || " "}</mark>
          {place.after}
        </p>
      )}
      {onChoose &&
        readings.map((offer) => <Reading key={offer.notation} offer={offer} onChoose={onChoose} />)}
    </div>
  );
}

function Reading({ offer, onChoose }: { offer: Offer; onChoose: Choose }) {
  return (
    <button type="button" class="button reading" onClick={() => onChoose(offer)}>
      <strong>{offer.meaning}</strong>
      <span class="formula">{offer.formulas.join(", ")}</span>
      {offer.result && <small>{offer.result}</small>}
    </button>
  );
}

export function Status({ reply, onChoose }: { reply: Reply<unknown>; onChoose?: Choose }) {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    if (!reply.isPending) return;
    const timer = window.setTimeout(() => setSlow(true), NOTICE_DELAY_MS);
    return () => window.clearTimeout(timer);
  }, [reply.isPending]);
  if (!isSlow || !reply.isPending) return <Fault problem={reply.problem} onChoose={onChoose} />;
  return (
    <div class="callout working" role="status">
      Working…
      <button type="button" class="button" onClick={reply.stop}>
        Stop
      </button>
    </div>
  );
}
