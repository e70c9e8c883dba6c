//! `repl`: a knowledge base that is built and questioned a line at a time.

use casefile_io::{CommandError, Conventions, Engine, Setting, Source, nearest};
use sat_core::Formula;
use serde::Serialize;

use super::knowledge::{Consequence, Settlement, notes_on_new_atoms};
use crate::input::argument::Argument;
use crate::input::reader::{Candidates, Input, Reader, validity};
use crate::input::requests::{NumberedPremise, conjunction, formulas};
use crate::output::reply::Reply;
use crate::semantics::assignment::Assignment;
use crate::semantics::questions::find_model;

const HELP: &str = "\
tell FORMULA   add a premise
ask FORMULA    yes, no or unknown
why FORMULA    the premises that it follows from, or a countermodel
retract N      take back a premise, by its number or its formula
load FILE      add the premises of a file
list           show the premises
settle         show what is settled about each atom
notation NAME  read the premises and all that follows in this notation
help           show this
quit           leave; so does Ctrl-D";

/// The interpreter of `logic repl`. A line that fails changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Repl {
    /// Each is kept as it was written, since later lines and choices bear on what it means.
    premises: Vec<(usize, Source)>,
    /// How many premises were ever added. A number is never reused.
    told: usize,
    /// They replace the engine's, once the user has named some.
    conventions: Option<Conventions>,
}

/// What a front end must do for one line.
#[derive(Clone, Debug)]
pub enum Response {
    /// Nothing: the line is blank, or a comment.
    Nothing,
    /// Show this.
    Show(Reply<ReplAnswer>),
    /// Read the file of this name, and pass it to [`Repl::load`].
    Load(String),
    /// Leave.
    Quit,
}

/// The answer to one line.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReplAnswer(pub(crate) Said);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Said {
    Told {
        told: usize,
        #[serde(skip)]
        formula: Formula,
    },
    Retracted {
        retracted: usize,
        #[serde(skip)]
        formula: Formula,
    },
    Loaded {
        loaded: usize,
    },
    Listed {
        premises: Vec<NumberedPremise>,
    },
    Help {
        help: &'static str,
    },
    Notation {
        notation: String,
    },
    Asked(Asked),
    Why(Consequence),
    Settled(Settlement),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Asked {
    #[serde(skip)]
    pub question: Formula,
    answer: &'static str,
    /// A model of the premises in which the question is true.
    pub model: Option<Assignment>,
    /// One in which it is false.
    pub countermodel: Option<Assignment>,
}

impl Repl {
    /// What to show a person before the first line.
    pub const GREETING: &str = "Type `help` for the commands.";

