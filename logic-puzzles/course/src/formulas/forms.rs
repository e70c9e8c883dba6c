//! `nnf`, `cnf`, `dnf` and `tseitin`.

use casefile_io::{Advice, CommandError, Engine};
use sat_core::formula::Syntax;
use sat_core::{Formula, Interrupt, Lit, Unknown, Var};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::normal_forms::{self, Definitions, Form, FormError, canonical};
use crate::input::minterms::Function;
use crate::input::notation::as_boolean_algebra;
use crate::input::reader::{Input, dont_cares_need_minimal, only_formula};
use crate::input::requests::FormulaRequest;
use crate::output::json::{self, List, Object, Text};
use crate::output::reply::Reply;
use crate::semantics::wording::plain;

/// A request for [`convert`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertRequest {
    pub(super) formula: FormulaRequest,
    pub(super) form: Form,
    minimal: bool,
    canonical: bool,
    dont_care: Option<FormulaRequest>,
}

impl ConvertRequest {
    /// Rewrites `formula` into `form`, step by step.
    pub fn new(formula: impl Into<FormulaRequest>, form: Form) -> ConvertRequest {
        ConvertRequest {
            formula: formula.into(),
            form,
            minimal: false,
            canonical: false,
            dont_care: None,
        }
    }

    /// Whether to give, without steps, a CNF or DNF with the fewest clauses or terms.
    #[must_use]
    pub fn with_minimal(self, minimal: bool) -> ConvertRequest {
        ConvertRequest { minimal, ..self }
    }

    /// Whether to give a term for each true row, or a clause for each false one, with their numbers.
    #[must_use]
    pub fn with_canonical(self, canonical: bool) -> ConvertRequest {
        ConvertRequest { canonical, ..self }
    }

    /// Lets a minimal form have any value where the formula `dont_care` is true.
    #[must_use]
    pub fn with_dont_care(self, dont_care: Option<FormulaRequest>) -> ConvertRequest {
        ConvertRequest { dont_care, ..self }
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
    /// The normal form.
    #[serde(serialize_with = "json::text")]
    pub result: Formula,
    /// There are none for a minimal or a canonical form.
    pub steps: Vec<Rewriting>,
    #[serde(flatten)]
    pub(crate) rows: Option<RowList>,
    /// The result as Boolean algebra writes it, if the formula was read so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) algebra: Option<String>,
}

/// The minterms of a canonical DNF, or the maxterms of a canonical CNF.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct RowList {
    /// The first is the highest bit of a row's number.
    pub atoms: Vec<String>,
    pub rows: Vec<usize>,
}

impl RowList {
    fn new(
        formula: &Formula,
        atoms: Vec<String>,
        form: Form,
        interrupt: &Interrupt,
    ) -> Result<RowList, CommandError> {
        let listed = match form {
            Form::Dnf => formula.clone(),
            Form::Cnf => !formula,
            Form::Nnf => return Err(CommandError::request("only a CNF or a DNF is canonical")),
        };
        let rows = canonical::true_rows(&listed, &atoms, form, interrupt).map_err(refusal)?;
        Ok(RowList { atoms, rows })
    }
}

/// One step of a [`Conversion`].
#[derive(Clone, Debug, Serialize)]
pub struct Rewriting {
    /// The name of the law that it applies.
    pub law: &'static str,
    /// What that gives.
    #[serde(serialize_with = "json::text")]
    pub formula: Formula,
}

/// Converts a formula to a normal form.
pub fn convert(
    request: &ConvertRequest,
    engine: &Engine,
) -> Result<Reply<Conversion>, CommandError> {
    let sources =
        [&request.formula].into_iter().chain(&request.dont_care).filter_map(FormulaRequest::source);
    let candidates = Input::new(engine, sources).read(|reader| {
        let mut function = reader.function(&request.formula)?;
        if let Some(source) = &request.dont_care {
            let dont_cares = function.dont_care.into_iter().chain([reader.formula(source)?]);
            function.dont_care = Some(Formula::any(dont_cares));
        }
        Ok(function)
    })?;
    let (function, warnings) = match request.minimal {
        true => candidates
            .agreed(|function| Ok(plain(&conversion(function, request, engine)?.result)))?,
        false => candidates.only()?,
    };
    Ok(Reply::new(conversion(&function, request, engine)?, warnings))
}

fn conversion(
    function: &Function,
    request: &ConvertRequest,
    engine: &Engine,
) -> Result<Conversion, CommandError> {
    let ConvertRequest { form, minimal, .. } = *request;
    let given = function.formula.clone();
    let dont_cares = Vec::from_iter(function.dont_care.clone());
    let mut steps = Vec::new();
    let mut rows = None;
    let result = if minimal {
        normal_forms::minimal(&given, &Formula::any(dont_cares), form, engine.interrupt())
            .map_err(refusal)?
    } else if !dont_cares.is_empty() {
        return Err(dont_cares_need_minimal());
    } else if request.canonical {
        let list =
            rows.insert(RowList::new(&given, function.atoms.clone(), form, engine.interrupt())?);
        canonical::of_rows(&list.rows, &list.atoms, form)
    } else {
        for step in normal_forms::convert(&given, form).map_err(refusal)? {
            steps.push(Rewriting { law: step.law, formula: step.formula });
        }
        steps.last().map_or(&given, |step| &step.formula).clone()
    };
    let is_algebra = engine.conventions().syntax() == Syntax::Boolean;
    let algebra = is_algebra.then(|| as_boolean_algebra(&result)).flatten();
    Ok(Conversion { given, form, minimal, result, steps, rows, algebra })
}

fn refusal(error: FormError) -> CommandError {
    let tseitin = Advice::command("logic tseitin", "gives clauses of linear size");
    let limit = CommandError::limit(&error);
    match error {
        FormError::TooLarge(Form::Dnf) => {
            limit.advise(Advice::command("logic models", "lists models")).advise(tseitin)
        }
        FormError::TooLarge(_) => limit.advise(tseitin),
        FormError::TooManyAtoms(_) | FormError::Stopped(Unknown::SearchLimit) => {
            limit.advise("a form that is neither minimal nor canonical needs no search")
        }
        FormError::Stopped(why) => why.into(),
        FormError::NotTwoLevel => CommandError::request(error),
    }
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
pub fn tseitin(request: &FormulaRequest, engine: &Engine) -> Result<Reply<Encoding>, CommandError> {
    let (given, warnings) = only_formula(request, engine)?;
    let parts = Definitions::new(&given);
    Ok(Reply::new(Encoding { given, parts }, warnings))
}
