//! What a CNF file says about how to count it, in the forms that counters and preprocessors write.

use std::collections::BTreeMap;

use casefile_io::printable;
use sat_core::{Fraction, Lit, Var, Weights};

use crate::{ReadError, Summary, Warning};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DirectiveKind {
    /// `c t wmc`
    Task,
    /// `c MUST MULTIPLY BY 2**5`
    Multiplier,
    /// `c p weight -3 0.4 0`
    LiteralWeight,
    /// `w -3 0.4 0` from the competition of 2020, or Cachet's `w 3 0.6` for a variable.
    WeightLine,
    /// miniC2D's `c weights`, with two numbers for each variable.
    AllWeights,
    /// The file has `vars` variables, but shows a higher one.
    ShownBeyond { vars: usize, highest: usize },
    /// It starts so, and may be meant to change the count.
    Unknown(String),
}

/// A line of a file, less the words that tell its kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Directive {
    pub line: u64,
    pub kind: DirectiveKind,
    pub text: String,
}

impl Directive {
    fn words(&self) -> Vec<&str> {
        self.text.split_whitespace().collect()
    }

    pub fn gives_weights(&self) -> bool {
        match self.kind {
            DirectiveKind::LiteralWeight | DirectiveKind::WeightLine => true,
            DirectiveKind::AllWeights => self
                .text
                .trim_start()
                .starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)),
            _ => false,
        }
    }

    fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError::at(self.line, message)
    }

    fn number(&self, word: &str) -> Result<Fraction, ReadError> {
        word.parse().map_err(|error| self.error(format!("found `{}`; {error}", printable(word))))
    }
}

/// How a file asks to be counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counting {
    /// The weights of its literals and its multiplier, for [`sat_core::count_weighted`].
    pub weights: Weights,
    /// What was contradictory, unknown or assumed.
    pub warnings: Vec<Warning>,
}

impl Summary {
    /// Reads the file's weights and multiplier. With a `projection`, the count is to be over those
    /// variables in place of the file's own choice, and the multiplier is left out.
    ///
    /// ```
    /// use sat_core::{Cnf, Interrupt, count_weighted};
    ///
    /// let mut cnf = Cnf::new();
    /// let text = "p cnf 2 1\nc p weight 1 0.2 0\nc MUST MULTIPLY BY 10\n1 2 0\n";
    /// let summary = casefile_dimacs::read(text.as_bytes(), &mut cnf)?;
    /// let weights = summary.counting(None)?.weights;
    /// assert_eq!(count_weighted(&cnf, None, &weights, &Interrupt::new())?, 12.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn counting(&self, projection: Option<&[Var]>) -> Result<Counting, ReadError> {
        let mut reading = Reading {
            summary: self,
            given: BTreeMap::new(),
            multiplier: None,
            cachet_line: None,
            warnings: Vec::new(),
        };
        self.directives.iter().try_for_each(|directive| reading.take(directive))?;
        let mut weights = reading.complete_weights(projection.or(self.shown.as_deref()))?;
        match reading.multiplier.take() {
            Some((line, _)) if projection.is_some() => {
                reading.warn(
                    line,
                    "the multiplier is left out, as it is for the file's own projection",
                );
            }
            Some((_, multiplier)) => weights.set_multiplier(multiplier),
            None => {}
        }
        Ok(Counting { weights, warnings: reading.warnings })
    }

    /// Whether a preprocessor says that each model stands for several of the formula that it had.
    pub fn has_multiplier(&self) -> bool {
        let is_multiplier =
            |it: &Directive| it.kind == DirectiveKind::Multiplier && multiplier_words(it).is_some();
        self.directives.iter().any(is_multiplier)
    }
}

/// The words after `MULTIPLY`, unless the line is prose. Some versions of Arjun misspell that word.
fn multiplier_words(directive: &Directive) -> Option<Vec<&str>> {
    let words = directive.words();
    let verb = words.first()?.to_lowercase();
    ["multiply", "mutiply"].contains(&verb.as_str()).then(|| words[1..].to_vec())
}

