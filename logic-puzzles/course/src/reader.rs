//! Reading the texts of a request in each plausible way, and keeping one if they agree.

use casefile_io::{Doubt, Setting};
use sat_core::Formula;

use super::argument::{AMBIGUOUS_SLASH, Argument, Parts, has_turnstile, read_parts, without_words};
use super::function::{self, Function};
use super::input::{
    ArgumentRequest, NumberedPremise, Subject, conjunction, dont_cares_need_minimal, formulas,
    locate,
};
use super::notation::{Ambiguity, Dialect, Readings, Survey};
use super::reply::Note;
use crate::{CommandError, Engine, Source};
use casefile_io::{read_normalised, without_comment};

/// The texts of one request.
pub(crate) struct Input<'a> {
    engine: &'a Engine,
    sources: Vec<&'a Source>,
    survey: Survey,
    setting: Setting,
}

/// What was read in each plausible way, with the notes on it.
pub(crate) struct Candidates<'a, T> {
    sources: Vec<&'a Source>,
    readings: Readings<(T, Vec<Note>)>,
    setting: Setting,
}

impl<'a> Input<'a> {
    /// `sources` hold formulas, lists of them or arguments.
    pub fn new(engine: &'a Engine, sources: impl IntoIterator<Item = &'a Source>) -> Input<'a> {
        let sources: Vec<&Source> = sources.into_iter().collect();
        let texts: Vec<String> = sources.iter().map(|source| only_formulas(&source.text)).collect();
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let survey = Survey::new(engine.conventions(), &texts, &[]);
        Input { engine, sources, survey, setting: Setting::Request }
    }

    /// With a proof, a tree or an answer that is about those formulas.
    #[must_use]
    pub fn with_working(mut self, working: &'a Source) -> Input<'a> {
        self.sources.push(working);
        Input { survey: self.survey.with_working(&working.text), ..self }
    }

    /// Where the user is told to choose between readings.
    #[must_use]
    pub fn with_setting(self, setting: Setting) -> Input<'a> {
        Input { setting, ..self }
    }

    /// Calls `read` once for each plausible reading.
    pub fn read<T>(
        self,
        read: impl Fn(&mut Reader) -> Result<T, CommandError>,
    ) -> Result<Candidates<'a, T>, CommandError> {
        let readings = self.survey.read(|dialect| {
            self.engine.interrupt().check()?;
            let engine = self.engine.clone().with_conventions(dialect.conventions());
            let mut reader = Reader { dialect, engine, formulas: Vec::new(), notes: Vec::new() };
            let value = read(&mut reader)?;
            Ok::<_, CommandError>(((value, reader.notes), reader.formulas))
        })?;
        // A reading that was cut short must not pass for one that is implausible.
        self.engine.interrupt().check()?;
        Ok(Candidates { sources: self.sources, readings, setting: self.setting })
    }
}

/// `text` with spaces in place of all that is not a formula.
fn only_formulas(text: &str) -> String {
    let mut text = without_words(text);
    let heading = function::heading_length(&text);
    text.replace_range(..heading, &" ".repeat(heading));
    text
}

impl<T> Candidates<'_, T> {
    /// The one reading there is, for a command whose result shows the formulas themselves.
    pub fn only(self) -> Result<(T, Vec<Note>), CommandError> {
        let ambiguity = self.readings.any_difference(self.setting);
        self.unless(ambiguity)
    }

    /// The first reading, if they all have the same `result`, which says it in a few words.
    pub fn agreed<Words: Into<String>>(
        self,
        result: impl Fn(&T) -> Result<Words, CommandError>,
    ) -> Result<(T, Vec<Note>), CommandError> {
        let words = |(value, _): &(T, Vec<Note>)| result(value).map(Into::into);
        let ambiguity = self.readings.disagreement(self.setting, words)?;
        self.unless(ambiguity)
    }

    /// The first reading, for a command that answers nothing yet.
    pub fn first(self) -> (T, Vec<Note>) {
        self.readings.into_first()
    }

    fn unless(self, ambiguity: Option<Ambiguity>) -> Result<(T, Vec<Note>), CommandError> {
        let Some(ambiguity) = ambiguity else { return Ok(self.first()) };
        let source = self.sources[ambiguity.text];
        Err(ambiguity.into_diagnostic().in_source(source).into())
    }
}

/// Reads texts in one dialect, and gathers their formulas and the notes on them.
pub(crate) struct Reader<'a> {
    dialect: &'a Dialect,
    /// With the dialect's choices made, for reading any working in the same way.
    pub engine: Engine,
    formulas: Vec<Formula>,
    notes: Vec<Note>,
}