    /// Carries out one line.
    pub fn obey(&mut self, line: &str, engine: &Engine) -> Result<Response, CommandError> {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(Response::Nothing);
        }
        let engine = &self.own_engine(engine);
        let word_end = line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len());
        let command = line[..word_end].to_lowercase();
        let rest = Source::new("the formula", line[word_end..].trim());
        let without_notes = |said| Reply::new(said, Vec::new());
        let reply = match command.as_str() {
            "quit" | "exit" => return Ok(Response::Quit),
            "load" => return file_name(&rest.text).map(Response::Load),
            "tell" => without_notes(self.tell(&rest, engine)?),
            "ask" => self.ask(&rest, engine)?,
            "why" => self.why(&rest, engine)?,
            "retract" => without_notes(self.retract(&rest, engine)?),
            "list" => without_notes(Said::Listed { premises: self.read(engine)?.first().0 }),
            "settle" => {
                let (premises, _) = self.read(engine)?.only()?;
                without_notes(Said::Settled(Settlement::find(&premises, engine)?))
            }
            "notation" => without_notes(self.set_notation(&rest.text, engine)?),
            "help" => without_notes(Said::Help { help: HELP }),
            _ => return Err(unknown_command(&command)),
        };
        Ok(Response::Show(reply.map(ReplAnswer)))
    }

    /// Adds the premises of a knowledge base.
    pub fn load(
        &mut self,
        source: &Source,
        engine: &Engine,
    ) -> Result<Reply<ReplAnswer>, CommandError> {
        let engine = &self.own_engine(engine);
        let (premises, warnings) =
            Input::new(engine, [source]).read(|reader| reader.knowledge_base(source))?.first();
        let text = casefile_io::normalised(&source.text);
        let lines: Vec<&str> = text.lines().collect();
        premises.iter().for_each(|premise| self.add(lines[premise.number - 1]));
        Ok(Reply::new(ReplAnswer(Said::Loaded { loaded: premises.len() }), warnings))
    }

    fn own_engine(&self, engine: &Engine) -> Engine {
        engine.clone().with_conventions(self.conventions.unwrap_or(engine.conventions()))
    }

    fn add(&mut self, text: &str) {
        self.told += 1;
        self.premises.push((self.told, Source::new(format!("premise {}", self.told), text)));
    }

    fn input<'a>(&'a self, more: Option<&'a Source>, engine: &'a Engine) -> Input<'a> {
        let sources = self.premises.iter().map(|(_, source)| source).chain(more);
        Input::new(engine, sources).with_setting(Setting::Repl)
    }

    fn read_premises(&self, reader: &mut Reader) -> Result<Vec<NumberedPremise>, CommandError> {
        let read = |(number, source): &(usize, Source)| {
            Ok(NumberedPremise { number: *number, formula: read_formula(source, reader)? })
        };
        self.premises.iter().map(read).collect()
    }

    fn read<'a>(
        &'a self,
        engine: &'a Engine,
    ) -> Result<Candidates<'a, Vec<NumberedPremise>>, CommandError> {
        self.input(None, engine).read(|reader| self.read_premises(reader))
    }

    fn read_with<'a>(
        &'a self,
        question: &'a Source,
        engine: &'a Engine,
    ) -> Result<Candidates<'a, (Vec<NumberedPremise>, Formula)>, CommandError> {
        let read = |reader: &mut Reader| {
            Ok((self.read_premises(reader)?, read_formula(question, reader)?))
        };
        self.input(Some(question), engine).read(read)
    }

    fn set_notation(&mut self, name: &str, engine: &Engine) -> Result<Said, CommandError> {
        let conventions: Conventions = name.parse().map_err(CommandError::request)?;
        self.read(&engine.clone().with_conventions(conventions))?;
        self.conventions = Some(conventions);
        Ok(Said::Notation { notation: conventions.to_string() })
    }

    fn tell(&mut self, source: &Source, engine: &Engine) -> Result<Said, CommandError> {
        let (formula, _) =
            Input::new(engine, [source]).read(|reader| read_formula(source, reader))?.first();
        self.add(&source.text);
        Ok(Said::Told { told: self.told, formula })
    }

    fn ask(&self, source: &Source, engine: &Engine) -> Result<Reply<Said>, CommandError> {
        let ((premises, question), _) = self
            .read_with(source, engine)?
            .agreed(|(premises, question)| Ok(Asked::find(premises, question, engine)?.answer))?;
        let asked = Asked::find(&premises, &question, engine)?;
        let is_open = asked.model.is_some() && asked.countermodel.is_some();
        let notes = if is_open { notes_on_new_atoms(&premises, &question) } else { Vec::new() };
        Ok(Reply::new(Said::Asked(asked), Vec::new()).with_notes(notes))
    }

    fn why(&self, source: &Source, engine: &Engine) -> Result<Reply<Said>, CommandError> {
        let ((premises, question), warnings) =
            self.read_with(source, engine)?.agreed(|(premises, question)| {
                validity(&Argument::new(&formulas(premises), question), engine)
            })?;
        Ok(Consequence::find(&premises, question, warnings, engine)?.map(Said::Why))
    }

    fn retract(&mut self, which: &Source, engine: &Engine) -> Result<Said, CommandError> {
        let before_comment = which.text.split('#').next().unwrap_or_default();
        let (mut premises, index) = if let Ok(number) = before_comment.trim().parse::<usize>() {
            let (premises, _) = self.read(engine)?.first();
            let index = premises.iter().position(|premise| premise.number == number);
            (premises, index)
        } else {
            let ((premises, formula), _) = self.read_with(which, engine)?.first();
            let index = premises.iter().position(|premise| premise.formula == formula);
            (premises, index)
        };
        let Some(index) = index else {
            return Err(
                CommandError::request("there is no such premise").advise("`list` shows them")
            );
        };
        self.premises.remove(index);
        let NumberedPremise { number, formula } = premises.swap_remove(index);
        Ok(Said::Retracted { retracted: number, formula })
    }
}

impl Asked {
    fn find(
        premises: &[NumberedPremise],
        question: &Formula,
        engine: &Engine,
    ) -> Result<Asked, CommandError> {
        let premises = conjunction(premises);
        let model = find_model(&(&premises & question), engine)?;
        let countermodel = find_model(&(&premises & !question), engine)?;
        let answer = match (&model, &countermodel) {
            (Some(_), None) => "yes",
            (None, Some(_)) => "no",
            (None, None) => "inconsistent",
            (Some(_), Some(_)) => "unknown",
        };
        Ok(Asked { question: question.clone(), answer, model, countermodel })
    }
}

/// It is read as a line of a knowledge base, so that a comment may follow it.
fn read_formula(source: &Source, reader: &mut Reader) -> Result<Formula, CommandError> {
    match reader.premises(source)?.pop() {
        Some(premise) => Ok(premise.formula),
        None => Err(CommandError::request("a formula must follow the command, as in `ask p -> q`")),
    }
}

fn file_name(text: &str) -> Result<String, CommandError> {
    match text.trim_matches(['"', '\'']) {
        "" | "-" => Err(CommandError::request("the name of a file must follow `load`")),
        name => Ok(name.to_owned()),
    }
}

fn unknown_command(word: &str) -> CommandError {
    let commands = HELP.lines().filter_map(|line| line.split(' ').next());
    match nearest(word, commands).first() {
        Some(guess) => CommandError::request(format!("there is no command `{word}`"))
            .advise(format!("did you mean `{guess}`?")),
        None => CommandError::request("start with a command, such as `tell` or `ask`")
            .advise("see `help`"),
    }
}
