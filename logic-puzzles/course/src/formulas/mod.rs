//! Reading formulas, answering questions about them and converting them.

mod classification;
mod dimacs;
mod forms;
mod knowledge;
mod models;
pub mod normal_forms;
mod reading;
mod repl;
pub mod tables;
mod text;
mod verdicts;

pub use classification::{Classification, classify, read_argument};
pub use dimacs::{DimacsFile, cnf_dimacs, tseitin_dimacs};
pub use forms::{Conversion, ConvertRequest, Encoding, Rewriting, convert, tseitin};
pub use knowledge::{Consequence, Settlement, entails, settle};
pub use models::{ModelCount, ModelList, ModelsRequest, count, models};
pub use reading::{Reading, Table, TableRequest, parse, table};
pub use repl::{Repl, ReplAnswer, Response};
pub use verdicts::{EquivRequest, Equivalence, Satisfiability, Validity, equiv, sat, valid};