impl Reader<'_> {
    pub fn formula(&mut self, source: &Source) -> Result<Formula, CommandError> {
        let function = self.function(source)?;
        match function.dont_care {
            None => Ok(function.into_formula()),
            Some(_) => Err(dont_cares_need_minimal()),
        }
    }

    /// A formula, perhaps with a name, or a list of rows that may have don't-cares.
    pub fn function(&mut self, source: &Source) -> Result<Function, CommandError> {
        let defined = function::read_definition(&source.text, self.dialect);
        match defined.map_err(|error| locate(source, error))? {
            Some(function) => {
                self.formulas.push(function.formula.clone());
                Ok(function)
            }
            None => self.written_formula(source).map(Function::from),
        }
    }

    fn written_formula(&mut self, source: &Source) -> Result<Formula, CommandError> {
        let text = source.text.trim_end();
        let mut formula = self.dialect.read(text, text).map_err(|error| locate(source, error))?;
        if self.dialect.is_special(Doubt::Turnstile) && has_turnstile(text) {
            let argument =
                Argument::read(text, self.dialect).map_err(|error| locate(source, error))?;
            formula = Formula::all(argument.premises).implies(argument.conclusion);
        }
        self.formulas.push(formula.clone());
        Ok(formula)
    }

    /// An answer to a question about `given`, whose atoms are the only ones.
    pub fn answer(&mut self, source: &Source, given: &Formula) -> Result<Formula, CommandError> {
        let dialect = &Dialect::for_answer(self.dialect.conventions(), given.atoms());
        let engine = self.engine.clone();
        let mut reader = Reader { dialect, engine, formulas: Vec::new(), notes: Vec::new() };
        let answer = reader.formula(source)?;
        self.formulas.push(answer.clone());
        Ok(answer)
    }

    /// The formulas of `source`, one on each line, numbered by their lines.
    pub fn premises(&mut self, source: &Source) -> Result<Vec<NumberedPremise>, CommandError> {
        let premises = read_normalised(&source.text, |text| {
            let lines = text.lines().map(without_comment).zip(1..);
            let read = |(line, number)| {
                Ok(NumberedPremise { number, formula: self.dialect.read(text, line)? })
            };
            lines.filter(|(line, _)| !line.is_empty()).map(read).collect::<Result<Vec<_>, _>>()
        });
        let premises = premises.map_err(|error| locate(source, error))?;
        self.formulas.extend(formulas(&premises));
        Ok(premises)
    }

    /// Premises of which there should be at least one.
    pub fn knowledge_base(
        &mut self,
        source: &Source,
    ) -> Result<Vec<NumberedPremise>, CommandError> {
        let premises = self.premises(source)?;
        if premises.is_empty() {
            self.notes.push(Note::warning(format!("{} holds no formula", source.name)));
        }
        Ok(premises)
    }

    /// The premises, numbered by their lines or else in order, and the conclusion.
    pub fn numbered_argument(
        &mut self,
        request: &ArgumentRequest,
    ) -> Result<(Vec<NumberedPremise>, Formula), CommandError> {
        let source = &request.premises;
        if let Some(conclusion) = &request.conclusion {
            let premises = self.knowledge_base(source)?;
            // In a conclusion, `G = …` could as well be a claim about an atom G.
            let conclusion = match super::minterms::is_list(&conclusion.text) {
                true => self.formula(conclusion)?,
                false => self.written_formula(conclusion)?,
            };
            return Ok((premises, conclusion));
        }
        let argument =
            Argument::read(&source.text, self.dialect).map_err(|error| locate(source, error))?;
        self.formulas.extend(argument.formulas().cloned());
        let numbered = argument.premises.into_iter().zip(1..);
        let numbered = numbered.map(|(formula, number)| NumberedPremise { number, formula });
        Ok((numbered.collect(), argument.conclusion))
    }

    pub fn argument(&mut self, request: &ArgumentRequest) -> Result<Argument, CommandError> {
        let (premises, conclusion) = self.numbered_argument(request)?;
        Ok(Argument { premises: formulas(&premises), conclusion })
    }

    /// The formulas of a list or an argument, of which there is at least one.
    pub fn parts(&mut self, source: &Source) -> Result<Parts, CommandError> {
        let parts =
            read_parts(&source.text, self.dialect).map_err(|error| locate(source, error))?;
        if parts.list.is_empty() && parts.conclusion.is_none() {
            return Err(CommandError::request(format!("{} holds no formula", source.name)));
        }
        self.formulas.extend(parts.clone().into_formulas());
        Ok(parts)
    }

    /// An argument, or a list of formulas that has no conclusion.
    pub fn list_or_argument(
        &mut self,
        request: &ArgumentRequest,
    ) -> Result<(Vec<Formula>, Option<Formula>), CommandError> {
        if request.conclusion.is_some() {
            let argument = self.argument(request)?;
            return Ok((argument.premises, Some(argument.conclusion)));
        }
        let parts = self.parts(&request.premises)?;
        if parts.is_ambiguous() {
            return Err(CommandError::request(AMBIGUOUS_SLASH));
        }
        Ok((parts.list, parts.conclusion))
    }

    /// One formula that says all that `subject` does.
    pub fn subject(&mut self, subject: &Subject) -> Result<Formula, CommandError> {
        match subject {
            Subject::Formula(source) => self.formula(source),
            Subject::Premises(source) => Ok(conjunction(&self.knowledge_base(source)?)),
        }
    }
}

/// One formula, which has no second reading.
pub(crate) fn only_formula(
    source: &Source,
    engine: &Engine,
) -> Result<(Formula, Vec<Note>), CommandError> {
    Input::new(engine, [source]).read(|reader| reader.formula(source))?.only()
}

/// The premises, the conclusion and the notes of an argument whose readings are all valid, or none.
pub(crate) fn agreed_argument(
    request: &ArgumentRequest,
    engine: &Engine,
) -> Result<(Vec<NumberedPremise>, Formula, Vec<Note>), CommandError> {
    let candidates =
        Input::new(engine, request.sources()).read(|reader| reader.numbered_argument(request))?;
    let ((premises, conclusion), notes) = candidates.agreed(|(premises, conclusion)| {
        validity(&Argument::new(&formulas(premises), conclusion), engine)
    })?;
    Ok((premises, conclusion, notes))
}

/// `if_true` if `formula` can be true, and else `if_not`.
pub(crate) fn outcome(
    formula: &Formula,
    [if_true, if_not]: [&'static str; 2],
    engine: &Engine,
) -> Result<&'static str, CommandError> {
    let model = super::questions::find_model(formula, engine.solver())?;
    Ok(if model.is_some() { if_true } else { if_not })
}

pub(crate) fn validity(argument: &Argument, engine: &Engine) -> Result<&'static str, CommandError> {
    outcome(&argument.denial(), ["not valid", "valid"], engine)
}
