import { type CoursePage, href } from "../route";

const GROUPS: Record<string, [CoursePage, string, string][]> = {
  "A logic course": [
    ["workbench", "Workbench", "Tables, normal forms, trees and proofs for any formula"],
    ["proofs", "Natural deduction", "Write a proof, checked as you type, with hints"],
    ["teach", "Sheets for teachers", "Set exercises, share them, and mark a class"],
    ["sheet", "Answer a sheet", "Fill in your teacher's sheet, and hand it in"],
  ],
  "Puzzles and solvers": [
    ["liars", "Liar puzzles", "Paste a puzzle of knights and knaves"],
    ["coins", "The twelve coins", "Find the odd coin against an adversary"],
    ["solvers", "How a solver thinks", "DPLL and clause learning, step by step"],
    ["cnf", "Solve a CNF file", "With a checked model or proof"],
  ],
};

/** The front page's way to each page of the course. */
export function CourseLinks() {
  return (
    <>
      {Object.entries(GROUPS).map(([heading, links]) => (
        <nav key={heading} aria-label={heading}>
          <h2 class="eyebrow">{heading}</h2>
          <ul class="course-links card">
            {links.map(([page, name, summary]) => (
              <li key={page}>
                <a href={href({ screen: "course", page })}>
                  <strong>{name}</strong>
                  <small>{summary}</small>
                </a>
              </li>
            ))}
          </ul>
        </nav>
      ))}
    </>
  );
}
