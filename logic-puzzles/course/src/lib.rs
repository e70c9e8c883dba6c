//! A logic course: the workbench, proofs, exercises and marking.
//!
//! Each command is a function from a request and an [`Engine`](crate::Engine) to a [`Reply`].
//! A reply serialises to the JSON of `logic --json`, and [`render::course`](crate::render::course)
//! writes it for people. The modules hold the logic beneath the commands.
//!
//! ```
//! use casefile_course::{self, FormulaRequest};
//! use casefile_course::render::{Format, course::Render};
//! use casefile_course::{Engine, Source};
//!
//! let request = FormulaRequest::new(Source::new("the formula", "p -> q"));
//! let reply = course::valid(&request, &Engine::default())?;
//! assert_eq!(reply.answer().countermodel().and_then(|model| model.value("q")), Some(false));
//! reply.answer().render(Format::Text, &mut std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod argument;
pub(crate) mod deduction;
pub mod exercises;
mod function;
pub(crate) mod input;
mod json;
mod listing;
mod margin;
mod minterms;
pub mod normal_forms;
pub(crate) mod notation;
pub mod proofs;
pub mod questions;
pub(crate) mod reader;
mod reply;
pub(crate) mod sheets;
pub mod tables;
pub(crate) mod trees;
pub(crate) mod wording;
pub(crate) mod workbench;
pub(crate) mod working;

pub use deduction::commands::{
    Deduction, DeductionCheck, DeductionRequest, Degree, Hint, check_deduction, deduce, hint,
};
pub use deduction::rule::Rules;
pub use input::{ArgumentRequest, FormulaRequest, Subject};
pub use reply::{Note, Reply};
pub use sheets::checking::{CheckRequest, check};
pub use sheets::grading::{Grades, Mark, grade, grade_with_rulings};
pub use sheets::handed_in::{HandedIn, Submission};
pub use sheets::making::{SheetRequest, sheet};
pub use sheets::{Key, Sheet, key};
pub use trees::commands::{Tree, TreeCheck, check_tree, tree};
pub use workbench::dimacs::{DimacsFile, cnf_dimacs, tseitin_dimacs};
pub use workbench::forms::{Conversion, ConvertRequest, Encoding, convert, tseitin};
pub use workbench::knowledge::{Consequence, Settlement, entails, settle};
pub use workbench::models::{ModelCount, ModelList, ModelsRequest, count, count_over, models};
pub use workbench::reading::{Reading, Table, TableRequest, parse, table};
pub use workbench::repl::{Repl, ReplAnswer, Response};
pub use workbench::verdicts::{
    EquivRequest, Equivalence, Satisfiability, Validity, equiv, sat, valid,
};
pub use working::chain::{ChainRequest, Derivation, chain};
pub use working::check::{CheckProofRequest, ProofCheck, check_proof};
pub use working::prove::{ProofSearch, prove};
pub use working::trace::{Algorithm, Trace, TraceRequest, trace};
mod order;
pub mod render;
pub use casefile_io::{CommandError, Conventions, Diagnostic, Engine, Source};
