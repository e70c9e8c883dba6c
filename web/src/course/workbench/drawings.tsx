import type { Drawing, DrawnBranch } from "../engine/types";
import { Scroller } from "../parts/controls";
import { Graph } from "../parts/graph";
import { ScopeLines } from "../proof/scope-lines";

export function Drawn({ drawing }: { drawing: Drawing }) {
  switch (drawing.kind) {
    case "table":
      return <Table {...drawing} />;
    case "graph":
      return <Graph label="Resolution proof" nodes={drawing.nodes} />;
    case "tree":
      return (
        <Scroller label="Truth tree">
          <div class="tree formula">
            <Branch branch={drawing.trunk} />
          </div>
        </Scroller>
      );
    case "laws":
      return (
        <ol class="card padded stack" aria-label="Steps">
          {drawing.steps.map(([law, formula], index) => (
            <li key={index}>
              <small>{law}</small>
              <p class="formula">{formula}</p>
            </li>
          ))}
        </ol>
      );
    case "proof":
      return (
        <ol class="card fitch" aria-label="Natural deduction">
          {drawing.rows.map((row, index) => (
            <li key={index} class="fitch-row formula">
              <ScopeLines rows={drawing.rows} index={index}>
                <span>{row.formula}</span>
              </ScopeLines>
              <span class="reason">{row.reason}</span>
            </li>
          ))}
        </ol>
      );
  }
}

function Table({ headings, rows, main, marked }: Extract<Drawing, { kind: "table" }>) {
  return (
    <Scroller label="Truth table">
      <table class="truth formula">
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} data-marked={marked.includes(index)}>
              {row.map((value, column) => (
                <td key={column} data-main={main.includes(column)}>
                  {value ? "T" : "F"}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Branch({ branch: { lines, branches, closed_by } }: { branch: DrawnBranch }) {
  const isClosed = closed_by.length > 0;
  return (
    <div class="branch">
      {lines.map(([number, formula, from]) => (
        <p key={number}>
          <small>{number}. </small>
          {formula}
          {from !== null && <small> ({from})</small>}
        </p>
      ))}
      {branches.length > 0 ? (
        <div class="split">
          {branches.map((each, index) => (
            <Branch key={index} branch={each} />
          ))}
        </div>
      ) : (
        <p class="branch-end" data-closed={isClosed}>
          {isClosed ? `× ${closed_by.join(", ")}` : "open"}
        </p>
      )}
    </div>
  );
}
