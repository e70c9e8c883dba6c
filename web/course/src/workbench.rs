//! The workbench: the verdict on a formula or an argument, and each kind of working.

use casefile_io::{CommandError, Engine, Format};
use casefile_web_protocol::shown;
use logic_puzzles::course::deduction::{self, DeductionRequest};
use logic_puzzles::course::formulas::normal_forms::Form;
use logic_puzzles::course::formulas::{self, Classification, ConvertRequest, TableRequest};
use logic_puzzles::course::trees::{self, Branch, End};
use logic_puzzles::course::{Argument, ArgumentRequest, Assignment, Render, resolution};
use sat_core::Formula;
use sat_core::formula::Notation;
use sat_core::resolution::{Origin, Outcome, Reason};
use serde::{Deserialize, Serialize};

use crate::editor::Row;
use crate::typed::{Typed, written};

const MAX_TABLE_ATOMS: usize = 8;
const MAX_CELLS: usize = 20_000;
const MAX_DRAWN_CLAUSES: usize = 150;
const MAX_SIGNS_OF_A_FORM: u64 = 20_000;

/// What was typed. A lone formula is the conclusion of no premises.
struct Subject {
    argument: Argument,
    is_argument: bool,
}

impl Subject {
    /// A table or a normal form shows the formulas themselves, so they must have one reading. For
    /// any other `part` it is enough that the readings have one verdict.
    fn read(typed: &Typed, part: Part) -> Result<Subject, CommandError> {
        let request = ArgumentRequest::Written(typed.source()?);
        let engine = &typed.engine()?;
        let argument = match part {
            Part::Table | Part::Nnf | Part::Cnf | Part::Dnf => {
                formulas::read_argument(&request, engine)?
            }
            Part::Tree | Part::Resolution | Part::Deduction => {
                formulas::classify(&request, engine)?.argument
            }
        };
        Ok(Subject { argument, is_argument: request.has_conclusion() })
    }

