//! `repl`: a knowledge base that is built and questioned a line at a time.

use casefile_io::nearest;
use sat_core::Formula;
use sat_core::formula::Syntax;
use serde::Serialize;

use super::knowledge::{Consequence, Settlement, notes_on_new_atoms};
use crate::course::input::{NumberedPremise, Reader, conjunction};
use crate::course::questions::{Assignment, find_model};
use crate::course::reply::Reply;
use crate::{CommandError, Engine, Source};

const HELP: &str = "\
tell FORMULA   add a premise
ask FORMULA    yes, no or unknown
why FORMULA    the premises that it follows from, or a countermodel
retract N      take back a premise, by its number or its formula
load FILE      add the premises of a file
list           show the premises
settle         show what is settled about each atom
help           show this
quit           leave; so does Ctrl-D";

/// The interpreter of `logic repl`. A line that fails changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Repl {
    premises: Vec<NumberedPremise>,
    /// How many premises were ever added. A number is never reused.
    told: usize,
    syntax: Syntax,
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

    /// One that reads formulas and files by the conventions of `syntax`.
    pub fn with_syntax(syntax: Syntax) -> Repl {
        Repl { syntax, ..Repl::default() }
    }

    fn reader(&self) -> Reader {
        Reader::new(&Engine::default().with_syntax(self.syntax))
    }

    /// Carries out one line.
    pub fn obey(&mut self, line: &str, engine: &Engine) -> Result<Response, CommandError> {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(Response::Nothing);
        }
        let word_end = line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len());
        let command = line[..word_end].to_lowercase();
        let rest = line[word_end..].trim();
        let without_notes = |said| Reply::new(said, Vec::new());
        let mut reader = self.reader();
        let mut formula = || read_formula(rest, &mut reader);
        let reply = match command.as_str() {
            "quit" | "exit" => return Ok(Response::Quit),
            "load" => return file_name(rest).map(Response::Load),
            "tell" => without_notes(self.tell(formula()?)),
            "ask" => self.ask(formula()?, engine)?,
            "why" => {
                Consequence::find(&self.premises, formula()?, Vec::new(), engine)?.map(Said::Why)
            }
            "retract" => without_notes(self.retract(rest)?),
            "list" => without_notes(Said::Listed { premises: self.premises.clone() }),
            "settle" => without_notes(Said::Settled(Settlement::find(&self.premises, engine)?)),
            "help" => without_notes(Said::Help { help: HELP }),
            _ => return Err(unknown_command(&command)),
        };
        Ok(Response::Show(reply.map(ReplAnswer).after_notes(reader.notes)))
    }

    /// Adds the premises of a knowledge base.
    pub fn load(&mut self, source: &Source) -> Result<Reply<ReplAnswer>, CommandError> {
        let mut reader = self.reader();
        let premises = reader.knowledge_base(source)?;
        let loaded = premises.len();
        for premise in premises {
            self.tell(premise.formula);
        }
        Ok(Reply::new(ReplAnswer(Said::Loaded { loaded }), reader.notes))
    }

    fn tell(&mut self, formula: Formula) -> Said {
        self.told += 1;
        self.premises.push(NumberedPremise { number: self.told, formula: formula.clone() });
        Said::Told { told: self.told, formula }
    }

    fn ask(&self, question: Formula, engine: &Engine) -> Result<Reply<Said>, CommandError> {
        let premises = conjunction(&self.premises);
        let model = find_model(&(&premises & &question), engine.solver())?;
        let countermodel = find_model(&(&premises & !&question), engine.solver())?;
        let mut notes = Vec::new();
        let answer = match (&model, &countermodel) {
            (Some(_), None) => "yes",
            (None, Some(_)) => "no",
            (None, None) => "inconsistent",
            (Some(_), Some(_)) => {
                notes = notes_on_new_atoms(&self.premises, &question);
                "unknown"
            }
        };
        Ok(Reply::new(Said::Asked(Asked { question, answer, model, countermodel }), notes))
    }

    fn retract(&mut self, which: &str) -> Result<Said, CommandError> {
        let before_comment = which.split('#').next().unwrap_or(which);
        let index = match before_comment.trim().parse::<usize>() {
            Ok(number) => self.premises.iter().position(|premise| premise.number == number),
            Err(_) => {
                let formula = read_formula(which, &mut self.reader())?;
                self.premises.iter().position(|premise| premise.formula == formula)
            }
        };
        let Some(index) = index else {
            return Err(CommandError::request("there is no such premise; `list` shows them"));
        };
        let NumberedPremise { number, formula } = self.premises.remove(index);
        Ok(Said::Retracted { retracted: number, formula })
    }
}

/// It is read as a line of a knowledge base, so that a comment may follow it.
fn read_formula(text: &str, reader: &mut Reader) -> Result<Formula, CommandError> {
    match reader.premises(&Source::new("the formula", text))?.pop() {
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
    CommandError::Request(match nearest(word, commands).first() {
        Some(guess) => format!("there is no command `{word}`; did you mean `{guess}`?"),
        None => "start with a command, such as `tell` or `ask`; see `help`".to_owned(),
    })
}
