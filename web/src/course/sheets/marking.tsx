import { useState } from "preact/hooks";
import { Problem } from "../../parts/page";
import { saveAs } from "../../storage/save-as";
import { MEGABYTE, useReply } from "../engine";
import type { Class, MarkedClass, SheetSource } from "../engine/types";
import { Button, DropZone } from "../parts/controls";
import { Status } from "../parts/status";

const MOST_MEGABYTES = 128;

type Ruling = Class["rulings"][number];

export function Marking({ sheet }: { sheet: SheetSource }) {
  const [files, setFiles] = useState<File[]>([]);
  const [rulings, setRulings] = useState<Ruling[]>([]);
  const isTooLarge = files.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * MEGABYTE;
  const listed = files.map((file): [string, number] => [file.name, file.size]);
  const request = files.length > 0 && !isTooLarge ? { sheet, files: listed, rulings } : undefined;
  const reply = useReply("markClass", request, { files });
  const take = (dropped: File[]) => {
    const isNew = (file: File) =>
      !files.some(
        (other) =>
          other.name === file.name &&
          other.size === file.size &&
          other.lastModified === file.lastModified,
      );
    setFiles([...files, ...dropped.filter(isNew)]);
  };
  const clear = () => {
    setFiles([]);
    setRulings([]);
  };
  return (
    <div class="stack">
      <DropZone
        label="Drop the class's files or zip here, or choose them"
        isMultiple
        onFiles={take}
      />
      <small>They are marked on this device, against the sheet shown. Nothing is uploaded.</small>
      <Problem
        text={isTooLarge ? `These files are over the limit of ${MOST_MEGABYTES} MB.` : undefined}
      />
      <Status reply={reply} />
      {reply.value && (
        <Results marked={reply.value} onRuling={(ruling) => setRulings([...rulings, ruling])} />
      )}
      {files.length > 0 && <Button onClick={clear}>Start another class</Button>}
      {rulings.length > 0 && (
        <Button onClick={() => setRulings(rulings.slice(0, -1))}>Undo the last ruling</Button>
      )}
    </div>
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
