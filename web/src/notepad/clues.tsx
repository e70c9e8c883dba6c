import type { Alternative, OpenClue, View } from "../engine/types";
import type { Open } from "./overlays";

export function Clues({ view, open }: { view: View; open: Open }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="pane clues-pane" aria-label="Clues and notes" tabIndex={0}>
      <h2 class="eyebrow">Open clues</h2>
      {view.clues.length === 0 && (
        <p class="muted">A card that you did not see shown leaves a clue here.</p>
      )}
      <ul class="clues">{view.clues.map(clueLine)}</ul>
      <h2 class="eyebrow">Notes</h2>
      {view.notes.length === 0 && (
        <p class="muted">Tap a card or a player in the grid to write one.</p>
      )}
      <ul class="notes">
        {view.notes.map(({ subject, name, text }) => (
          <li key={JSON.stringify(subject)}>
            <button type="button" onClick={() => open({ kind: "note", subject, name })}>
              <strong>{name}</strong> {text}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function clueLine(clue: OpenClue) {
  const alternative = ({ text, is_ruled_out }: Alternative, index: number) => (
    <>
      {index > 0 && " or "}
      {is_ruled_out ? (
        <s>
          {text}
          <span class="unseen"> (ruled out)</span>
        </s>
      ) : (
        text
      )}
    </>
  );
  const sentence = (
    <>
      {clue.lead} {clue.cards.map(alternative)}
    </>
  );
  return (
    <li>
      <span class="number">{clue.entry}</span>
      {clue.is_resolved ? (
        <s>
          {sentence}
          <span class="unseen"> (resolved)</span>
        </s>
      ) : (
        <span>{sentence}</span>
      )}
    </li>
  );
}
