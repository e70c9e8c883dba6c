//! The engine of the course and puzzle pages. It is apart from the notepad's, so that a player
//! never downloads it.

mod cnf;
mod coins;
mod editor;
mod liars;
mod marking;
mod sheets;
mod solvers;
mod typed;
mod workbench;

casefile_web_protocol::calls! {
    types: "../src/course/engine/types.ts",
    calls: {
        "overview" => workbench::overview,
        "working" => workbench::working,
        "checkProof" => editor::check,
        "hint" => editor::hint,
        "readProof" => editor::read,
        "openSheet" => sheets::open,
        "setNotation" => sheets::set_notation,
        "generateSheet" => sheets::generate,
        "markAnswers" => marking::mark_answers,
        "readPuzzle" => liars::read,
        "solvePuzzle" => liars::solve,
        "generatePuzzle" => liars::generate,
        "weigh" => coins::weigh,
        "trace" => solvers::trace,
    },
    with_files: {
        "decode" => casefile_web_protocol::decode,
        "markClass" => marking::mark_class,
    },
}
