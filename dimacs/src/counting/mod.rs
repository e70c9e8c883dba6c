//! What a CNF file says about how to count it, in the forms that counters and preprocessors write.
//! Some files can be read in two ways. Both are then counted, and must agree.

mod weights;

use casefile_io::printable;
use sat_core::{Fraction, Var, Weights};

use crate::faults::on_line;
use crate::read::directive::{DirectiveKind, Task};
use crate::{Diagnostic, FileFormat, ReadError, Summary};
use weights::Given;

/// How a file asks to be counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counting {
    /// What was irregular, or left out.
    pub warnings: Vec<Diagnostic>,
    pub(crate) format: FileFormat,
    pub(crate) weights: Weights,
    pub(crate) multiplier: Option<Fraction>,
    pub(crate) rivals: Vec<Rival>,
}

/// Another plausible reading of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rival {
    pub line: u64,
    pub doubt: Doubt,
    pub weights: Weights,
    pub scope: Scope,
}

/// Why a file has another reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// Its `w` lines could be of this format too.
    Format(FileFormat),
    /// Its `c t` line asks for less than the other lines give.
    Task,
    /// Its `c ind` lines may be a hint and no projection, as other variables have weights.
    Support,
}

/// The variables that a rival reading counts over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Same,
    All,
    These(Vec<Var>),
}

