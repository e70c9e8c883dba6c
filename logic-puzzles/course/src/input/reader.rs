//! Reading the texts of a request in each plausible way, and keeping one if they agree.

use casefile_io::{
    Advice, CommandError, Diagnostic, Doubt, Engine, Setting, Source, read_normalised,
    without_comment,
};
use sat_core::Formula;

use super::argument::{
    Argument, Parts, ambiguous_slash, has_turnstile, read_parts, without_number,
};
use super::function;
use super::minterms::{self, Function};
use super::notation::{Ambiguity, Dialect, Readings, Survey};
use super::requests::{
    ArgumentRequest, FormulaRequest, NumberedPremise, Subject, conjunction, formulas,
};
use crate::semantics::questions::find_model;

/// The texts of one request.
pub(crate) struct Input<'a> {
    engine: &'a Engine,
    sources: Vec<&'a Source>,
    survey: Survey,
    setting: Setting,
}

/// What was read in each plausible way, with the warnings about it.
pub(crate) struct Candidates<'a, T> {
    sources: Vec<&'a Source>,
    readings: Readings<(T, Vec<Diagnostic>)>,
    setting: Setting,
}

impl<'a> Input<'a> {
    /// `sources` hold formulas, lists of them or arguments.
    pub fn new(engine: &'a Engine, sources: impl IntoIterator<Item = &'a Source>) -> Input<'a> {
        Input::declaring(engine, sources, &[])
    }

    /// The same, where the request says that the names `declared` are atoms.
    pub fn declaring(
        engine: &'a Engine,
        sources: impl IntoIterator<Item = &'a Source>,
        declared: &[String],
    ) -> Input<'a> {
        Input::survey(engine, sources.into_iter().collect(), declared, "")
    }

    /// The same for formulas that are compared, each of which is a side of an equivalence.
    pub fn comparing(
        engine: &'a Engine,
        sources: impl IntoIterator<Item = &'a Source>,
    ) -> Input<'a> {
        Input::survey(engine, sources.into_iter().collect(), &[], " ≡")
    }

    /// Each text is judged as if `ending` followed it.
    fn survey(
        engine: &'a Engine,
        sources: Vec<&'a Source>,
        declared: &[String],
        ending: &str,
    ) -> Input<'a> {
        let texts: Vec<String> =
            sources.iter().map(|source| function::only_formulas(&source.text) + ending).collect();
        let mut declared = declared.to_vec();
        declared.extend(sources.iter().flat_map(|source| function::listed_atoms(&source.text)));
        let survey = Survey::new(engine.conventions(), &texts, &declared);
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
            let mut reader = Reader { dialect, engine, formulas: Vec::new(), warnings: Vec::new() };
            let value = read(&mut reader)?;
            Ok::<_, CommandError>(((value, reader.warnings), reader.formulas))
        })?;
        // A reading that was cut short must not pass for one that is implausible.
        self.engine.interrupt().check()?;
        Ok(Candidates { sources: self.sources, readings, setting: self.setting })
    }
}

impl<T> Candidates<'_, T> {
    /// The one reading there is, for a command whose result shows the formulas themselves.
    pub fn only(self) -> Result<(T, Vec<Diagnostic>), CommandError> {
        let ambiguity = self.readings.any_difference(self.setting);
        self.unless(ambiguity)
    }

    /// The first reading, if they all have the same `result`, which says it in a few words.
    pub fn agreed<Words: Into<String>>(
        self,
        result: impl Fn(&T) -> Result<Words, CommandError>,
    ) -> Result<(T, Vec<Diagnostic>), CommandError> {
        let words = |(value, _): &(T, Vec<Diagnostic>)| result(value).map(Into::into);
        let ambiguity = self.readings.disagreement(self.setting, words)?;
        self.unless(ambiguity)
    }

    /// The first reading, for a command that answers nothing yet.
    pub fn first(self) -> (T, Vec<Diagnostic>) {
        self.readings.into_first()
    }

    fn unless(self, ambiguity: Option<Ambiguity>) -> Result<(T, Vec<Diagnostic>), CommandError> {
        let Some(ambiguity) = ambiguity else { return Ok(self.first()) };
        let source = self.sources[ambiguity.text];
        Err(ambiguity.into_diagnostic().in_source(source).into())
    }
}

