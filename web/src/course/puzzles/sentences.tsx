// How each sentence of a liar puzzle was read, and mending one in place.

import { useState } from "preact/hooks";
import { Problem } from "../../parts/page";
import { Sheet } from "../../parts/sheet";
import type { Piece, PuzzleView, SentenceMark } from "../engine/types";
import { Button, TextField } from "../parts/controls";
import { Worded } from "../parts/status";
import { WithSigns } from "../parts/symbols";

const MARKS: Record<SentenceMark, string> = {
  read: "read",
  skipped: "skipped as story",
  unread: "not understood",
  mended: "your formula",
};

interface Props {
  view: PuzzleView;
  onText: (text: string) => void;
  onFormula: (sentence: string, formula: string) => void;
}

export function Sentences({ view, onText, onFormula }: Props) {
  const [chosen, setChosen] = useState<number>();
  const piece = chosen === undefined ? undefined : view.pieces[chosen];
  const close = () => setChosen(undefined);
  const reword = (text: string) => {
    onText(view.pieces.map((each, index) => (index === chosen ? text : each.text)).join(""));
    close();
  };
  return (
    <section class="stack" aria-label="How it was read">
      <ul class="card sentences">
        {view.pieces.map(
          ({ text, mark, detail }, index) =>
            mark && (
              <li key={index} data-mark={mark}>
                <button type="button" onClick={() => setChosen(index)}>
                  {text}
                  <small>
                    {MARKS[mark]}
                    {detail && <Worded text={`: ${detail}`} />}
                  </small>
                </button>
              </li>
            ),
        )}
      </ul>
      {view.gaps.map((gap) => (
        <Problem key={gap} text={gap} />
      ))}
      <small>Choose a sentence to mend it. {view.legend.join(" ")}</small>
      {piece && (
        <Sheet title="Mend this sentence" onClose={close}>
          <Mending
            piece={piece}
            legend={view.legend}
            onReword={reword}
            onFormula={(formula) => {
              onFormula(piece.text, formula);
              close();
            }}
          />
        </Sheet>
      )}
    </section>
  );
}

interface MendingProps {
  piece: Piece;
  legend: string[];
  onReword: (text: string) => void;
  onFormula: (formula: string) => void;
}

function Mending({ piece, legend, onReword, onFormula }: MendingProps) {
  const [text, setText] = useState(piece.text);
  const [formula, setFormula] = useState(piece.mark === "mended" ? piece.detail : "");
  return (
    <>
      <TextField label="In other words" value={text} onInput={setText} rows={3} isProse />
      <Button onClick={() => onReword(text)} isPrimary>
        Reword it
      </Button>
      {(piece.mark === "unread" || piece.mark === "mended") && (
        <>
          <WithSigns>
            <TextField
              label="Or what it claims, as a formula"
              value={formula}
              onInput={setFormula}
            />
          </WithSigns>
          <small>{legend.join(" ")} If it is only story, write true.</small>
          <Button onClick={() => onFormula(formula)}>Use this formula</Button>
        </>
      )}
    </>
  );
}