impl Summary {
    /// Reads the file's weights and multiplier. With a `projection`, the count is to be over those
    /// variables in place of the file's own choice, and the multiplier is left out.
    ///
    /// ```
    /// use sat_core::{Cnf, Interrupt, Var};
    ///
    /// let mut cnf = Cnf::new();
    /// let text = "p cnf 2 1\nc p weight 1 0.2 0\nc MUST MULTIPLY BY 10\n1 2 0\n";
    /// let summary = casefile_dimacs::read(text.as_bytes(), &mut cnf)?;
    /// let vars: Vec<Var> = Var::first(summary.vars).collect();
    /// let count = summary.counting(None)?.count(&cnf, &summary, &vars, &Interrupt::new())?;
    /// assert_eq!(count.value, 12.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn counting(&self, projection: Option<&[Var]>) -> Result<Counting, ReadError> {
        let mut counted = projection.or(self.shown.as_deref()).map(<[Var]>::to_vec);
        counted.iter_mut().for_each(|vars| vars.sort_unstable());
        let counted = counted.as_deref();
        let mut warnings = self.check_projection(projection.is_some())?;
        let (given, mut counting) = self.weigh(counted)?;
        counting.warnings.append(&mut warnings);
        if let Some(task) = self.task()? {
            if task.is_weighted && !self.has_weights {
                counting.warnings.extend(self.lacks_lines(task, "weights")?);
            }
            counting.rivals.extend(self.as_task_says(
                task,
                &given,
                counted,
                projection.is_some(),
            )?);
        }
        if let Some((var, line)) = given.left_out(counted).next() {
            let message =
                format!("weights of variables that are not shown, such as {var}, are ignored");
            counting.warnings.push(on_line(line, message));
            if let (Some(line), Some(shown), None) = (self.support_line, counted, projection) {
                counting.rivals.push(with_all_weights(line, &given, shown)?);
            }
        }
        match self.multiplier()? {
            Some((line, _)) if projection.is_some() => {
                let message = "the multiplier is left out, as it is for the file's own projection";
                counting.warnings.push(on_line(line, message));
            }
            multiplier => counting.multiplier = multiplier.map(|(_, factor)| factor),
        }
        Ok(counting)
    }

    /// Refuses a file that leaves it unclear which variables it shows, for a count or a list of
    /// models. If the user's own projection `is_given`, only a line that could be a weight matters.
    pub fn check_projection(&self, is_given: bool) -> Result<Vec<Diagnostic>, ReadError> {
        for directive in &self.directives {
            match &directive.kind {
                // Without a number, it is prose.
                DirectiveKind::Unknown(start) if directive.starts_with_number() => {
                    return Err(directive
                        .error(format!(
                            "this `{}` line is not understood, and could change the answer",
                            printable(start)
                        ))
                        .advise("correct it or delete it"));
                }
                DirectiveKind::ShownBeyond { vars, highest } if !is_given => {
                    return Err(directive
                        .error(format!("variable {highest} is shown, but the file has {vars}"))
                        .advise("correct this line or the header"));
                }
                _ => {}
            }
        }
        match self.task()? {
            Some(task) if task.is_projected && self.shown.is_none() && !is_given => {
                Ok(Vec::from_iter(self.lacks_lines(task, "shown variables")?))
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Whether a preprocessor says that each model stands for several of the formula that it had.
    pub fn has_multiplier(&self) -> bool {
        self.directives.iter().any(|directive| directive.multiplier_words().is_some())
    }

    fn task(&self) -> Result<Option<Task>, ReadError> {
        let mut tasks = self.directives.iter().filter_map(|line| line.task().transpose());
        let is_weighted = self.has_weights;
        let of_header = self.pcnf_line.map(|line| Task { line, is_projected: true, is_weighted });
        Ok(tasks.next().transpose()?.or(of_header))
    }

    /// The `task` promises `things` that are not there. They often stand last, where a cut takes them.
    fn lacks_lines(&self, task: Task, things: &str) -> Result<Option<Diagnostic>, ReadError> {
        // A preprocessor may have folded them all into its multiplier, which it writes last.
        if self.has_multiplier() {
            return Ok(None);
        }
        let finding = format!("this line announces {things}, but there are none");
        self.options.cut_short(task.line, &finding, "correct this line").map(Some)
    }

    /// The weights in the likeliest format that can read them. The other formats become rivals.
    fn weigh(&self, counted: Option<&[Var]>) -> Result<(Given, Counting), ReadError> {
        let read = |format| -> Result<(Given, Weights), ReadError> {
            let given = Given::read(self, format)?;
            let weights = given.complete(counted)?;
            Ok((given, weights))
        };
        let mut readings: Vec<_> = self.weight_formats().into_iter().map(read).collect();
        readings.sort_by_key(Result::is_err);
        let (given, weights) = readings.remove(0)?;
        let first_weight = self.directives.iter().find(|line| line.gives_weights());
        let line = first_weight.map_or(1, |directive| directive.line);
        let others = readings.into_iter().flatten().filter(|(_, other)| *other != weights);
        let rivals = others.map(|(other, weights)| Rival {
            line,
            doubt: Doubt::Format(other.format),
            weights,
            scope: Scope::Same,
        });
        let rivals = rivals.collect();
        let mut warnings = Vec::new();
        if let (Some(var), None) = (given.fair_coins(counted).next(), self.options.format) {
            warnings.push(on_line(line, format!("variables with no `w` line, such as {var}, weigh 0.5 each way, as in Cachet")).advise(format!("`w {var} -1` makes that 1")));
        }
        let format = given.format;
        Ok((given, Counting { warnings, format, weights, multiplier: None, rivals }))
    }

    /// The reading that drops the weights or the projection which `task` does not ask for.
    fn as_task_says(
        &self,
        task: Task,
        given: &Given,
        counted: Option<&[Var]>,
        is_projection_given: bool,
    ) -> Result<Option<Rival>, ReadError> {
        // What a preprocessor shows is part of its result, whatever the task was.
        let is_files_own = !is_projection_given && !self.has_multiplier();
        let shows_some = counted.is_some_and(|vars| vars.len() < self.vars);
        let drops_projection = !task.is_projected && shows_some && is_files_own;
        let drops_weights = !task.is_weighted && self.has_weights;
        if !drops_projection && !drops_weights {
            return Ok(None);
        }
        let (scope, counted) =
            if drops_projection { (Scope::All, None) } else { (Scope::Same, counted) };
        let weights = if drops_weights { Weights::new() } else { given.complete(counted)? };
        Ok(Some(Rival { line: task.line, doubt: Doubt::Task, weights, scope }))
    }

    /// The preprocessor's factor, and its line.
    fn multiplier(&self) -> Result<Option<(u64, Fraction)>, ReadError> {
        let mut found = None;
        for directive in &self.directives {
            let factor = match directive.multiplier_words().as_deref() {
                None => continue,
                Some([by, number] | [by, number, "0"]) if by.eq_ignore_ascii_case("by") => {
                    directive.number(number)?
                }
                Some(_) => {
                    return Err(directive.error("expected `c MUST MULTIPLY BY` and one number"));
                }
            };
            if let Some((first, _)) = found.replace((directive.line, factor)) {
                return Err(directive
                    .error(format!("a second multiplier, after that of line {first}"))
                    .advise("keep one, with their product if both apply"));
            }
        }
        Ok(found)
    }
}

/// The reading that counts over every variable with a weight, besides the `shown` ones.
fn with_all_weights(line: u64, given: &Given, shown: &[Var]) -> Result<Rival, ReadError> {
    let mut vars: Vec<Var> = given.left_out(Some(shown)).map(|(var, _)| var).collect();
    vars.extend(shown);
    vars.sort_unstable();
    vars.dedup();
    let weights = given.complete(Some(&vars))?;
    Ok(Rival { line, doubt: Doubt::Support, weights, scope: Scope::These(vars) })
}
