//! The commands that read formulas, answer questions about them and convert them.

mod arguments;
mod forms;
mod questions;
mod repl;
mod tables;
mod wording;

use std::path::PathBuf;

use casefile_io::cli::Failure;

use crate::context::Context;
use arguments::{FormulaArgument, Formulas, Subject};
use logic_puzzles::normal_forms::Form;
use logic_puzzles::render::Format;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show how a formula is read, in each notation
    #[command(after_help = "Example:\n  logic parse 'not p and q implies r'")]
    Parse {
        #[arg(allow_hyphen_values = true, help = arguments::HELP)]
        formula: FormulaArgument,
    },
    /// Print a truth table, with a column for each subformula
    #[command(after_help = "Example:\n  logic table 'p -> q' '~q -> ~p' --format latex")]
    Table {
        #[command(flatten)]
        formulas: Formulas,
        /// How to write the table
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Say whether a formula can be true, with a model
    #[command(after_help = "Example:\n  logic sat '(p | q) & ~p'")]
    Sat {
        #[arg(allow_hyphen_values = true, help = arguments::HELP)]
        formula: FormulaArgument,
    },
    /// Say whether a formula is always true, or give a countermodel
    #[command(after_help = "Example:\n  logic valid '(p -> q) | (q -> p)'")]
    Valid {
        #[arg(allow_hyphen_values = true, help = arguments::HELP)]
        formula: FormulaArgument,
    },
    /// Say whether two formulas mean the same, or show where they differ
    #[command(after_help = "Example:\n  logic equiv 'p -> q' '~q -> ~p'")]
    Equiv {
        #[arg(allow_hyphen_values = true, help = arguments::HELP)]
        first: FormulaArgument,
        /// The formula to compare it with
        #[arg(allow_hyphen_values = true)]
        second: FormulaArgument,
    },
    /// Say whether a formula follows from a knowledge base, and from which lines
    #[command(after_help = "Example:\n  logic entails garden.kb '~rain'")]
    Entails {
        #[arg(help = arguments::KB_HELP)]
        kb: PathBuf,
        #[arg(allow_hyphen_values = true, help = arguments::HELP)]
        formula: FormulaArgument,
    },
    /// List the models of a formula or a knowledge base
    #[command(after_help = "Example:\n  logic models 'p xor q'")]
    Models {
        #[command(flatten)]
        subject: Subject,
        /// List at most this many
        #[arg(long, value_name = "N")]
        limit: Option<std::num::NonZeroUsize>,
        /// How to write the table
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Count the models of a formula or a knowledge base
    #[command(after_help = "Example:\n  logic count --kb garden.kb")]
    Count(Subject),
    /// Show what a knowledge base settles about each atom
    #[command(after_help = "Example:\n  logic settle garden.kb")]
    Settle {
        #[arg(help = arguments::KB_HELP)]
        kb: PathBuf,
    },
    /// Convert to negation normal form, step by step
    #[command(after_help = "Example:\n  logic nnf '~(p -> q & r)'")]
    Nnf(forms::Conversion),
    /// Convert to conjunctive normal form, step by step
    #[command(after_help = "Example:\n  logic cnf 'p <-> q | r'")]
    Cnf {
        #[command(flatten)]
        conversion: forms::Conversion,
        /// Give one with the fewest clauses, then the fewest literals
        #[arg(long)]
        minimal: bool,
        /// Write the result as a DIMACS file
        #[arg(long, conflicts_with = "format")]
        dimacs: bool,
    },
    /// Convert to disjunctive normal form, step by step
    #[command(after_help = "Example:\n  logic dnf --minimal '(p -> q) & (q -> r)'")]
    Dnf {
        #[command(flatten)]
        conversion: forms::Conversion,
        /// Give one with the fewest terms, then the fewest literals
        #[arg(long)]
        minimal: bool,
    },
    /// Convert to clauses of linear size, by naming subformulas
    #[command(after_help = "Example:\n  logic tseitin '(p & q) | (r & s)' --dimacs")]
    Tseitin {
        #[command(flatten)]
        conversion: forms::Conversion,
        /// Write the clauses as a DIMACS file
        #[arg(long, conflicts_with = "format")]
        dimacs: bool,
    },
    /// Build a knowledge base and question it, a line at a time
    #[command(after_help = "Example:\n  logic repl garden.kb")]
    Repl {
        /// A knowledge base to start from
        kb: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        if !matches!(self, Command::Repl { .. }) {
            let _ = context.progress("working");
        }
        match self {
            Command::Parse { formula } => tables::parse(&formula.read()?, context),
            Command::Table { formulas, format } => {
                tables::table(&formulas.read()?, format, context)
            }
            Command::Sat { formula } => questions::sat(&formula.read()?, context),
            Command::Valid { formula } => questions::valid(&formula.read()?, context),
            Command::Equiv { first, second } => {
                arguments::one_from_input([first.is_input(), second.is_input()])?;
                questions::equiv(&first.read()?, &second.read()?, context)
            }
            Command::Entails { kb, formula } => {
                arguments::one_from_input([kb.as_os_str() == "-", formula.is_input()])?;
                questions::entails(&arguments::Base::read(&kb)?, &formula.read()?, context)
            }
            Command::Models { subject, limit, format } => {
                tables::models(&subject, limit.map(usize::from), format, context)
            }
            Command::Count(subject) => questions::count(&subject, context),
            Command::Settle { kb } => questions::settle(&arguments::Base::read(&kb)?, context),
            Command::Nnf(conversion) => conversion.show(Form::Nnf, false, context),
            Command::Cnf { conversion, minimal, dimacs: true } => {
                conversion.dimacs(minimal, context)
            }
            Command::Cnf { conversion, minimal, .. } => {
                conversion.show(Form::Cnf, minimal, context)
            }
            Command::Dnf { conversion, minimal } => conversion.show(Form::Dnf, minimal, context),
            Command::Tseitin { conversion, dimacs } => conversion.tseitin(dimacs, context),
            Command::Repl { kb } => repl::run(kb.as_deref(), context),
        }
    }
}