/// Reads texts in one dialect, and gathers their formulas and the warnings about them.
pub(crate) struct Reader<'a> {
    dialect: &'a Dialect,
    /// With the dialect's choices made, for reading any working in the same way.
    pub engine: Engine,
    formulas: Vec<Formula>,
    warnings: Vec<Diagnostic>,
}

impl Reader<'_> {
    pub fn formula(&mut self, request: &FormulaRequest) -> Result<Formula, CommandError> {
        match request {
            FormulaRequest::Written(source) => self.formula_or_definition(source),
            FormulaRequest::Parsed(formula) => Ok(formula.clone()),
        }
    }

    pub fn function(&mut self, request: &FormulaRequest) -> Result<Function, CommandError> {
        match request {
            FormulaRequest::Written(source) => match self.definition(source)? {
                Some(function) => Ok(function),
                None => self.written_formula(source).map(Function::from),
            },
            FormulaRequest::Parsed(formula) => Ok(formula.clone().into()),
        }
    }

    fn formula_or_definition(&mut self, source: &Source) -> Result<Formula, CommandError> {
        match self.definition(source)? {
            Some(Function { dont_care: Some(_), .. }) => Err(dont_cares_need_minimal()),
            Some(function) => Ok(function.into_formula()),
            None => self.written_formula(source),
        }
    }

    /// A formula with a name, or a list of rows that may have don't-cares; `None` for other text.
    fn definition(&mut self, source: &Source) -> Result<Option<Function>, CommandError> {
        let defined = function::read_definition(&source.text, self.dialect);
        let function = defined.map_err(|error| error.in_source(source))?;
        if let Some(function) = &function {
            self.formulas.push(function.formula.clone());
        }
        Ok(function)
    }

    fn written_formula(&mut self, source: &Source) -> Result<Formula, CommandError> {
        // A formula may end a sentence.
        let text = source.text.trim_end().trim_end_matches('.');
        let mut formula = self.dialect.read(text, text).map_err(|mut error| {
            if has_turnstile(text) {
                error = error.advise(Advice::command("logic entails", "takes an argument"));
            }
            error.in_source(source)
        })?;
        if self.dialect.is_special(Doubt::Turnstile) && has_turnstile(text) {
            let argument =
                Argument::read(text, self.dialect).map_err(|error| error.in_source(source))?;
            formula = Formula::all(argument.premises).implies(argument.conclusion);
        }
        self.formulas.push(formula.clone());
        Ok(formula)
    }

    /// An answer to a question about `given`, whose atoms are the only ones.
    pub fn answer(&mut self, source: &Source, given: &Formula) -> Result<Formula, CommandError> {
        let dialect = &Dialect::for_answer(self.dialect.conventions(), given.atoms());
        let engine = self.engine.clone();
        let mut reader = Reader { dialect, engine, formulas: Vec::new(), warnings: Vec::new() };
        let answer = reader.formula_or_definition(source)?;
        self.formulas.push(answer.clone());
        Ok(answer)
    }

    /// The formulas of `source`, one on each line, numbered by their lines.
    pub fn premises(&mut self, source: &Source) -> Result<Vec<NumberedPremise>, CommandError> {
        let premises = read_normalised(&source.text, |text| {
            let lines = text.lines().map(without_number).map(without_comment).zip(1..);
            let read = |(line, number)| {
                Ok(NumberedPremise { number, formula: self.dialect.read(text, line)? })
            };
            lines.filter(|(line, _)| !line.is_empty()).map(read).collect::<Result<Vec<_>, _>>()
        });
        let premises = premises.map_err(|error| error.in_source(source))?;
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
            self.warnings.push(Diagnostic::new(format!("{} holds no formula", source.name)));
        }
        Ok(premises)
    }

    /// The premises, numbered by their lines or else in order, and the conclusion.
    pub fn numbered_argument(
        &mut self,
        request: &ArgumentRequest,
    ) -> Result<(Vec<NumberedPremise>, Formula), CommandError> {
        let argument = match request {
            ArgumentRequest::Apart { premises, conclusion } => {
                return Ok((self.knowledge_base(premises)?, self.conclusion(conclusion)?));
            }
            ArgumentRequest::Written(source) => Argument::read(&source.text, self.dialect)
                .map_err(|error| error.in_source(source))?,
            ArgumentRequest::Parsed(argument) => argument.clone(),
        };
        self.formulas.extend(argument.formulas().cloned());
        let numbered = argument.premises.into_iter().zip(1..);
        let numbered = numbered.map(|(formula, number)| NumberedPremise { number, formula });
        Ok((numbered.collect(), argument.conclusion))
    }

    /// It has no name, since there `G = …` could as well be a claim about an atom G.
    fn conclusion(&mut self, source: &Source) -> Result<Formula, CommandError> {
        if minterms::is_list(&source.text) {
            return self.formula_or_definition(source);
        }
        self.written_formula(source)
    }

    /// An argument, or one formula in any way of writing it, as the conclusion of no premises.
    pub fn argument_or_formula(
        &mut self,
        request: &ArgumentRequest,
    ) -> Result<Argument, CommandError> {
        match request {
            ArgumentRequest::Written(source) if !request.has_conclusion() => {
                let conclusion = self.formula_or_definition(source)?;
                Ok(Argument { premises: Vec::new(), conclusion })
            }
            _ => self.argument(request),
        }
    }

    pub fn argument(&mut self, request: &ArgumentRequest) -> Result<Argument, CommandError> {
        let (premises, conclusion) = self.numbered_argument(request)?;
        Ok(Argument { premises: formulas(&premises), conclusion })
    }

    /// The formulas of a list or an argument, of which there is at least one.
    pub fn parts(&mut self, source: &Source) -> Result<Parts, CommandError> {
        let parts =
            read_parts(&source.text, self.dialect).map_err(|error| error.in_source(source))?;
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
        let ArgumentRequest::Written(source) = request else {
            let argument = self.argument(request)?;
            return Ok((argument.premises, Some(argument.conclusion)));
        };
        let parts = self.parts(source)?;
        if parts.is_ambiguous() {
            return Err(ambiguous_slash().into());
        }
        Ok((parts.list, parts.conclusion))
    }

    /// The formulas of `subject`. A lone one has the number 1.
    pub fn numbered_subject(
        &mut self,
        subject: &Subject,
    ) -> Result<Vec<NumberedPremise>, CommandError> {
        match subject {
            Subject::Formula(request) => {
                Ok(vec![NumberedPremise { number: 1, formula: self.formula(request)? }])
            }
            Subject::Premises(source) => self.knowledge_base(source),
        }
    }

    /// One formula that says all that `subject` does.
    pub fn subject(&mut self, subject: &Subject) -> Result<Formula, CommandError> {
        Ok(conjunction(&self.numbered_subject(subject)?))
    }
}

