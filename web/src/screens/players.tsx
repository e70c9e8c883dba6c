// The rows of the set-up form that say who plays.

import type { TableForm } from "../engine/types";
import { Icon, IconButton } from "../parts/icon";

const FEWEST_PLAYERS = 2;

export function defaultName(seat: number): string {
  return `P${seat + 1}`;
}

interface PlayersProps {
  form: TableForm;
  /** The hand sizes that the engine dealt round. */
  dealt: number[];
  change: (changes: Partial<TableForm>) => void;
}

export function Players({ form, dealt, change }: PlayersProps) {
  const sizes = form.players.map((_, seat) => form.sizes[seat] ?? String(dealt[seat] ?? ""));
  const without = (list: string[], seat: number) => list.filter((_, other) => other !== seat);
  const remove = (seat: number) => {
    const me = form.me !== null && form.me >= seat ? Math.max(form.me - 1, 0) : form.me;
    change({
      players: without(form.players, seat),
      tokens: without(form.tokens, seat),
      sizes: [],
      me,
    });
  };
  const row = (name: string, seat: number) => (
    <div class="player">
      <label class="me">
        <input
          type="radio"
          name="me"
          aria-label={`I am player ${seat + 1}`}
          checked={form.me === seat}
          onChange={() => change({ me: seat })}
        />
      </label>
      <input
        type="text"
        aria-label={`Name of player ${seat + 1}`}
        placeholder={defaultName(seat)}
        autocomplete="off"
        autocapitalize="words"
        enterkeyhint="next"
        value={name}
        onInput={(event) => change({ players: form.players.with(seat, event.currentTarget.value) })}
        onKeyDown={goToNextName}
      />
      <input
        type="text"
        inputmode="numeric"
        class="size"
        aria-label={`Cards of player ${seat + 1}`}
        value={sizes[seat]}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => change({ sizes: sizes.with(seat, event.currentTarget.value) })}
      />
      <IconButton
        icon="close"
        label={`Remove player ${seat + 1}`}
        disabled={form.players.length <= FEWEST_PLAYERS}
        onClick={() => remove(seat)}
      />
    </div>
  );
  return (
    <fieldset class="players">
      <legend class="unseen">Players</legend>
      <div class="player eyebrow" aria-hidden="true">
        <span>You</span>
        <span>Players, in turn order</span>
        <span>Cards</span>
      </div>
      {form.players.map(row)}
      <button
        type="button"
        class="button quiet"
        onClick={() => change({ players: [...form.players, ""], sizes: [] })}
      >
        <Icon name="add" /> Add a player
      </button>
    </fieldset>
  );
}

/** Enter would otherwise start the game with the names half typed. */
function goToNextName(event: KeyboardEvent): void {
  if (event.key !== "Enter" || !(event.target instanceof HTMLElement)) return;
  event.preventDefault();
  const nextRow = event.target.closest(".player")?.nextElementSibling;
  const next = nextRow?.querySelector<HTMLElement>("input[type=text]");
  (next ?? event.target.closest("form")?.querySelector<HTMLElement>("[type=submit]"))?.focus();
}
