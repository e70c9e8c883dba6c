//! The workbench: the verdict on a formula or an argument, and each kind of working.

use sat_core::Formula;
use sat_core::formula::Notation;
use sat_core::resolution::{Outcome, Reason};
use serde::{Deserialize, Serialize};

use super::editor::Row;
use super::{Typed, shown, written};
use crate::course::argument::{Argument, has_turnstile};
use crate::course::deduction::step::Step;
use crate::course::normal_forms::Form;
use crate::course::questions::{Assignment, find_model};
use crate::course::reader::{Candidates, Input};
use crate::course::trees::grow::{Branch, End};
use crate::course::{self, ArgumentRequest, ConvertRequest, DeductionRequest, TableRequest};
use crate::render::Format;
use crate::render::course::Render;
use crate::{CommandError, Conventions, Engine, Source};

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
    /// Reads what was typed, and lets `choose` settle between its readings.
    fn read(
        typed: &Typed,
        choose: impl FnOnce(Candidates<Subject>) -> Result<(Subject, Vec<course::Note>), CommandError>,
    ) -> Result<Subject, CommandError> {
        let engine = typed.engine()?;
        let source = typed.source()?;
        let is_argument = has_turnstile(&source.text);
        let candidates = Input::new(&engine, [&source]).read(|reader| {
            let argument = match is_argument {
                true => reader.argument(&ArgumentRequest::written(source.clone()))?,
                false => Argument::new(&[], &reader.formula(&source)?),
            };
            Ok(Subject { argument, is_argument })
        })?;
        Ok(choose(candidates)?.0)
    }

    /// The reading on whose verdict all agree.
    fn agreed(typed: &Typed) -> Result<Subject, CommandError> {
        Subject::read(typed, |candidates| {
            candidates.agreed(|subject| Ok(subject.overview()?.verdict))
        })
    }

    /// As an argument in the plain notation.
    fn request(&self) -> ArgumentRequest {
        ArgumentRequest::written(Source::new("the argument", self.argument.to_string()))
    }
}

fn source(formula: &Formula) -> Source {
    Source::new("the formula", formula.to_string())
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Overview {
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

pub(super) fn overview(typed: Typed) -> Result<Overview, CommandError> {
    Subject::agreed(&typed)?.overview()
}

impl Subject {
    fn overview(&self) -> Result<Overview, CommandError> {
        let Subject { ref argument, is_argument } = *self;
        let model_of = |formula: &Formula| find_model(formula, Engine::default().solver());
        let countermodel = model_of(&argument.denial())?;
        let model = model_of(&Formula::all(argument.formulas().cloned()))?;
        let verdict = match (is_argument, &countermodel, &model) {
            (true, Some(_), _) => {
                "Not valid: the premises can be true while the conclusion is false."
            }
            (true, None, Some(_)) => "Valid: the conclusion is true whenever the premises are.",
            (true, None, None) => "Valid, because the premises cannot all be true.",
            (false, None, _) => "Valid: it is true in every row, so it is a tautology.",
            (false, Some(_), Some(_)) => "Contingent: it can be true, and it can be false.",
            (false, Some(_), None) => "Unsatisfiable: it is false in every row.",
        };
        let is_valid = countermodel.is_none();
        let case = |label, model: Option<Assignment>| {
            let values: Vec<_> =
                model?.iter().map(|(atom, value)| (atom.to_owned(), value)).collect();
            (!values.is_empty()).then_some(Case { label, values })
        };
        let cases = match is_argument {
            true => [case("Countermodel", countermodel), None],
            false => {
                [case("True when", model.filter(|_| !is_valid)), case("False when", countermodel)]
            }
        };
        let bracketed =
            |formula: &Formula| formula.display(Notation::Unicode).fully_bracketed().to_string();
        let premises: Vec<String> = argument.premises.iter().map(bracketed).collect();
        let start =
            if is_argument { format!("{} ∴ ", premises.join(", ")) } else { String::new() };
        Ok(Overview {
            reading: (start + &bracketed(&argument.conclusion)).trim_start().to_owned(),
            is_valid,
            verdict: verdict.to_owned(),
            cases: cases.into_iter().flatten().collect(),
        })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WorkingRequest {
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
pub(super) struct Working {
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
pub(super) struct Node {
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

pub(super) fn working(request: WorkingRequest) -> Result<Working, CommandError> {
    let subject = &match request.part {
        Part::Table | Part::Nnf | Part::Cnf | Part::Dnf => {
            Subject::read(&request.typed, |candidates| candidates.only())?
        }
        Part::Tree | Part::Resolution | Part::Deduction => Subject::agreed(&request.typed)?,
    };
    let engine = &Engine::default().with_conventions(Conventions::PLAIN);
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
    let reply = course::table(&TableRequest::new(subject.argument.formulas().map(source)), engine)?;
    let table = reply.answer();
    let column_of = |formula| table.columns.iter().position(|column| column == formula);
    let main: Vec<usize> = subject.argument.formulas().filter_map(column_of).collect();
    let refutes = |row: &usize| match main.split_last() {
        Some((&conclusion, premises)) => {
            !table.rows[*row][conclusion] && premises.iter().all(|&column| table.rows[*row][column])
        }
        None => false,
    };
    let marked: Vec<usize> =
        (0..table.rows.len()).filter(refutes).filter(|_| subject.is_argument).collect();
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
    let reply = course::convert(&ConvertRequest::new(source(&given), form), engine)?;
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
    let reply = course::tree(&subject.request(), engine)?;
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
    let reply = course::prove(&subject.request(), engine)?;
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
            Reason::Given(position) => {
                (search.cite(search.problem.origin(position)).replace(", line", ""), Vec::new())
            }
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
    let reply = course::deduce(&DeductionRequest::new(subject.request()), engine)?;
    let rows = |steps: &Vec<Step>| Drawing::Proof { rows: steps.iter().map(Row::of).collect() };
    let drawing = reply.answer().0.as_ref().ok().map(rows);
    let caption = if drawing.is_some() {
        "A natural deduction, with the rules of forall x: Calgary."
    } else {
        NO_PROOF
    };
    Working::new(reply.answer(), caption, drawing)
}
