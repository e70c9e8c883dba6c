// The controls under the thumb: the next thing to do, or the entry that is being made.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Entry } from "./entry";
import { EntryText, LookingBack } from "./history";
import type { GameProps } from "./hooks";
import type { Tab } from "./notepad";
import type { Open } from "./overlays";

interface DockProps extends GameProps {
  open: Open;
  news: string | undefined;
  setTab: (tab: Tab) => void;
}

export function Dock(props: DockProps) {
  const { view, act, news } = props;
  const { panel } = view;
  const dock = useRef<HTMLElement>(null);
  // A control that goes away would otherwise leave the keyboard at the top of the page.
  useLayoutEffect(() => {
    if (document.activeElement !== document.body) return;
    dock.current?.querySelector<HTMLElement>(".prompt, .primary")?.focus({ preventScroll: true });
  }, [panel.kind]);

  const message = news ?? view.notice ?? (panel.kind === "entry" ? null : view.last_change);
  const last = view.history.at(-1);
  const isIdle = panel.kind !== "entry" && panel.kind !== "past";
  return (
    <section ref={dock} class="dock" aria-label="Entering">
      <div class="latest" role="status">
        {message ? <p class="message">{message}</p> : isIdle && last && <EntryText entry={last} />}
      </div>
      {panel.kind === "entry" && <Entry entry={panel} grid={view.grid} act={act} />}
      {panel.kind === "past" && <LookingBack view={view} act={act} number={panel.entry} />}
      {isIdle && <Headline {...props} />}
      {isIdle && <NextMove {...props} />}
    </section>
  );
}

/** The one thing most worth knowing now, which a tap leads to. */
function Headline({ view, act, setTab }: DockProps) {
  const { advice, status } = view;
  if (status.has_clash) {
    return (
      <button type="button" class="headline clash" onClick={() => act("show_clash")}>
        Entries clash. Repair them
      </button>
    );
  }
  const onMyTurn = advice.gamble ?? advice.suggestions[0]?.text ?? advice.message;
  const text = advice.accuse ?? (status.is_my_turn || view.is_over ? onMyTurn : null);
  if (!text) return null;
  return (
    <button type="button" class="headline" onClick={() => setTab("advice")}>
      {text}
    </button>
  );
}

function NextMove({ view, act, open }: DockProps) {
  const button = (label: string, onClick: () => void, isPrimary = false) => (
    <button type="button" class={isPrimary ? "button primary" : "button"} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div class="buttons next-move">
      {button("More", () => open({ kind: "more" }))}
      {view.is_over
        ? button("Review", () => act("review"))
        : button("Accuse", () => act({ begin: "accuses" }))}
      {view.is_over && button("Rematch", () => open({ kind: "rematch" }), true)}
      {!view.is_over &&
        view.awaits_opponent &&
        button("Play their turn", () => act("opponent_moves"), true)}
      {!view.is_over &&
        !view.awaits_opponent &&
        button("Suggestion", () => act({ begin: "suggests" }), true)}
    </div>
  );
}
