import { useRef, useState } from "preact/hooks";
import { Problem } from "../../parts/page";
import { saveAs } from "../../storage/save-as";
import { useReply } from "../engine";
import type { MarkedClass, SheetSource } from "../engine/types";
import { Button, DropZone } from "../parts/controls";
import { Status } from "../parts/status";
import { copyNewFiles, newAmong } from "./class-files";
import { NO_CLASS, type Ruling, type StoredClass, useStoredClass } from "./stored-class";

const UNSAVED = "This browser refuses to store the class. Download the CSV before you leave.";

/** While not shown it marks nothing, but holds the class, in case that cannot be stored. */
export function Marking({ sheet, isShown }: { sheet: SheetSource; isShown: boolean }) {
  const [stored, store, isUnsaved] = useStoredClass();
  if (!stored || !isShown) return null;
  const hasFiles = stored.files.length > 0;
  return (
    <div class="stack">
      <Problem text={isUnsaved && hasFiles ? UNSAVED : undefined} />
      {hasFiles && stored.sheet !== sheet.text ? (
        <>
          <p class="callout">
            The sheet has changed since this class's files were dropped. Keep them, with your
            rulings, only if its questions are still the same.
          </p>
          <Button onClick={() => store({ ...stored, sheet: sheet.text })}>Keep this class</Button>
        </>
      ) : (
        <ClassMarks sheet={sheet} stored={stored} store={store} />
      )}
      {hasFiles && <Button onClick={() => store(NO_CLASS)}>Start another class</Button>}
    </div>
  );
}

interface ClassMarksProps {
  sheet: SheetSource;
  stored: StoredClass;
  store: (next: StoredClass) => void;
}

function ClassMarks({ sheet, stored, store }: ClassMarksProps) {
  const { files, rulings } = stored;
  const [refusal, setRefusal] = useState<string>();
  const listed = files.map((file): [string, number] => [file.name, file.size]);
  const request = files.length > 0 ? { sheet, files: listed, rulings } : undefined;
  const reply = useReply("markClass", request, { files });
  // Files take time to read, and the class may change meanwhile.
  const latest = useRef(stored);
  latest.current = stored;
  const take = async (dropped: File[]) => {
    const copies = await copyNewFiles(latest.current.files, dropped);
    setRefusal("Err" in copies ? copies.Err.message : undefined);
    if ("Err" in copies) return;
    const known = latest.current.files;
    store({
      ...latest.current,
      sheet: sheet.text,
      files: [...known, ...newAmong(known, copies.Ok)],
    });
  };
  const setRulings = (next: Ruling[]) => store({ ...stored, rulings: next });
  return (
    <>
      <DropZone
        label="Drop the class's files or zip here, or choose them"
        isMultiple
        onFiles={take}
      />
      <small>
        They are marked against the sheet shown, and stay in this browser until you start another
        class. Nothing is uploaded.
      </small>
      <Problem text={refusal} />
      <Status reply={reply} />
      {reply.value && (
        <Results marked={reply.value} onRuling={(ruling) => setRulings([...rulings, ruling])} />
      )}
      {rulings.length > 0 && (
        <Button onClick={() => setRulings(rulings.slice(0, -1))}>Undo the last ruling</Button>
      )}
    </>
  );
}

function Results({
  marked,
  onRuling,
}: {
  marked: MarkedClass;
  onRuling: (ruling: Ruling) => void;
}) {
  const { papers, mistakes, csv, moodle, canvas } = marked;
  const flagged = papers.flatMap(({ student, marks }) =>
    marks.flatMap((mark, index) =>
      mark.flagged === null ? [] : [{ student, number: index + 1, mark }],
    ),
  );
  return (
    <>
      <div class="buttons">
        <Button onClick={() => saveAs("marks.csv", csv)} isPrimary>
          Download the CSV
        </Button>
        {moodle && <Button onClick={() => saveAs("moodle.csv", moodle)}>For Moodle</Button>}
        {canvas && <Button onClick={() => saveAs("canvas.csv", canvas)}>For Canvas</Button>}
      </div>
      {flagged.length > 0 && <h2 class="eyebrow">Flagged, with no points until you rule</h2>}
      {flagged.map(({ student, number, mark }) => (
        <section
          key={`${student} ${number}`}
          class="card padded stack"
          aria-label={`${student}, question ${number}`}
        >
          <p>
            <strong>
              {student}, Q{number}
            </strong>{" "}
            <small>{mark.feedback}</small>
          </p>
          <pre class="formula">{mark.flagged}</pre>
          <div class="buttons">
            <Button onClick={() => onRuling([student, number, true])}>Right</Button>
            <Button onClick={() => onRuling([student, number, false])}>Wrong</Button>
          </div>
        </section>
      ))}
      <h2 class="eyebrow">Marks</h2>
      <div class="card padded">
        {papers.map(({ student, score, marks }) => (
          <details key={student}>
            <summary>
              {student}: {score}
            </summary>
            {marks.map((mark, index) => (
              <p key={index}>
                Q{index + 1}: {mark.points} <small>{mark.feedback}</small>
              </p>
            ))}
          </details>
        ))}
      </div>
      {mistakes.length > 0 && <h2 class="eyebrow">The commonest mistakes</h2>}
      {mistakes.map((mistake) => (
        <p key={mistake}>{mistake}</p>
      ))}
    </>
  );
}
