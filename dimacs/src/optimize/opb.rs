//! OPB: an optional objective and linear constraints, each ended by `;`.

use std::io::Read;

use casefile_io::printable;
use indexmap::IndexSet;
use num_bigint::{BigInt, Sign};
use sat_core::{Interrupt, Lit, Model, SoftClauses, Solver, Unknown, Var};

use super::linear::{Constraint, Relation, SCALE_DOWN, Term};
use crate::scan::{MAX_TOKEN_LENGTH, Scanner};
use crate::{Diagnostic, ReadError, ReadOptions};

const MAX_DIGITS: usize = 1000;
const TERM_FORM: &str = "a term is a whole number and a variable, as in `+3 x1` or `-2 ~x4`";

#[derive(Default)]
pub struct Opb {
    names: IndexSet<String>,
    constraints: Vec<Constraint>,
    objective: Option<Vec<(i128, Lit)>>,
    /// The objective, but for a constant, and negated if it is to be maximised.
    soft: SoftClauses,
}

impl Opb {
    pub fn encode(
        &self,
        solver: &mut dyn Solver,
        interrupt: &Interrupt,
    ) -> Result<&SoftClauses, Unknown> {
        solver.ensure_vars(self.names.len());
        for constraint in &self.constraints {
            interrupt.check()?;
            constraint.encode(solver);
        }
        Ok(&self.soft)
    }

    pub fn var_count(&self) -> usize {
        self.names.len()
    }

    pub fn is_met_by(&self, model: &Model) -> bool {
        self.constraints.iter().all(|constraint| constraint.is_met_by(model))
    }

    pub fn cost(&self, model: &Model) -> Option<i128> {
        let terms = self.objective.as_ref()?.iter();
        Some(terms.filter(|&&(_, lit)| model.holds(lit)).map(|&(weight, _)| weight).sum())
    }

    /// In the order of their names, with `x9` before `x10`.
    pub fn values(&self, model: &Model) -> impl Iterator<Item = (String, bool)> + use<> {
        let values = Var::first(self.names.len()).map(|var| model.value(var));
        let mut named: Vec<(String, bool)> = self.names.iter().cloned().zip(values).collect();
        named.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        named.into_iter()
    }
}

/// Whether a file that starts with `text` is OPB: a comment, an objective or a term comes first.
pub fn is_start(text: &str) -> bool {
    let mut tokens = tokens(text).skip_while(|&token| token == "+" || token == "-");
    let first = tokens.next().unwrap_or("");
    let second = tokens.next().unwrap_or("");
    let is_number = first.starts_with(|c: char| c.is_ascii_digit() || c == '+' || c == '-');
    let starts_term =
        is_number && (split_literal(second).is_some() || first.len() >= MAX_TOKEN_LENGTH);
    starts_term
        || ["*", "min", "max", "soft"].iter().any(|start| text.to_lowercase().starts_with(start))
}

pub fn read(
    scanner: &mut Scanner<impl Read>,
    options: ReadOptions,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Opb, ReadError> {
    let mut opb = Opb::default();
    let mut text = scanner.rest_of_line()?;
    let size =
        |label: &str| text.split_once(label)?.1.split_whitespace().next()?.parse::<usize>().ok();
    let size_line = scanner.line;
    let vars = size("#variable=");
    let constraints = size("#constraint=");
    // The statement so far, and its first line.
    let mut statement = String::new();
    let mut start = scanner.line;
    loop {
        for piece in
            text.split_inclusive(';').take_while(|piece| !piece.trim_start().starts_with('*'))
        {
            start = if statement.trim_start().is_empty() { scanner.line } else { start };
            statement.extend([" ", piece]);
            if let Some(whole) = statement.strip_suffix(';') {
                opb.add_statement(whole).map_err(|fault| fault.on_line(start as usize))?;
                statement.clear();
            }
        }
        if !scanner.skip_blanks()? {
            break;
        }
        text = scanner.rest_of_line()?;
    }
    if !statement.trim().is_empty() {
        let finding = "this statement does not end with `;`";
        warnings.push(options.cut_short(start, finding, "add the `;`")?);
        opb.add_statement(&statement).map_err(|fault| fault.on_line(start as usize))?;
    }
    if let Some(declared) = constraints {
        let found = opb.constraints.len();
        warnings.extend(options.check_count(size_line, "constraints", declared, found)?);
    }
    opb.add_unused(vars.unwrap_or(0));
    Ok(opb)
}

/// Splits at blanks and `*`, before a sign, and around a relation.
fn tokens(statement: &str) -> impl Iterator<Item = &str> {
    let is_relation = |c: char| "<>=≥≤!".contains(c);
    let mut rest = statement;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '*');
        let first = rest.chars().next()?;
        let is_number = first.is_ascii_digit() || "+-".contains(first);
        let ends = |&(_, c): &(usize, char)| match is_relation(first) {
            true => !is_relation(c),
            false => {
                c.is_whitespace()
                    || "*+-~".contains(c)
                    || is_relation(c)
                    || is_number && matches!(c, 'x' | 'X')
            }
        };
        let length = rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(at, _)| at);
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