pub(crate) fn dont_cares_need_minimal() -> CommandError {
    CommandError::request("only a minimal CNF or DNF can make use of don't-cares")
        .advise(Advice::switch_on("minimal", "asks for one"))
}

/// One formula, which has no second reading.
pub(crate) fn only_formula(
    request: &FormulaRequest,
    engine: &Engine,
) -> Result<(Formula, Vec<Diagnostic>), CommandError> {
    Input::new(engine, request.source()).read(|reader| reader.formula(request))?.only()
}

/// The premises, the conclusion and the warnings of an argument whose readings are all valid, or none.
pub(crate) fn agreed_argument(
    request: &ArgumentRequest,
    engine: &Engine,
) -> Result<(Vec<NumberedPremise>, Formula, Vec<Diagnostic>), CommandError> {
    let candidates =
        Input::new(engine, request.sources()).read(|reader| reader.numbered_argument(request))?;
    let ((premises, conclusion), warnings) = candidates.agreed(|(premises, conclusion)| {
        validity(&Argument::new(&formulas(premises), conclusion), engine)
    })?;
    Ok((premises, conclusion, warnings))
}

/// `if_true` if `formula` can be true, and else `if_not`.
pub(crate) fn outcome(
    formula: &Formula,
    [if_true, if_not]: [&'static str; 2],
    engine: &Engine,
) -> Result<&'static str, CommandError> {
    let model = find_model(formula, engine)?;
    Ok(if model.is_some() { if_true } else { if_not })
}

pub(crate) fn validity(argument: &Argument, engine: &Engine) -> Result<&'static str, CommandError> {
    outcome(&argument.denial(), ["the argument is not valid", "the argument is valid"], engine)
}
