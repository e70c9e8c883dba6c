import { useEffect, useState } from "preact/hooks";
import { FileButton } from "../../parts/file-button";
import { Page, Problem as Warning } from "../../parts/page";
import { saveAs } from "../../storage/save-as";
import { pack } from "../../storage/share";
import { linkTo, useStored } from "../address";
import { ask, readText, useReply } from "../engine";
import type { Offer, Problem, SheetView } from "../engine/types";
import { Button, Chip, Chips, CopyButton, Select, TextField } from "../parts/controls";
import { Fault, Status } from "../parts/status";
import { EXAMPLE_SHEET } from "./example";
import { Generator } from "./generator";
import { Marking } from "./marking";
import { Question } from "./question";

const STAGES = { write: "Write", share: "Share", mark: "Mark" };
const SHEET_ROWS = 14;
const UNSAVED = "This browser refuses to store your sheet. Download it before you leave.";

interface Draft {
  text: string;
  /** `null` leaves it to the sheet's own line. */
  feedback: boolean | null;
  hints: boolean | null;
}

export function Teacher() {
  const [draft, setDraft, isUnsaved] = useStored<Draft>("sheet", {
    text: EXAMPLE_SHEET,
    feedback: null,
    hints: null,
  });
  const [replaced, setReplaced] = useState<Draft>();
  const [stage, setStage] = useState<keyof typeof STAGES>("write");
  const [student, setStudent] = useState("0");
  const [problem, setProblem] = useState<Problem>();
  const source = { ...draft, student: Number(student) };
  const reply = useReply("openSheet", source);
  const sheet = reply.value;

  const replace = (next: Draft) => {
    setReplaced(draft);
    setDraft(next);
  };
  const replaceText = (text: string) => replace({ text, feedback: null, hints: null });
  const open = async (file: File) => {
    const outcome = await readText(file);
    setProblem("Err" in outcome ? outcome.Err : undefined);
    if ("Ok" in outcome) replaceText(outcome.Ok);
  };
  // The choice goes into the sheet, so that it holds wherever the sheet is opened.
  const choose = async ({ notation }: Offer) => {
    const outcome = await ask("setNotation", { text: draft.text, notation });
    setProblem("Err" in outcome ? outcome.Err : undefined);
    if ("Ok" in outcome) setDraft({ ...draft, text: outcome.Ok.text });
  };
  return (
    <Page title="Sheets for teachers" isWide>
      <div class="columns">
        <div class="stack unprinted">
          <Chips label="Stage" options={STAGES} value={stage} onChange={setStage} />
          <Warning text={isUnsaved ? UNSAVED : undefined} />
          {stage === "write" && (
            <>
              <TextField
                label="The sheet"
                value={draft.text}
                onInput={(text) => setDraft({ ...draft, text })}
                rows={SHEET_ROWS}
              />
              <small>
                After a question's number comes its task: Table, Classify, NNF, CNF, DNF, Valid,
                Counterexample, Equivalent, Satisfiable, Symbolise, Prove, Tree, Resolution, Knights
                or Clue.
              </small>
            </>
          )}
          <Status reply={reply} onChoose={choose} />
          {stage === "write" && (
            <>
              <div class="buttons">
                <FileButton label="Open" onFile={open} />
                <Button onClick={() => saveAs("sheet.txt", draft.text)}>Download</Button>
                {replaced && <Button onClick={() => replace(replaced)}>Previous sheet</Button>}
              </div>
              <Fault problem={problem} />
              <Generator onSheet={replaceText} />
            </>
          )}
          {sheet && sheet.students.length > 0 && stage !== "mark" && (
            <Select
              label="Whose sheet"
              options={Object.fromEntries(sheet.students.entries())}
              value={student}
              onChange={setStudent}
            />
          )}
          {stage === "share" && sheet && (
            <Sharing sheet={sheet} onChange={(change) => setDraft({ ...draft, ...change })} />
          )}
          <Marking sheet={source} isShown={stage === "mark"} />
        </div>
        {sheet && <Preview sheet={sheet} />}
      </div>
    </Page>
  );
}

function Sharing({
  sheet,
  onChange,
}: {
  sheet: SheetView;
  onChange: (change: Partial<Draft>) => void;
}) {
  const [link, setLink] = useState("");
  useEffect(() => {
    pack(sheet.file).then((packed) =>
      setLink(new URL(linkTo("sheet", { sheet: packed }), location.href).href),
    );
  }, [sheet.file]);
  return (
    <>
      <div class="chips">
        <Chip
          name="Show feedback"
          isOn={sheet.shows_feedback}
          onClick={() => onChange({ feedback: !sheet.shows_feedback })}
        />
        <Chip
          name="Give hints"
          isOn={sheet.shows_hints}
          onClick={() => onChange({ hints: !sheet.shows_hints })}
        />
      </div>
      <p class="callout">
        A page cannot keep answers from a determined student. The link holds the whole sheet, with
        your symbolisations, and this site solves every other kind of question. Use paper for an
        exam.
      </p>
      <label class="field">
        <span class="eyebrow">The students' link</span>
        <input
          type="text"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <div class="buttons">
        <CopyButton label="Copy the link" text={link} />
        <Button onClick={() => saveAs("questions.json", sheet.file)}>Download</Button>
        <Button onClick={() => window.print()}>Print</Button>
      </div>
    </>
  );
}

function Preview({ sheet }: { sheet: SheetView }) {
  return (
    <article class="card padded stack preview" aria-label="Preview">
      <h2>{sheet.title}</h2>
      {[...sheet.instructions, ...sheet.conventions].map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {sheet.questions.map((question, index) => (
        <Question key={index} question={question} number={index + 1} />
      ))}
    </article>
  );
}
