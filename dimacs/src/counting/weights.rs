//! The weights that a file gives, and those that its format supplies for the other literals.

use std::collections::BTreeMap;

use casefile_io::printable;
use sat_core::{Fraction, Lit, Var, Weights};

use crate::read::directive::{Directive, DirectiveKind};
use crate::{FileFormat, ReadError, Summary};

impl Summary {
    /// The formats that the file's weights could be in.
    pub(super) fn weight_formats(&self) -> Vec<FileFormat> {
        let lines = self.weight_lines();
        let is_cachets = |line: &Directive| !line.has_zero() && !line.text.trim().starts_with('-');
        if let Some(chosen) = self.options.format.filter(|format| format.is_for_counting()) {
            vec![chosen]
        } else if self.has_wcnf_header {
            vec![FileFormat::Mc2020]
        } else if lines.clone().next().is_none() {
            vec![FileFormat::Mc2021]
        } else if lines.clone().all(is_cachets) {
            vec![FileFormat::Cachet]
        } else if lines.clone().all(Directive::has_zero) {
            vec![FileFormat::Mc2021, FileFormat::Mc2020]
        } else {
            vec![FileFormat::Cachet, FileFormat::Mc2021, FileFormat::Mc2020]
        }
    }
}

/// The weights in a file's lines.
pub(super) struct Given {
    pub format: FileFormat,
    vars: usize,
    /// Each weight with its line.
    weights: BTreeMap<Lit, (u64, Fraction)>,
}

impl Given {
    pub fn read(summary: &Summary, format: FileFormat) -> Result<Given, ReadError> {
        let mut given = Given { format, vars: summary.vars, weights: BTreeMap::new() };
        for directive in summary.directives.iter().filter(|line| line.gives_weights()) {
            match (&directive.kind, &directive.words()[..]) {
                (DirectiveKind::AllWeights, words) => given.take_all(directive, words)?,
                (_, [lit, weight] | [lit, weight, "0"]) => given.take(directive, lit, weight)?,
                _ => {
                    let form = "expected a literal, its weight and 0, as in `c p weight -3 0.4 0`";
                    return Err(directive.error(form));
                }
            }
        }
        Ok(given)
    }

    fn take(&mut self, directive: &Directive, lit: &str, weight: &str) -> Result<(), ReadError> {
        let lit = self.literal(directive, lit)?;
        let weight = directive.number(weight)?;
        // To Cachet, -1 marks a variable that is no matter of chance: both its literals weigh 1.
        let is_cachets =
            self.format == FileFormat::Cachet && directive.kind == DirectiveKind::WeightLine;
        if is_cachets && weight == Fraction::from(-1) {
            [lit, !lit].into_iter().try_for_each(|lit| self.give(directive, lit, 1.into()))
        } else {
            self.give(directive, lit, weight)
        }
    }

    fn literal(&self, directive: &Directive, word: &str) -> Result<Lit, ReadError> {
        let vars = self.vars;
        let lit =
            word.parse().ok().and_then(Lit::from_dimacs).filter(|lit| lit.var().index() < vars);
        lit.ok_or_else(|| {
            directive.error(format!(
                "`{}` is not a literal of the file's {vars} variables",
                printable(word)
            ))
        })
    }

    fn give(&mut self, directive: &Directive, lit: Lit, weight: Fraction) -> Result<(), ReadError> {
        match self.weights.entry(lit).or_insert_with(|| (directive.line, weight.clone())) {
            (first, earlier) if *earlier != weight => Err(directive
                .error(format!("literal {lit} has another weight on line {first}"))
                .advise("keep one")),
            _ => Ok(()),
        }
    }

    fn take_all(&mut self, directive: &Directive, words: &[&str]) -> Result<(), ReadError> {
        let vars = self.vars;
        let found = words.len();
        if found != 2 * vars {
            return Err(directive
                .error(format!("`c weights` has {found} numbers"))
                .advise(format!("it needs two for each of the {vars} variables")));
        }
        let lits = Var::first(vars).flat_map(|var| [var.positive(), var.negative()]);
        lits.zip(words)
            .try_for_each(|(lit, word)| self.give(directive, lit, directive.number(word)?))
    }

    /// The weights of the `counted` variables, which are sorted; `None` is all.
    pub fn complete(&self, counted: Option<&[Var]>) -> Result<Weights, ReadError> {
        let mut weights = Weights::new();
        for (&lit, (line, weight)) in &self.weights {
            if !is_among(lit.var(), counted) {
                continue;
            }
            weights.set(lit, weight.clone());
            if self.format == FileFormat::Mc2020 || self.weights.contains_key(&!lit) {
                continue;
            } else if !(Fraction::from(0)..=Fraction::from(1)).contains(weight) {
                let cause =
                    format!("this weight is no probability, so literal {} needs one too", !lit);
                return Err(ReadError::at(*line, cause));
            }
            weights.set(!lit, Fraction::from(1) - weight.clone());
        }
        if let Ok(half) = "1/2".parse::<Fraction>() {
            for lit in self.fair_coins(counted).flat_map(|var| [var.positive(), var.negative()]) {
                weights.set(lit, half.clone());
            }
        }
        Ok(weights)
    }

    /// To Cachet, a variable without a weight is a fair coin.
    pub fn fair_coins(&self, counted: Option<&[Var]>) -> impl Iterator<Item = Var> {
        let vars = if self.format == FileFormat::Cachet { self.vars } else { 0 };
        let is_listed = |var: Var| {
            [var.positive(), var.negative()].iter().any(|lit| self.weights.contains_key(lit))
        };
        Var::first(vars).filter(move |&var| is_among(var, counted) && !is_listed(var))
    }

    /// The variables whose weights a count over `counted` leaves out, each with its line.
    pub fn left_out(&self, counted: Option<&[Var]>) -> impl Iterator<Item = (Var, u64)> {
        let telling = self.weights.iter().filter(|(_, (_, weight))| *weight != 1.into());
        let vars = telling.map(|(lit, &(line, _))| (lit.var(), line));
        vars.filter(move |&(var, _)| !is_among(var, counted))
    }
}

fn is_among(var: Var, sorted: Option<&[Var]>) -> bool {
    sorted.is_none_or(|vars| vars.binary_search(&var).is_ok())
}