/// Takes a whole number, whose sign may stand apart, from the start of `tokens`.
fn take_number(tokens: &mut &[&str]) -> Result<BigInt, Diagnostic> {
    let (sign, text) = match tokens.split_off_first().copied().unwrap_or(";") {
        sign @ ("+" | "-") => (sign, tokens.split_off_first().copied().unwrap_or(";")),
        text => text.split_at(usize::from(text.starts_with(['+', '-']))),
    };
    let is_whole = text.len() <= MAX_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
    match text.parse::<BigInt>() {
        Ok(size) if is_whole => Ok(if sign == "-" { -size } else { size }),
        _ if text.len() > MAX_DIGITS => {
            Err(Diagnostic::new(format!("a number has at most {MAX_DIGITS} digits")))
        }
        _ => Err(Diagnostic::new(format!("expected a whole number, found `{}`", printable(text)))
            .advise(TERM_FORM)),
    }
}

/// The name in a literal, and whether it is not negated.
fn split_literal(token: &str) -> Option<(&str, bool)> {
    let name = token.strip_prefix('~').unwrap_or(token);
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_[]{}()^.,#".contains(c));
    is_name.then_some((name, name.len() == token.len()))
}

impl Opb {
    fn add_statement(&mut self, statement: &str) -> Result<(), Diagnostic> {
        let Some((label, terms)) = statement.split_once(':') else {
            return self.add_constraint(&tokens(statement).collect::<Vec<_>>());
        };
        match label.trim().to_lowercase().as_str() {
            "min" | "max" if self.objective.is_some() => {
                Err(Diagnostic::new("a second objective").advise("keep one"))
            }
            sense @ ("min" | "max") => {
                self.set_objective(&tokens(terms).collect::<Vec<_>>(), sense == "min")
            }
            "soft" => Err(Diagnostic::new("soft constraints (WBO) are not supported")
                .advise("give each a variable in the objective")),
            other => Err(Diagnostic::new(format!(
                "expected `min:` or a constraint, found `{}:`",
                printable(other)
            ))),
        }
    }

    fn set_objective(&mut self, tokens: &[&str], is_minimised: bool) -> Result<(), Diagnostic> {
        let mut objective = Vec::new();
        for (weight, lit) in self.terms(tokens)? {
            let is_costly = (weight.sign() == Sign::Plus) == is_minimised;
            let size = u128::try_from(weight.magnitude()).unwrap_or(u128::MAX);
            self.soft
                .add(size, &[lit.negated_if(is_costly)])
                .map_err(|error| Diagnostic::new(error).advise(SCALE_DOWN))?;
            objective.extend(i128::try_from(weight).map(|weight| (weight, lit)));
        }
        self.objective = Some(objective);
        Ok(())
    }

    fn add_constraint(&mut self, tokens: &[&str]) -> Result<(), Diagnostic> {
        if tokens.is_empty() {
            return Ok(());
        }
        let relation = |(at, token): (usize, &&str)| match *token {
            ">=" | "≥" => Some((at, Relation::AtLeast)),
            "<=" | "≤" => Some((at, Relation::AtMost)),
            "=" | "==" => Some((at, Relation::Exactly)),
            _ => None,
        };
        let (at, relation) = tokens
            .iter()
            .enumerate()
            .find_map(relation)
            .ok_or_else(|| Diagnostic::new("a constraint needs `>=`, `<=` or `=`"))?;
        let terms = self.terms(&tokens[..at])?;
        let mut rest = &tokens[at + 1..];
        let bound = take_number(&mut rest)?;
        if let Some(extra) = rest.first() {
            return Err(Diagnostic::new(format!(
                "expected `;` after the bound, found `{}`",
                printable(extra)
            )));
        }
        self.constraints.push(Constraint { terms, relation, bound });
        Ok(())
    }

    fn terms(&mut self, mut tokens: &[&str]) -> Result<Vec<Term>, Diagnostic> {
        let mut terms = Vec::new();
        while !tokens.is_empty() {
            let weight = take_number(&mut tokens)?;
            let token = tokens.split_off_first().copied().unwrap_or("");
            let (name, is_positive) = split_literal(token).ok_or_else(|| {
                Diagnostic::new(format!("expected a variable after {weight}")).advise(TERM_FORM)
            })?;
            if let Some((other, _)) = tokens.first().and_then(|token| split_literal(token)) {
                return Err(Diagnostic::new(format!(
                    "`{name} {other}` is a product, and only linear terms are supported"
                ))
                .advise(TERM_FORM));
            }
            terms.push((weight, self.var(name)?.lit(is_positive)));
        }
        Ok(terms)
    }

    fn var(&mut self, name: &str) -> Result<Var, Diagnostic> {
        let index = self
            .names
            .get_index_of(name)
            .unwrap_or_else(|| self.names.insert_full(name.to_owned()).0);
        Var::try_new(index)
            .ok_or_else(|| Diagnostic::new(format!("the limit is {} variables", Var::LIMIT)))
    }

    /// The competition wants a value for each of `x1` to the declared count. The count may add only so
    /// many, as it must not decide how much memory is taken.
    fn add_unused(&mut self, declared: usize) {
        const MAX_UNUSED: usize = 1 << 20;
        let is_numbered =
            |name: &String| name.strip_prefix('x').is_some_and(|rest| rest.parse::<u32>().is_ok());
        if declared <= self.names.len() + MAX_UNUSED
            && self.names.iter().all(is_numbered)
            && declared > self.names.len()
        {
            self.names.extend((1..=declared).map(|number| format!("x{number}")));
        }
    }
}
