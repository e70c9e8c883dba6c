// What a page shows when a reply is slow, or is a problem.

import { useEffect, useState } from "preact/hooks";
import type { Reply } from "../engine";
import type { Problem } from "../engine/types";

/** Work that ends sooner than this is not worth a notice. */
const NOTICE_DELAY_MS = 500;

export function Fault({ problem }: { problem: Problem | undefined }) {
  if (!problem) return null;
  const { place } = problem;
  return (
    <div class="problem" role="alert">
      <p>
        {place && place.line > 1 && `Line ${place.line}: `}
        {problem.message}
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
