//! The commands that read formulas, answer questions about them and convert them.

mod repl;

use std::path::PathBuf;

use casefile_io::cli::Failure;
use logic_puzzles::course::{
    self, ArgumentRequest, ConvertRequest, EquivRequest, ModelsRequest, TableRequest,
};
use logic_puzzles::normal_forms::Form;
use logic_puzzles::render::Format;
use logic_puzzles::{Engine, Source};

use crate::arguments::{self, FormulaArgument, Formulas, Subject};
use crate::context::Context;
use crate::replies::show;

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
    Nnf(Conversion),
    /// Convert to conjunctive normal form, step by step
    #[command(after_help = "Example:\n  logic cnf 'p <-> q | r'")]
    Cnf {
        #[command(flatten)]
        conversion: Conversion,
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
        conversion: Conversion,
        /// Give one with the fewest terms, then the fewest literals
        #[arg(long)]
        minimal: bool,
    },
    /// Convert to clauses of linear size, by naming subformulas
    #[command(after_help = "Example:\n  logic tseitin '(p & q) | (r & s)' --dimacs")]
    Tseitin {
        #[command(flatten)]
        conversion: Conversion,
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

#[derive(clap::Args)]
pub struct Conversion {
    #[arg(allow_hyphen_values = true, help = arguments::HELP)]
    formula: FormulaArgument,
    /// How to write the working
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Conversion {
    fn request(&self, form: Form, minimal: bool) -> Result<ConvertRequest, Failure> {
        Ok(ConvertRequest::new(self.formula.read()?, form).with_minimal(minimal))
    }

    fn run(
        &self,
        form: Form,
        minimal: bool,
        engine: &Engine,
        context: &mut Context,
    ) -> Result<(), Failure> {
        show(&course::convert(&self.request(form, minimal)?, engine)?, self.format, context)
    }
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let engine = &context.engine("working");
        match self {
            Command::Parse { formula } => {
                show(&course::parse(&formula.request()?, engine)?, Format::Text, context)
            }
            Command::Table { formulas, format } => {
                show(&course::table(&TableRequest::new(formulas.read()?), engine)?, format, context)
            }
            Command::Sat { formula } => {
                show(&course::sat(&formula.request()?, engine)?, Format::Text, context)
            }
            Command::Valid { formula } => {
                show(&course::valid(&formula.request()?, engine)?, Format::Text, context)
            }
            Command::Equiv { first, second } => {
                arguments::one_from_input([first.is_input(), second.is_input()])?;
                let request = EquivRequest::new(first.read()?, second.read()?);
                show(&course::equiv(&request, engine)?, Format::Text, context)
            }
            Command::Entails { kb, formula } => {
                arguments::one_from_input([kb.as_os_str() == "-", formula.is_input()])?;
                let request = ArgumentRequest::new(Source::read(&kb)?, formula.read()?);
                show(&course::entails(&request, engine)?, Format::Text, context)
            }
            Command::Models { subject, limit, format } => {
                let request = ModelsRequest::new(subject.read()?).with_limit(limit);
                show(&course::models(&request, engine)?, format, context)
            }
            Command::Count(subject) => {
                show(&course::count(&subject.read()?, engine)?, Format::Text, context)
            }
            Command::Settle { kb } => {
                let subject = course::Subject::Premises(Source::read(&kb)?);
                show(&course::settle(&subject, engine)?, Format::Text, context)
            }
            Command::Nnf(conversion) => conversion.run(Form::Nnf, false, engine, context),
            Command::Cnf { conversion, minimal, dimacs: false } => {
                conversion.run(Form::Cnf, minimal, engine, context)
            }
            Command::Cnf { conversion, minimal, dimacs: true } => {
                let request = conversion.request(Form::Cnf, minimal)?;
                show(&course::cnf_dimacs(&request, engine)?, Format::Text, context)
            }
            Command::Dnf { conversion, minimal } => {
                conversion.run(Form::Dnf, minimal, engine, context)
            }
            Command::Tseitin { conversion: Conversion { formula, format }, dimacs: false } => {
                show(&course::tseitin(&formula.request()?, engine)?, format, context)
            }
            Command::Tseitin { conversion: Conversion { formula, .. }, dimacs: true } => {
                show(&course::tseitin_dimacs(&formula.request()?, engine)?, Format::Text, context)
            }
            Command::Repl { kb } => repl::run(kb.as_deref(), engine, context),
        }
    }
}
