import { useState } from "preact/hooks";
import { Page } from "../../parts/page";
import { type Addressed, linkTo, useAddress } from "../address";
import { useReply } from "../engine";
import type { Overview, Part, Typed } from "../engine/types";
import { Chips, CopyButton, oneOf, Select, TextField } from "../parts/controls";
import { Status } from "../parts/status";
import { NOTATIONS, TURNSTILE, WithSigns } from "../parts/symbols";
import { Drawn } from "./drawings";

const EXAMPLE = "A ∨ B, A → C, B → C ∴ C";
const PARTS: Record<Part, string> = {
  table: "Table",
  nnf: "NNF",
  cnf: "CNF",
  dnf: "DNF",
  tree: "Tree",
  resolution: "Resolution",
  deduction: "Deduction",
};

export function Workbench({ query }: Addressed) {
  const [text, setText] = useState(query.get("text") ?? EXAMPLE);
  const [notation, setNotation] = useState(oneOf(NOTATIONS, query.get("notation"), "standard"));
  const [part, setPart] = useState(oneOf(PARTS, query.get("part"), "tree"));
  useAddress("workbench", { text, notation, part });
  const typed = { text, notation };
  const overview = useReply("overview", text.trim() ? typed : undefined);
  return (
    <Page title="Workbench" isWide>
      <div class="columns">
        <div class="stack">
          <WithSigns extra={TURNSTILE}>
            <TextField label="A formula, or an argument" value={text} onInput={setText} rows={2} />
          </WithSigns>
          <Status reply={overview} />
          {overview.value && <Verdict overview={overview.value} />}
          <Select label="Notation" options={NOTATIONS} value={notation} onChange={setNotation} />
        </div>
        {overview.value && (
          <div class="stack">
            <Chips label="Working" options={PARTS} value={part} onChange={setPart} />
            <Working typed={typed} part={part} isValid={overview.value.is_valid} />
          </div>
        )}
      </div>
    </Page>
  );
}

function Verdict({ overview }: { overview: Overview }) {
  return (
    <section class="card padded stack" aria-label="Verdict" aria-live="polite">
      <p>
        <small>Read as </small>
        <span class="formula">{overview.reading}</span>
      </p>
      {overview.notes.map((note) => (
        <p key={note} class="callout">
          {note}
        </p>
      ))}
      <p class="ruling" data-good={overview.is_valid}>
        {overview.verdict}
      </p>
      {overview.cases.map(({ label, values }) => (
        <p key={label}>
          <small>{label} </small>
          <span class="formula">
            {values.map(([atom, value]) => `${atom} = ${value ? "T" : "F"}`).join(", ")}
          </span>
        </p>
      ))}
    </section>
  );
}

function Working({ typed, part, isValid }: { typed: Typed; part: Part; isValid: boolean }) {
  const working = useReply("working", { typed, part });
  return (
    <div class="stack" aria-busy={working.isPending}>
      <Status reply={working} />
      {working.value && (
        <>
          {working.value.drawing && <Drawn drawing={working.value.drawing} />}
          <p class="muted">{working.value.caption}</p>
          <div class="buttons">
            <CopyButton label="Copy LaTeX" text={working.value.latex} />
            <CopyButton label="Copy Markdown" text={working.value.markdown} />
          </div>
        </>
      )}
      {isValid && (
        <a
          class="button quiet"
          href={linkTo("proofs", { argument: typed.text, notation: typed.notation })}
        >
          Prove it yourself
        </a>
      )}
    </div>
  );
}
