//! `nnf`, `cnf`, `dnf` and `tseitin`.

use sat_core::{Formula, Lit, Unknown, Var};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::course::input::{FormulaRequest, Reader};
use crate::course::json::{self, List, Object, Text};
use crate::course::normal_forms::{self, Definitions, Form, FormError};
use crate::course::reply::Reply;
use crate::{CommandError, Engine, Source};

/// A request for [`convert`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertRequest {
    pub(super) formula: Source,
    pub(super) form: Form,
    pub(super) minimal: bool,
}

impl ConvertRequest {
    /// Rewrites `formula` into `form`, step by step.
    pub fn new(formula: Source, form: Form) -> ConvertRequest {
        ConvertRequest { formula, form, minimal: false }
    }

    /// Whether to give, without steps, a CNF or DNF with the fewest clauses or terms.
    #[must_use]
    pub fn with_minimal(self, minimal: bool) -> ConvertRequest {
        ConvertRequest { minimal, ..self }
    }
}

/// A normal form, and the steps that lead to it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Conversion {
    #[serde(skip)]
    pub(crate) given: Formula,
    #[serde(skip)]
    pub(crate) form: Form,
    #[serde(skip)]
    pub(crate) minimal: bool,
    #[serde(serialize_with = "json::text")]
    pub(crate) result: Formula,
    pub(crate) steps: Vec<Rewriting>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Rewriting {
    pub law: &'static str,
    #[serde(serialize_with = "json::text")]
    pub formula: Formula,
}

/// Converts a formula to a normal form.
pub fn convert(
    request: &ConvertRequest,
    engine: &Engine,
) -> Result<Reply<Conversion>, CommandError> {
    let ConvertRequest { form, minimal, .. } = *request;
    let mut reader = Reader::default();
    let given = reader.formula(&request.formula)?;
    let mut steps = Vec::new();
    let result = if minimal {
        normal_forms::minimal(&given, form, engine.interrupt()).map_err(refusal)?
    } else {
        for step in normal_forms::convert(&given, form).map_err(refusal)? {
            steps.push(Rewriting { law: step.law, formula: step.formula });
        }
        steps.last().map_or(&given, |step| &step.formula).clone()
    };
    Ok(Reply::new(Conversion { given, form, minimal, result, steps }, reader.notes))
}

fn refusal(error: FormError) -> CommandError {
    let advice = match error {
        FormError::TooLarge(Form::Dnf) => {
            "`logic models` lists models, and `logic tseitin` gives clauses of linear size"
        }
        FormError::TooLarge(_) => "`logic tseitin` gives clauses of linear size",
        FormError::TooManyAtoms(_) | FormError::Stopped(Unknown::SearchLimit) => {
            "leave out --minimal for a form that may be longer"
        }
        FormError::Stopped(why) => return why.into(),
        FormError::NotTwoLevel => return CommandError::request(error),
    };
    CommandError::limit(format!("{error}; {advice}"))
}

/// Clauses of linear size, in which new atoms stand for subformulas.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Encoding {
    pub(crate) given: Formula,
    pub(crate) parts: Definitions,
}

impl Encoding {
    pub(crate) fn atom(&self, var: Var) -> Formula {
        Formula::atom(&self.parts.names[var.index()])
    }

    pub(crate) fn literal(&self, lit: Lit) -> Formula {
        let atom = self.atom(lit.var());
        if lit.is_positive() { atom } else { !atom }
    }
}

impl Serialize for Encoding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Definitions { names, definitions, top, cnf, .. } = &self.parts;
        let meanings =
            || definitions.iter().map(|(var, meaning)| (&names[var.index()], Text(meaning)));
        let clause = |lits: &[Lit]| -> Vec<Text<Formula>> {
            lits.iter().map(|&lit| Text(self.literal(lit))).collect()
        };
        let mut fields = serializer.serialize_struct("Encoding", 3)?;
        fields.serialize_field("definitions", &Object(meanings))?;
        fields.serialize_field("formula", &Text(top))?;
        fields.serialize_field("clauses", &List(|| cnf.clauses().map(clause)))?;
        fields.end()
    }
}

/// Converts a formula to clauses of linear size, by naming subformulas.
pub fn tseitin(request: &FormulaRequest, _: &Engine) -> Result<Reply<Encoding>, CommandError> {
    let mut reader = Reader::default();
    let given = reader.formula(&request.formula)?;
    let parts = Definitions::new(&given);
    Ok(Reply::new(Encoding { given, parts }, reader.notes))
}
