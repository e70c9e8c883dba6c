import { useEffect, useState } from "preact/hooks";
import { FileButton } from "../../parts/file-button";
import { Page } from "../../parts/page";
import { keepInHistory } from "../../route";
import { saveAs } from "../../storage/save-as";
import { type Addressed, useAddress } from "../address";
import { ask, readText, useReply } from "../engine";
import type { Problem } from "../engine/types";
import { Button, CopyButton, oneOf, Select, TextField } from "../parts/controls";
import { NotationSelect, Remembered, useNotation } from "../parts/notation";
import { Fault, Status } from "../parts/status";
import { TURNSTILE, WithSigns } from "../parts/symbols";
import { Editor } from "./editor";
import { Hints } from "./hints";
import { BLANK, packed, unpacked } from "./rows";

const EXAMPLE = {
  argument: "A → B ∴ ¬B → ¬A",
  proof: "A → B :PR\n  ¬B :AS\n    A :AS\n    B :→E 1,3",
};
const RULES = { basic: "Basic", all: "Basic and derived" };

export function Proofs({ query }: Addressed) {
  const [text, setText] = useState(query.get("argument") ?? EXAMPLE.argument);
  const notation = useNotation(query.get("notation"));
  const [rules, setRules] = useState(oneOf(RULES, query.get("rules"), "basic"));
  const [opening] = useState(query.get("proof") ?? (query.has("argument") ? "" : EXAMPLE.proof));
  const [rows, setRows] = useState(() => unpacked(query.get("rows")));
  const [pasted, setPasted] = useState("");
  const [problem, setProblem] = useState<Problem>();
  const attempt = {
    argument: { text, notation: notation.full },
    is_set: false,
    rules,
    rows: rows ?? [],
  };
  const check = useReply("checkProof", rows && attempt, { isQuick: true });
  const proof = check.value?.text ?? "";
  // The rows themselves are kept, since the text form has no place for an unfinished one.
  useAddress("proofs", {
    argument: text,
    notation: notation.base,
    rules,
    ...(rows ? { rows: packed(rows) } : { proof: opening }),
  });

  const load = async (written: string) => {
    const outcome = await ask("readProof", { text: written, notation: notation.full });
    setProblem("Err" in outcome ? outcome.Err : undefined);
    setRows((current) => ("Ok" in outcome ? outcome.Ok.rows : (current ?? [])));
  };
  const replace = (written: string) => {
    keepInHistory();
    return load(written);
  };
  const open = async (file: File) => {
    const outcome = await readText(file);
    if ("Ok" in outcome) await replace(outcome.Ok);
    else setProblem(outcome.Err);
  };

  useEffect(() => {
    if (!rows) load(opening);
  }, []);
  // An empty proof starts with the premises.
  useEffect(() => {
    if (rows?.length === 0 && !check.isPending) setRows([...(check.value?.premises ?? []), BLANK]);
  });

  return (
    <Page title="Natural deduction" isWide>
      <div class="columns">
        <div class="stack">
          <WithSigns extra={TURNSTILE}>
            <TextField label="The argument" value={text} onInput={setText} />
          </WithSigns>
          <div class="pair">
            <Select label="Rules" options={RULES} value={rules} onChange={setRules} />
            <NotationSelect notation={notation} />
          </div>
          <Status reply={check} onChoose={notation.choose} />
          <Remembered notation={notation} />
        </div>
        <div class="stack main-column">
          {rows && rows.length > 0 && (
            <Editor rows={rows} onChange={setRows} checked={check.value} showsFaults />
          )}
          <p class="ruling" role="status" data-good={check.value?.is_correct ?? false}>
            {check.value?.status}
          </p>
          {rows && rows.length > 0 && <Hints attempt={attempt} onChange={setRows} />}
        </div>
        <div class="stack">
          <details>
            <summary>Keys and rules</summary>
            <p>
              Enter goes to the rule, then to a new line. The rule AS opens a subproof, and
              Backspace on an empty line closes one. Ctrl with a comma or a full stop moves a line
              out or in.
            </p>
            <ul class="stack">
              {check.value?.rules.map(([name, needs]) => (
                <li key={name}>
                  <strong>{name}</strong> <small>{needs}</small>
                </li>
              ))}
            </ul>
          </details>
          <details>
            <summary>The proof as text</summary>
            <div class="stack">
              <pre class="card padded formula">{proof}</pre>
              <div class="buttons">
                <CopyButton label="Copy" text={proof} />
                <Button onClick={() => saveAs("proof.txt", proof)}>Download</Button>
                <FileButton label="Open" onFile={open} />
              </div>
              <TextField label="Paste a proof" value={pasted} onInput={setPasted} rows={4} />
              <Button onClick={() => replace(pasted)} disabled={!pasted.trim()}>
                Use this proof
              </Button>
            </div>
          </details>
          <Fault problem={problem} />
          <Button onClick={() => replace("")}>Start again from the premises</Button>
        </div>
      </div>
    </Page>
  );
}
