import type { Clash, Suspect } from "../engine/types";
import { Lines } from "../parts/lines";
import { Sheet } from "../parts/sheet";
import { EntryButtons, EntryText } from "./history";
import type { Act } from "./hooks";

export function ClashSheet({ clash, act }: { clash: Clash; act: Act }) {
  const suspect = ({ entry, slip, remedy }: Suspect, rank: number) => (
    <li key={entry.number} class="card">
      <EntryText entry={entry} />
      {slip && (
        <p>
          <strong>{slip}</strong>
        </p>
      )}
      {remedy && (
        <button
          type="button"
          class={rank === 0 ? "button primary" : "button"}
          onClick={() => act({ mend: entry.number })}
        >
          {remedy}
        </button>
      )}
      <div class="buttons">
        <EntryButtons entry={entry} act={act} />
      </div>
    </li>
  );
  return (
    <Sheet title={clash.title} onClose={() => act("close")}>
      <p>{clash.advice}</p>
      <ol class="suspects">{clash.suspects.map(suspect)}</ol>
      <h3 class="eyebrow">Why they clash</h3>
      <Lines lines={clash.steps} />
    </Sheet>
  );
}
