// The entry that is being made: its parts so far, and the choices for the current one.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card, Choice, EntryView, Grid, Hint, PartView, Row, Value } from "../engine/types";
import { IconButton } from "../parts/icon";
import { Swatch } from "../parts/swatch";
import type { Act } from "./hooks";

/** Past so many, cards are laid out by category, each in a place that does not move. */
const MOST_LOOSE_CARDS = 12;

interface EntryProps {
  entry: EntryView;
  grid: Grid;
  act: Act;
}

function cardOf(value: Value | null): Card | undefined {
  return value && typeof value === "object" && "card" in value ? value.card : undefined;
}

export function Entry({ entry, grid, act }: EntryProps) {
  const current = JSON.stringify(entry.parts.find((part) => part.is_current)?.part);
  const prompt = useRef<HTMLHeadingElement>(null);
  // A screen reader then reads each new question, and Tab goes on to its choices.
  useLayoutEffect(() => prompt.current?.focus({ preventScroll: true }), [current]);

  const part = ({ part, lead, value, placeholder, is_current }: PartView) => (
    <button
      key={JSON.stringify(part)}
      type="button"
      class="part"
      aria-current={is_current}
      data-empty={value === null}
      onClick={() => act({ edit: { focus: part } })}
    >
      {lead && <small>{lead}</small>}
      {value ?? placeholder}
    </button>
  );
  return (
    <div class="entry">
      <div class="entry-head">
        <fieldset class="parts" aria-label={entry.title}>
          {entry.parts.map(part)}
        </fieldset>
        <IconButton icon="close" label="Cancel the entry" onClick={() => act("close")} />
      </div>
      <h2 ref={prompt} class="prompt" tabIndex={-1}>
        {entry.prompt} <kbd>{entry.typed}</kbd> <small>{entry.title}</small>
      </h2>
      <HintLine hint={entry.hint} />
      <Choices key={current} entry={entry} grid={grid} act={act} />
    </div>
  );
}

function HintLine({ hint }: { hint: Hint | null }) {
  // A complete entry can be read in its parts already.
  const text = hint?.kind === "advice" || hint?.kind === "refused" ? hint.text : undefined;
  return (
    <p class="hint" role="status" data-kind={hint?.kind}>
      {text}
    </p>
  );
}

function Choices({ entry, grid, act }: EntryProps) {
  const [showsAll, setShowsAll] = useState(false);
  const { choices } = entry;
  const rows = grid.sections.flatMap((section) => section.rows);
  const button = (choice: Choice) => {
    const row = rows.find(({ card }) => card === cardOf(choice.value));
    return (
      <button
        key={JSON.stringify(choice.value)}
        type="button"
        class="choice"
        data-possible={choice.is_possible}
        data-rare={choice.is_rare}
        aria-pressed={choice.is_chosen}
        onClick={() => act({ edit: { pick: choice.value } })}
      >
        <Swatch name={row?.name} />
        <span>
          {choice.label}
          {!choice.is_possible && <small>would clash</small>}
        </span>
      </button>
    );
  };
  const inPlace = (row: Row) => {
    const choice = choices.find((it) => cardOf(it.value) === row.card);
    if (choice) return button(choice);
    const isTaken = entry.parts.some((part) => cardOf(part.choice) === row.card);
    return (
      <button key={row.card} type="button" class="choice" aria-pressed={isTaken} disabled>
        <Swatch name={row.name} />
        <span>{row.label}</span>
      </button>
    );
  };

  const cards = choices.filter((choice) => cardOf(choice.value) !== undefined);
  const isOffered = (row: Row) => cards.some((choice) => cardOf(choice.value) === row.card);
  const isByCategory = cards.length > MOST_LOOSE_CARDS;
  const categories = grid.sections.filter(({ rows }) => isByCategory && rows.some(isOffered));
  const loose = isByCategory ? choices.filter((choice) => !cards.includes(choice)) : choices;
  const usual = loose.filter(
    (choice) => choice.is_chosen || (choice.is_possible && !choice.is_rare),
  );
  const unusual = loose.filter((choice) => !usual.includes(choice));
  const onlyUnusual = unusual.length === 1 && unusual[0]?.is_possible ? unusual[0] : undefined;
  return (
    <>
      <div class="choices">
        {categories.map((section) => (
          <fieldset key={section.name} aria-label={section.name}>
            {section.rows.map(inPlace)}
          </fieldset>
        ))}
        <fieldset aria-label="Choices">
          {[...usual, ...(showsAll ? unusual : [])].map(button)}
        </fieldset>
      </div>
      <div class="buttons">
        {onlyUnusual && button(onlyUnusual)}
        {!onlyUnusual && unusual.length > 0 && (
          <button
            type="button"
            class="choice"
            data-rare="true"
            aria-expanded={showsAll}
            onClick={() => setShowsAll(!showsAll)}
          >
            {showsAll ? "Fewer" : "Something else…"}
          </button>
        )}
        <button
          type="button"
          class="button primary"
          disabled={!entry.is_complete}
          onClick={() => act({ edit: "confirm" })}
        >
          Record
        </button>
      </div>
    </>
  );
}
