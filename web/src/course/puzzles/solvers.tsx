import { useState } from "preact/hooks";
import { Page } from "../../parts/page";
import { type Addressed, useAddress } from "../address";
import { useReply } from "../engine";
import type { Film, Frame } from "../engine/types";
import { Button, Chips, oneOf, TextField } from "../parts/controls";
import { Graph } from "../parts/graph";
import { Remembered, useNotation } from "../parts/notation";
import { Status } from "../parts/status";
import { WithSigns } from "../parts/symbols";

const EXAMPLE = "¬a ∨ b\n¬b ∨ ¬c ∨ d\n¬c ∨ e\n¬d ∨ ¬e\na ∨ c\nc ∨ ¬b ∨ e";
const ALGORITHMS = { dpll: "DPLL", cdcl: "Clause learning" };

export function Solvers({ query }: Addressed) {
  const [text, setText] = useState(query.get("text") ?? EXAMPLE);
  const [algorithm, setAlgorithm] = useState(oneOf(ALGORITHMS, query.get("algorithm"), "cdcl"));
  useAddress("solvers", { text, algorithm });
  const notation = useNotation(null);
  const reply = useReply("trace", {
    typed: { text, notation: notation.full },
    learns: algorithm === "cdcl",
  });
  return (
    <Page title="How a solver thinks" isWide>
      <Chips label="Algorithm" options={ALGORITHMS} value={algorithm} onChange={setAlgorithm} />
      <details>
        <summary>Change the formula</summary>
        <WithSigns>
          <TextField label="A formula on each line" value={text} onInput={setText} rows={6} />
        </WithSigns>
      </details>
      <Status reply={reply} onChoose={notation.choose} />
      <Remembered notation={notation} />
      {reply.value && !reply.isPending && <Player film={reply.value} />}
    </Page>
  );
}

function Player({ film }: { film: Film }) {
  const [step, setStep] = useState(0);
  const last = film.frames.length - 1;
  const frame = film.frames[step];
  if (!frame) return null;
  const go = (to: number) => setStep(Math.max(0, Math.min(to, last)));
  return (
    <>
      <div class="player-controls">
        <Button onClick={() => go(step - 1)}>Back</Button>
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={last}
          value={step}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <Button onClick={() => go(step + 1)} isPrimary>
          Next
        </Button>
      </div>
      <p class="callout step-caption" role="status">
        <small>
          Step {step} of {last}
        </small>
        <br />
        {frame.caption} {step === last && <strong>{film.verdict}</strong>}
      </p>
      <div class="columns">
        <div class="stack">
          <Clauses film={film} frame={frame} />
          <h2 class="eyebrow">The trail</h2>
          <ol aria-label="Trail">
            {frame.trail.map((literals, level) => (
              <li key={level}>
                <small>level {level} </small>
                <span class="formula">{literals.join(", ")}</span>
              </li>
            ))}
          </ol>
        </div>
        <div class="stack">
          <h2 class="eyebrow">What forced what</h2>
          <Graph label="Implication graph" nodes={frame.graph} />
        </div>
      </div>
    </>
  );
}

function Clauses({ film, frame }: { film: Film; frame: Frame }) {
  return (
    <ol class="card clauses formula" aria-label="Clauses">
      {frame.values.map((values, index) => (
        <li key={index} aria-current={index === frame.active_clause}>
          <small>{index + 1}. </small>
          {film.clauses[index]?.map((literal, at) => (
            <span key={literal}>
              {at > 0 && " ∨ "}
              <span data-value={values[at] ?? "open"}>{literal}</span>
              {values[at] !== null && <span class="unseen"> ({String(values[at])})</span>}
            </span>
          ))}
          {index >= film.given_clauses && <small> learned</small>}
        </li>
      ))}
    </ol>
  );
}
