//! `nnf`, `cnf`, `dnf` and `tseitin`.

use std::io::Write;

use casefile_io::cli::Failure;
use logic_puzzles::normal_forms::{self, Definitions, Form, FormError, Step};
use sat_core::{Cnf, Formula, Lit, Unknown};
use serde_json::{Value, json};

use super::arguments::{FormulaArgument, HELP};
use super::wording::{atom, echo, write_reading};
use crate::context::Context;
use logic_puzzles::render::Format;

#[derive(clap::Args)]
pub struct Conversion {
    #[arg(allow_hyphen_values = true, help = HELP)]
    formula: FormulaArgument,
    /// How to write the working
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn refusal(error: FormError) -> Failure {
    let advice = match error {
        FormError::TooLarge(Form::Dnf) => {
            "; `logic models` lists models, and `logic tseitin` gives clauses of linear size"
        }
        FormError::TooLarge(_) => "; `logic tseitin` gives clauses of linear size",
        FormError::TooManyAtoms(_) | FormError::Stopped(Unknown::SearchLimit) => {
            "; leave out --minimal for a form that may be longer"
        }
        _ => "",
    };
    Failure::stopped(format!("{error}{advice}"))
}

/// The steps, of which a minimal form has none, and the result.
fn convert(
    formula: &Formula,
    form: Form,
    minimal: bool,
    context: &Context,
) -> Result<(Vec<Step>, Formula), Failure> {
    if minimal {
        let result = normal_forms::minimal(formula, form, &context.interrupt).map_err(refusal)?;
        return Ok((Vec::new(), result));
    }
    let steps = normal_forms::convert(formula, form).map_err(refusal)?;
    let result = steps.last().map_or(formula, |step| &step.formula).clone();
    Ok((steps, result))
}

/// Writes `cnf` with a comment for each variable. With `--json`, the file is one string.
fn write_dimacs(cnf: &Cnf, meanings: &[String], context: &mut Context) -> Result<(), Failure> {
    let comments: String =
        meanings.iter().zip(1..).map(|(meaning, number)| format!("{number} {meaning}\n")).collect();
    if !context.json {
        return Ok(casefile_dimacs::write_cnf(context, cnf, &comments)?);
    }
    let mut file = Vec::new();
    casefile_dimacs::write_cnf(&mut file, cnf, &comments)?;
    context.write_json(&json!({"dimacs": String::from_utf8_lossy(&file)}))
}

impl Conversion {
    pub fn show(self, form: Form, minimal: bool, context: &mut Context) -> Result<(), Failure> {
        let (formula, format) = (self.formula.read()?, self.format);
        let (steps, result) = convert(&formula, form, minimal, context)?;
        if context.json {
            let step = |step: &Step| json!({"law": step.law, "formula": step.formula.to_string()});
            let steps: Value = steps.iter().map(step).collect();
            return context.write_json(&json!({"result": result.to_string(), "steps": steps}));
        }
        let name = if minimal { format!("Minimal {form}") } else { form.to_string() };
        if format == Format::Text && steps.is_empty() {
            write_reading(context, &formula)?;
            if !minimal {
                writeln!(context, "It is in {form} already.")?;
            }
        } else {
            let given =
                if format == Format::Text { echo(&formula) } else { format.formula(&formula) };
            let mut rows = vec![vec!["given".to_owned(), given]];
            rows.extend(steps.iter().map(|step| {
                let line = match format {
                    Format::Text if step.formula == result => echo(&result),
                    _ => format.formula(&step.formula),
                };
                vec![format.text(step.law), line]
            }));
            format.table(context, &["Law".to_owned(), "Formula".to_owned()], &rows)?;
            writeln!(context)?;
        }
        Ok(writeln!(context, "{name}: {}", format.formula(&result))?)
    }

    pub fn dimacs(self, minimal: bool, context: &mut Context) -> Result<(), Failure> {
        let formula = self.formula.read()?;
        let (_, result) = convert(&formula, Form::Cnf, minimal, context)?;
        // Atoms that the conversion drops keep their variables, so the model count stays the same.
        let mention = |name| Formula::atom(name) | !Formula::atom(name);
        let all = Formula::all(formula.atoms().into_iter().map(mention).chain([result]));
        let (cnf, atoms) = all.cnf(usize::MAX).map_err(Failure::stopped)?;
        let names: Vec<String> = atoms.iter().map(|(name, _)| atom(name)).collect();
        write_dimacs(&cnf, &names, context)
    }

    pub fn tseitin(self, dimacs: bool, context: &mut Context) -> Result<(), Failure> {
        let (formula, format) = (self.formula.read()?, self.format);
        let Definitions { names, definitions, top, cnf, .. } = Definitions::new(&formula);
        let atoms: Vec<Formula> = names.iter().map(Formula::atom).collect();
        let literal = |lit: &Lit| {
            let atom = &atoms[lit.var().index()];
            if lit.is_positive() { atom.clone() } else { !atom }
        };
        if dimacs {
            let mut meanings: Vec<String> = atoms.iter().map(Formula::to_string).collect();
            for (var, meaning) in &definitions {
                meanings[var.index()] = Format::Text.formula(&atoms[var.index()].iff(meaning));
            }
            return write_dimacs(&cnf, &meanings, context);
        }
        if context.json {
            let definitions: Value = definitions
                .iter()
                .map(|(var, meaning)| (&names[var.index()], meaning.to_string()))
                .collect();
            let clause = |lits: &[Lit]| -> Value {
                lits.iter().map(|lit| literal(lit).to_string()).collect()
            };
            let clauses: Value = cnf.clauses().map(clause).collect();
            return context.write_json(
                &json!({"definitions": definitions, "formula": top.to_string(), "clauses": clauses}),
            );
        }
        if format == Format::Text {
            write_reading(context, &formula)?;
            writeln!(context)?;
        }
        if !definitions.is_empty() {
            let rows: Vec<Vec<String>> = definitions
                .iter()
                .map(|(var, meaning)| vec![format.formula(&atoms[var.index()].iff(meaning))])
                .collect();
            format.table(context, &["Definitions".to_owned()], &rows)?;
            writeln!(context, "\nThe formula becomes: {}\n", format.formula(&top))?;
        }
        let row = |lits: &[Lit]| vec![format.formula(&Formula::any(lits.iter().map(literal)))];
        let rows: Vec<Vec<String>> = cnf.clauses().map(row).collect();
        Ok(format.table(context, &["Clauses".to_owned()], &rows)?)
    }
}