struct Reading<'a> {
    summary: &'a Summary,
    /// Each weight with its line.
    given: BTreeMap<Lit, (u64, Fraction)>,
    multiplier: Option<(u64, Fraction)>,
    /// The first line with a weight in Cachet's form.
    cachet_line: Option<u64>,
    warnings: Vec<Warning>,
}

impl Reading<'_> {
    fn warn(&mut self, line: u64, message: impl Into<String>) {
        self.warnings.push(Warning { line, message: message.into() });
    }

    fn take(&mut self, directive: &Directive) -> Result<(), ReadError> {
        use DirectiveKind::{
            AllWeights, LiteralWeight, Multiplier, ShownBeyond, Task, Unknown, WeightLine,
        };
        match (&directive.kind, &directive.words()[..]) {
            (Task, [task]) => self.check_task(directive.line, &task.to_lowercase()),
            (Multiplier, _) => self.take_multiplier(directive)?,
            (LiteralWeight, [lit, weight] | [lit, weight, "0"])
            | (WeightLine, [lit, weight, "0"]) => {
                self.give(directive, self.literal(directive, lit)?, directive.number(weight)?)?;
            }
            (WeightLine, [lit, weight]) => self.take_cachet(directive, lit, weight)?,
            (LiteralWeight | WeightLine, _) => {
                return Err(directive
                    .error("expected a literal, its weight and 0, as in `c p weight -3 0.4 0`"));
            }
            (AllWeights, words) if directive.gives_weights() => self.take_all(directive, words)?,
            (Unknown(start), _) => {
                self.warn(
                    directive.line,
                    format!("this `{}` line is not understood, and is ignored", printable(start)),
                );
            }
            (ShownBeyond { vars, highest }, _) => self.warn(
                directive.line,
                format!(
                    "variable {highest} is shown, and so doubles the count, but the file has {vars}"
                ),
            ),
            (Task | AllWeights, _) => {}
        }
        Ok(())
    }

    fn check_task(&mut self, line: u64, task: &str) {
        if !["mc", "wmc", "pmc", "pwmc", "wpmc"].contains(&task) {
            if task.contains("mc") {
                self.warn(
                    line,
                    format!("the task `{}` is not known, and is ignored", printable(task)),
                );
            }
            return;
        }
        let shows_some = self.summary.shown.as_ref().map(|shown| shown.len() < self.summary.vars);
        let projection = match (task.contains('p'), shows_some) {
            (false, Some(true)) => {
                Some("asks for all variables, but the file shows only some; those are counted")
            }
            (true, None) => {
                Some("asks for a projection, but no variables are shown; all are counted")
            }
            _ => None,
        };
        let weights = match (task.contains('w'), self.summary.has_weights) {
            (false, true) => Some("asks for no weights, but the file has some; they are used"),
            (true, false) => Some("asks for weights, but the file has none"),
            _ => None,
        };
        for mismatch in [projection, weights].into_iter().flatten() {
            self.warn(line, format!("`c t {task}` {mismatch}"));
        }
    }

    fn take_multiplier(&mut self, directive: &Directive) -> Result<(), ReadError> {
        let number = match multiplier_words(directive).as_deref() {
            None => return Ok(()),
            Some([by, number] | [by, number, "0"]) if by.eq_ignore_ascii_case("by") => {
                directive.number(number)?
            }
            Some(_) => return Err(directive.error("expected `c MUST MULTIPLY BY` and one number")),
        };
        match self.multiplier.replace((directive.line, number)) {
            Some((first, _)) => Err(directive.error(format!(
                "a second multiplier, after that of line {first}; keep one, with their product if both apply"
            ))),
            None => Ok(()),
        }
    }

    fn literal(&self, directive: &Directive, word: &str) -> Result<Lit, ReadError> {
        let vars = self.summary.vars;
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
        match self.given.entry(lit).or_insert_with(|| (directive.line, weight.clone())) {
            (first, earlier) if *earlier != weight => Err(directive
                .error(format!("literal {lit} has another weight on line {first}; keep one"))),
            _ => Ok(()),
        }
    }

    /// A weight of -1 marks a variable that is no matter of chance: both its literals weigh 1.
    fn take_cachet(
        &mut self,
        directive: &Directive,
        lit: &str,
        weight: &str,
    ) -> Result<(), ReadError> {
        let (lit, weight) = (self.literal(directive, lit)?, directive.number(weight)?);
        self.cachet_line.get_or_insert(directive.line);
        if weight == Fraction::from(-1) {
            [lit, !lit].into_iter().try_for_each(|lit| self.give(directive, lit, 1.into()))
        } else {
            self.give(directive, lit, weight)
        }
    }

    fn take_all(&mut self, directive: &Directive, words: &[&str]) -> Result<(), ReadError> {
        let (vars, found) = (self.summary.vars, words.len());
        if found != 2 * vars {
            let cause = format!(
                "`c weights` has {found} numbers; it needs two for each of the {vars} variables"
            );
            return Err(directive.error(cause));
        }
        let lits = Var::first(vars).flat_map(|var| [var.positive(), var.negative()]);
        lits.zip(words)
            .try_for_each(|(lit, word)| self.give(directive, lit, directive.number(word)?))
    }

    /// Gives each `counted` variable with one weight the complementary one.
    fn complete_weights(&mut self, counted: Option<&[Var]>) -> Result<Weights, ReadError> {
        let mut counted = counted.map(<[Var]>::to_vec);
        counted.iter_mut().for_each(|vars| vars.sort_unstable());
        let is_counted =
            |var: Var| counted.as_ref().is_none_or(|vars| vars.binary_search(&var).is_ok());
        let mut weights = Weights::new();
        for (&lit, (line, weight)) in self.given.iter().filter(|(lit, _)| is_counted(lit.var())) {
            weights.set(lit, weight.clone());
            if self.given.contains_key(&!lit) {
                continue;
            } else if !(Fraction::from(0)..=Fraction::from(1)).contains(weight) {
                let cause =
                    format!("this weight is no probability, so literal {} needs one too", !lit);
                return Err(ReadError::at(*line, cause));
            }
            weights.set(!lit, Fraction::from(1) - weight.clone());
        }
        let is_lost = |(lit, (_, weight)): &(&Lit, &(u64, Fraction))| {
            !is_counted(lit.var()) && *weight != 1.into()
        };
        if let Some((lit, &(line, _))) = self.given.iter().find(is_lost) {
            let var = lit.var();
            self.warn(
                line,
                format!("weights of variables that are not shown, such as {var}, are ignored"),
            );
        }
        self.halve_unlisted(&mut weights, is_counted);
        Ok(weights)
    }

    /// To Cachet, a variable without a weight is a fair coin.
    fn halve_unlisted(&mut self, weights: &mut Weights, is_counted: impl Fn(Var) -> bool) {
        let Some(line) = self.cachet_line else { return };
        let is_listed = |var: Var| {
            [var.positive(), var.negative()].iter().any(|lit| self.given.contains_key(lit))
        };
        let unlisted: Vec<Var> = Var::first(self.summary.vars)
            .filter(|&var| is_counted(var) && !is_listed(var))
            .collect();
        let (Some(first), Ok(half)) = (unlisted.first(), "1/2".parse::<Fraction>()) else { return };
        for lit in unlisted.iter().flat_map(|var| [var.positive(), var.negative()]) {
            weights.set(lit, half.clone());
        }
        self.warn(line, format!(
            "variables with no `w` line, such as {first}, weigh 0.5 each way, as in Cachet; `w {first} -1` makes that 1"
        ));
    }
}
