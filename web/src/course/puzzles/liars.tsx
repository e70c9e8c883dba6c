import { useState } from "preact/hooks";
import { Lines } from "../../parts/lines";
import { Page } from "../../parts/page";
import { keepInHistory } from "../../route";
import { type Addressed, randomSeed, useAddress } from "../address";
import { ask, useReply } from "../engine";
import type { Pasted, Problem } from "../engine/types";
import { Button, Chips, Select, TextField } from "../parts/controls";
import { Fault, Status } from "../parts/status";
import { Sentences } from "./sentences";

const EXAMPLE = `A ferry brings you to an island. Knights always tell the truth, and knaves always lie.
Ida says, "Max and I are both knaves."
Max says, "Una is a knave."
Una says, "Ida is a knight."`;
const MODES = { solve: "Solution", ask: "Ask", try: "Try your answer" };
const PROMPTS = {
  ask: { label: "Your question", placeholder: "Is Ida a knave?" },
  try: { label: "Your answer", placeholder: "Ida knave, Max knight, Una knave" },
};
const SIZES = { 2: "2 people", 3: "3 people", 4: "4 people", 5: "5 people", 7: "7 people" };

type Mode = keyof typeof MODES;

export function Liars({ query }: Addressed) {
  const [text, setText] = useState(query.get("text") ?? EXAMPLE);
  const [formulas, setFormulas] = useState(() => [
    ...new URLSearchParams(query.get("formulas") ?? ""),
  ]);
  const [mode, setMode] = useState<Mode>(query.get("mode") === "try" ? "try" : "solve");
  const [people, setPeople] = useState("3");
  const [problem, setProblem] = useState<Problem>();
  useAddress("liars", { text, formulas: new URLSearchParams(formulas).toString(), mode });
  const pasted = { text, formulas };
  const reading = useReply("readPuzzle", text.trim() ? pasted : undefined);

  const generate = async () => {
    const outcome = await ask("generatePuzzle", { people: Number(people), seed: randomSeed() });
    setProblem("Err" in outcome ? outcome.Err : undefined);
    if ("Err" in outcome) return;
    keepInHistory();
    setMode("try");
    setText(outcome.Ok.lines.join("\n"));
  };
  const giveFormula = (sentence: string, formula: string) => {
    const others = formulas.filter(([other]) => other !== sentence && text.includes(other));
    setFormulas(formula.trim() ? [...others, [sentence, formula]] : others);
  };
  return (
    <Page title="Liar puzzles" isWide>
      <div class="columns">
        <div class="stack">
          <TextField label="Paste a puzzle" value={text} onInput={setText} rows={6} isProse />
          <div class="pair">
            <Select<string>
              label="Or a new one"
              options={SIZES}
              value={people}
              onChange={setPeople}
            />
            <Button onClick={generate}>Generate</Button>
          </div>
          <Fault problem={problem} />
          <Status reply={reading} />
          {reading.value && (
            <Sentences view={reading.value} onText={setText} onFormula={giveFormula} />
          )}
        </div>
        {reading.value?.is_understood && (
          <div class="stack">
            <Chips label="What to do" options={MODES} value={mode} onChange={setMode} />
            <Findings key={mode} pasted={pasted} mode={mode} />
          </div>
        )}
      </div>
    </Page>
  );
}

function Findings({ pasted, mode }: { pasted: Pasted; mode: Mode }) {
  const [typed, setTyped] = useState("");
  const [sent, setSent] = useState<string>();
  const inquiry = {
    pasted,
    question: mode === "ask" ? (sent ?? null) : null,
    proposal: mode === "try" ? (sent ?? null) : null,
  };
  const reply = useReply("solvePuzzle", mode === "solve" || sent ? inquiry : undefined);
  const submit = (event: Event) => {
    event.preventDefault();
    setSent(typed);
  };
  return (
    <>
      {mode !== "solve" && (
        <form class="stack" onSubmit={submit}>
          <TextField {...PROMPTS[mode]} value={typed} onInput={setTyped} isProse />
          <button type="submit" class="button primary">
            {mode === "ask" ? "Answer it" : "Check it"}
          </button>
        </form>
      )}
      <Status reply={reply} />
      {reply.value && (
        <section class="card padded" aria-label="Findings" aria-live="polite">
          <Lines lines={reply.value.lines} />
        </section>
      )}
    </>
  );
}