    fn request(&self) -> ArgumentRequest {
        ArgumentRequest::Parsed(self.argument.clone())
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    /// With every bracket written.
    reading: String,
    is_valid: bool,
    verdict: String,
    cases: Vec<Case>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Case {
    label: &'static str,
    values: Vec<(String, bool)>,
}

pub fn overview(typed: Typed) -> Result<Overview, CommandError> {
    let classification =
        formulas::classify(&ArgumentRequest::Written(typed.source()?), &typed.engine()?)?;
    let verdict = classification.verdict().to_owned();
    let Classification { argument, is_argument, model, countermodel, .. } = classification;
    let is_valid = countermodel.is_none();
    let labelled = match (is_argument, is_valid) {
        (_, true) => Vec::new(),
        (true, false) => vec![("Countermodel", countermodel)],
        (false, false) => vec![("True when", model), ("False when", countermodel)],
    };
    let case = |(label, model): (&'static str, Option<Assignment>)| {
        let values: Vec<_> = model?.iter().map(|(atom, value)| (atom.to_owned(), value)).collect();
        (!values.is_empty()).then_some(Case { label, values })
    };
    let bracketed =
        |formula: &Formula| formula.display(Notation::Unicode).fully_bracketed().to_string();
    let premises: Vec<String> = argument.premises.iter().map(bracketed).collect();
    let start = if is_argument { format!("{} ∴ ", premises.join(", ")) } else { String::new() };
    Ok(Overview {
        reading: (start + &bracketed(&argument.conclusion)).trim_start().to_owned(),
        is_valid,
        verdict,
        cases: labelled.into_iter().filter_map(case).collect(),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkingRequest {
    typed: Typed,
    part: Part,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Part {
    Table,
    Nnf,
    Cnf,
    Dnf,
    Tree,
    Resolution,
    Deduction,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Working {
    caption: String,
    drawing: Option<Drawing>,
    markdown: String,
    latex: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Drawing {
    /// `main` lists the columns of the formulas that were typed, and `marked` the rows that refute.
    Table {
        headings: Vec<String>,
        rows: Vec<Vec<bool>>,
        main: Vec<usize>,
        marked: Vec<usize>,
    },
    /// Each law, and what it gives.
    Laws {
        steps: Vec<(String, String)>,
    },
    Tree {
        trunk: DrawnBranch,
    },
    Graph {
        nodes: Vec<Node>,
    },
    Proof {
        rows: Vec<Row>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DrawnBranch {
    /// A number, a formula, and the line that it comes from.
    lines: Vec<(usize, String, Option<usize>)>,
    branches: Vec<DrawnBranch>,
    closed_by: Vec<usize>,
}

/// A box of a graph, which comes after those that point to it.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Node {
    pub label: String,
    pub note: String,
    pub parents: Vec<usize>,
    pub is_end: bool,
}

impl Working {
    fn new(
        answer: &impl Render,
        caption: impl Into<String>,
        drawing: Option<Drawing>,
    ) -> Result<Working, CommandError> {
        let markdown = written(|out| answer.render(Format::Markdown, out))?;
        Ok(Working {
            caption: caption.into(),
            drawing,
            markdown,
            latex: written(|out| answer.render(Format::Latex, out))?,
        })
    }
}

pub fn working(request: WorkingRequest) -> Result<Working, CommandError> {
    let subject = &Subject::read(&request.typed, request.part)?;
    let engine = &Engine::default();
    match request.part {
        Part::Table => table(subject, engine),
        Part::Nnf => laws(subject, Form::Nnf, engine),
        Part::Cnf => laws(subject, Form::Cnf, engine),
        Part::Dnf => laws(subject, Form::Dnf, engine),
        Part::Tree => tree(subject, engine),
        Part::Resolution => resolution(subject, engine),
        Part::Deduction => deduction(subject, engine),
    }
}

fn table(subject: &Subject, engine: &Engine) -> Result<Working, CommandError> {
    let denial = subject.argument.denial();
    let atoms = denial.atoms().len();
    if atoms > MAX_TABLE_ATOMS || denial.subformulas().len() << atoms > MAX_CELLS {
        return Err(CommandError::limit(format!(
            "a page shows a table of up to {MAX_TABLE_ATOMS} atoms and {MAX_CELLS} cells"
        )));
    }
    let reply = formulas::table(&TableRequest::new(subject.argument.formulas().cloned()), engine)?;
    let table = reply.answer();
    let column_of = |formula| table.columns.iter().position(|column| column == formula);
    let main: Vec<usize> = subject.argument.formulas().filter_map(column_of).collect();
    let refutes = |row: &usize| match main.split_last() {
        Some((&conclusion, premises)) => {
            !table.rows[*row][conclusion] && premises.iter().all(|&column| table.rows[*row][column])
        }
        None => false,
    };
    let marked: Vec<usize> = if subject.is_argument {
        (0..table.rows.len()).filter(refutes).collect()
    } else {
        Vec::new()
    };
    let caption = match (subject.is_argument, marked.is_empty()) {
        (true, false) => "In each marked row the premises are true and the conclusion is false.",
        (true, true) => "No row has true premises and a false conclusion.",
        (false, _) => "The last column is the whole formula's.",
    };
    let headings = table.columns.iter().map(shown).collect();
    Working::new(
        table,
        caption,
        Some(Drawing::Table { headings, rows: table.rows.clone(), main, marked }),
    )
}

fn laws(subject: &Subject, form: Form, engine: &Engine) -> Result<Working, CommandError> {
    let given = if subject.is_argument {
        subject.argument.denial()
    } else {
        subject.argument.conclusion.clone()
    };
    let reply = formulas::convert(&ConvertRequest::new(given.clone(), form), engine)?;
    let conversion = reply.answer();
    if conversion.result.size() > MAX_SIGNS_OF_A_FORM {
        return Err(CommandError::limit(format!(
            "its {form} has over {MAX_SIGNS_OF_A_FORM} signs, which is more than a page shows"
        )));
    }
    let start =
        if subject.is_argument { "the premises and the negated conclusion" } else { "given" };
    let mut steps = vec![(start.to_owned(), shown(&given))];
    steps.extend(conversion.steps.iter().map(|step| (step.law.to_owned(), shown(&step.formula))));
    let caption = if conversion.steps.is_empty() {
        format!("It is in {form} already.")
    } else {
        format!("The last line is in {form}.")
    };
    Working::new(conversion, caption, Some(Drawing::Laws { steps }))
}

fn drawn(branch: &Branch) -> DrawnBranch {
    let lines =
        branch.lines.iter().map(|line| (line.number, shown(&line.formula), line.from)).collect();
    let (branches, closed_by) = match &branch.end {
        End::Split { branches } => (branches.iter().map(drawn).collect(), Vec::new()),
        End::Closed { by } => (Vec::new(), by.clone()),
        End::Open => (Vec::new(), Vec::new()),
    };
    DrawnBranch { lines, branches, closed_by }
}

fn tree(subject: &Subject, engine: &Engine) -> Result<Working, CommandError> {
    let reply = trees::tree(&subject.request(), engine)?;
    let tree = reply.answer();
    let start = if subject.is_argument {
        "the premises and the negated conclusion"
    } else {
        "the formula's negation"
    };
    let end = if tree.model().is_none() {
        "Every branch closes, so it is valid."
    } else {
        "A branch stays open, so it is not valid."
    };
    Working::new(
        tree,
        format!("The tree starts from {start}. {end}"),
        Some(Drawing::Tree { trunk: drawn(&tree.trunk) }),
    )
}

const NO_PROOF: &str = "It is not valid, so it has no proof.";

fn resolution(subject: &Subject, engine: &Engine) -> Result<Working, CommandError> {
    let reply = resolution::prove(&subject.request(), engine)?;
    let search = reply.answer();
    let Outcome::Proved(steps) = &search.outcome else {
        return Working::new(search, NO_PROOF, None);
    };
    if steps.len() > MAX_DRAWN_CLAUSES {
        let caption = format!(
            "The proof has {} clauses, and a page draws up to {MAX_DRAWN_CLAUSES}. You can still copy it.",
            steps.len()
        );
        return Working::new(search, caption, None);
    }
    let node = |step: &sat_core::resolution::Step| {
        let (note, parents) = match step.reason {
            Reason::Given(position) => match search.problem.origin(position) {
                Origin::Premise(index) => (format!("premise {}", index + 1), Vec::new()),
                other => (search.cite(other), Vec::new()),
            },
            Reason::Resolved(parents, on) => (
                format!("on {}", shown(&search.problem.formula(&[on.positive()]))),
                parents.to_vec(),
            ),
        };
        Node {
            label: shown(&search.problem.formula(&step.clause)),
            note,
            parents,
            is_end: step.clause.is_empty(),
        }
    };
    let caption =
        "Each clause is resolved from the two that point to it, down to the empty clause.";
    Working::new(search, caption, Some(Drawing::Graph { nodes: steps.iter().map(node).collect() }))
}

fn deduction(subject: &Subject, engine: &Engine) -> Result<Working, CommandError> {
    let reply = deduction::deduce(&DeductionRequest::new(subject.request()), engine)?;
    let rows =
        |steps: &[deduction::Step]| Drawing::Proof { rows: steps.iter().map(Row::of).collect() };
    let drawing = reply.answer().steps().map(rows);
    let caption = if drawing.is_some() {
        "A natural deduction, with the rules of forall x: Calgary."
    } else {
        NO_PROOF
    };
    Working::new(reply.answer(), caption, drawing)
}
