// How formulas are read: a notation, and the choices between two readings that this browser keeps.

import { useState } from "preact/hooks";
import { useStored } from "../address";
import type { Offer } from "../engine/types";
import { oneOf, Select } from "./controls";

const NOTATIONS = {
  standard: "Standard: rain & ~wet",
  plain: "Plain: every name is an atom",
  textbook: "Textbook: PvQ",
  forallx: "forall x: PvQ, with T and F as letters",
  boolean: "Boolean algebra: AB' + C",
  programmer: "Programmer: a == b && c",
};

type Base = keyof typeof NOTATIONS;
/** By the name of each choice, what it says. */
type Choices = Record<string, string>;

export interface Notation {
  base: Base;
  setBase: (base: Base) => void;
  choices: Choices;
  /** As the engine takes it. */
  full: string;
  choose: (offer: Offer) => void;
  forget: (name: string) => void;
}

/** `named` is the notation that the address gives, if any. */
export function useNotation(named: string | null): Notation {
  const [base, setBase] = useState<Base>(oneOf(NOTATIONS, named, "standard"));
  const [stored, setChoices] = useStored<Choices>("readings", {});
  // The plain notation has no second readings to choose from.
  const choices = base === "plain" ? {} : stored;
  return {
    base,
    setBase,
    choices,
    full: [base, ...Object.keys(choices)].join(","),
    choose: (offer) => setChoices({ ...stored, ...Object.fromEntries(offer.choices) }),
    forget: (name) =>
      setChoices(Object.fromEntries(Object.entries(stored).filter(([other]) => other !== name))),
  };
}

export function NotationSelect({ notation }: { notation: Notation }) {
  return (
    <Select
      label="Notation"
      options={NOTATIONS}
      value={notation.base}
      onChange={notation.setBase}
    />
  );
}

/** Each choice that is remembered, with a way to be asked again. */
export function Remembered({ notation }: { notation: Notation }) {
  return (
    <>
      {Object.entries(notation.choices).map(([name, meaning]) => (
        <p key={name} class="remembered">
          <small>You chose that {meaning}.</small>
          <button type="button" class="button quiet" onClick={() => notation.forget(name)}>
            Ask again
          </button>
        </p>
      ))}
    </>
  );
}
