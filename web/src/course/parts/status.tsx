// What a page shows when a reply is slow, or is a problem.

import { useEffect, useState } from "preact/hooks";
import type { Reply } from "../engine";
import type { Problem } from "../engine/types";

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

export function Fault({ problem }: { problem: Problem | undefined }) {
  if (!problem) return null;
  const { place } = problem;
  return (
    <div class="problem" role="alert">
      <p>
        {place && place.line > 1 && `Line ${place.line}: `}
        <Worded text={problem.message} />
      </p>
      {place && (
        <p class="excerpt">
          {place.before}
          <mark>{place.marked || " "}</mark>
          {place.after}
        </p>
      )}
    </div>
  );
}

export function Status({ reply }: { reply: Reply<unknown> }) {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    if (!reply.isPending) return;
    const timer = window.setTimeout(() => setSlow(true), NOTICE_DELAY_MS);
    return () => window.clearTimeout(timer);
  }, [reply.isPending]);
  if (!isSlow || !reply.isPending) return <Fault problem={reply.problem} />;
  return (
    <div class="callout working" role="status">
      Working…
      <button type="button" class="button" onClick={reply.stop}>
        Stop
      </button>
    </div>
  );
}
