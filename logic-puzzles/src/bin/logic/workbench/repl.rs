//! `repl`: a knowledge base that is built and questioned a line at a time.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use casefile_io::cli::{self, Failure, Source, note};
use casefile_io::{count_of, nearest};
use etcetera::BaseStrategy;
use logic_puzzles::questions::find_model;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use sat_core::Formula;
use serde_json::{Value, json};

use super::arguments::Base;
use super::questions;
use super::wording::{echo, values, values_json, write_premises};
use crate::context::Context;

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

struct Session {
    base: Base,
    /// How many premises were ever added. A number is never reused.
    told: usize,
    /// For each line.
    time_limit: Option<Duration>,
}

pub fn run(kb: Option<&Path>, context: &mut Context) -> Result<(), Failure> {
    let mut session =
        Session { base: Base::default(), told: 0, time_limit: context.interrupt.time_left() };
    // This calls off the watchdog, which would take waiting for a line as overrunning.
    context.flush()?;
    cli::reset_ctrl_c();
    if let Some(path) = kb {
        session.load(path, context)?;
        context.flush()?;
    }
    if io::stdin().is_terminal() {
        return converse(&mut session, context);
    }
    for bytes in io::stdin().lock().split(b'\n') {
        let bytes = bytes.map_err(|error| Failure::in_file(Path::new("-"), error))?;
        let text = casefile_io::decode(&bytes).unwrap_or_else(|error| {
            note(&format!("error: {error}"));
            String::new()
        });
        for line in text.lines() {
            if !session.obey(line, context)? {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn history_file() -> Option<PathBuf> {
    let folder = etcetera::choose_base_strategy().ok()?.data_dir().join("casefile");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("logic-history.txt"))
}

fn converse(session: &mut Session, context: &mut Context) -> Result<(), Failure> {
    let mut editor = DefaultEditor::new().map_err(Failure::input)?;
    let mut history = history_file();
    if let Some(path) = &history {
        // There is none on the first run.
        let _ = editor.load_history(path);
    }
    note("Type `help` for the commands.");
    loop {
        let line = match editor.readline("logic> ") {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(Failure::input(error)),
        };
        let _ = editor.add_history_entry(&line);
        if let Some(Err(error)) = history.as_ref().map(|path| editor.append_history(path)) {
            note(&format!("warning: the history cannot be saved: {error}"));
            history = None;
        }
        for line in casefile_io::decode(line.as_bytes()).unwrap_or(line).lines() {
            if !session.obey(line, context)? {
                return Ok(());
            }
        }
    }
}

fn formula(text: &str) -> Result<Formula, Failure> {
    let source = Source { name: "the formula".to_owned(), text: text.to_owned() };
    let mut premises = logic_puzzles::read_premises(text)
        .map_err(|error| source.error(error.span, error.message))?;
    let missing = || Failure::input("a formula must follow the command, as in `ask p -> q`");
    Ok(premises.pop().ok_or_else(missing)?.formula)
}

fn reply(context: &mut Context, value: Value, text: &str) -> Result<(), Failure> {
    if context.json { context.write_json(&value) } else { Ok(writeln!(context, "{text}")?) }
}

impl Session {
    /// Carries out one line and reports any error. False if it asks to leave.
    fn obey(&mut self, line: &str, context: &mut Context) -> Result<bool, Failure> {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(true);
        }
        cli::reset_ctrl_c();
        context.interrupt =
            self.time_limit.into_iter().fold(cli::ctrl_c(), sat_core::Interrupt::with_time_limit);
        let word_end = line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len());
        let (word, rest) = (line[..word_end].to_lowercase(), line[word_end..].trim());
        let result = match word.as_str() {
            "quit" | "exit" => return Ok(false),
            "tell" => formula(rest).and_then(|premise| self.tell(premise, context)),
            "ask" => formula(rest).and_then(|question| self.ask(&question, context)),
            "why" => formula(rest).and_then(|goal| questions::entails(&self.base, &goal, context)),
            "retract" => self.retract(rest, context),
            "load" => match rest.trim_matches(['"', '\'']) {
                "" | "-" => Err(Failure::input("the name of a file must follow `load`")),
                path => self.load(Path::new(path), context),
            },
            "list" => self.list(context),
            "settle" => questions::settle(&self.base, context),
            "help" => reply(context, json!({"help": HELP}), HELP),
            _ => {
                let commands = HELP.lines().filter_map(|line| line.split(' ').next());
                Err(Failure::input(match nearest(&word, commands).first() {
                    Some(guess) => format!("there is no command `{word}`; did you mean `{guess}`?"),
                    None => "start with a command, such as `tell` or `ask`; see `help`".to_owned(),
                }))
            }
        };
        context.flush()?;
        match result {
            Ok(()) => {}
            Err(Failure::BadInput(message)) => note(&format!("error: {message}")),
            Err(Failure::Rendered(message)) => note(&message),
            Err(Failure::Stopped(message)) => note(&format!("stopped: {message}")),
            Err(Failure::ClosedPipe) => return Err(Failure::ClosedPipe),
        }
        Ok(true)
    }

    fn add(&mut self, premise: Formula) {
        self.told += 1;
        self.base.formulas.push(premise);
        self.base.numbers.push(self.told);
    }

    fn tell(&mut self, premise: Formula, context: &mut Context) -> Result<(), Failure> {
        let reading = echo(&premise);
        self.add(premise);
        reply(context, json!({"told": self.told}), &format!("{:>3}. {reading}", self.told))
    }

    fn load(&mut self, path: &Path, context: &mut Context) -> Result<(), Failure> {
        let premises = Base::read(path)?.formulas;
        let count = premises.len();
        premises.into_iter().for_each(|premise| self.add(premise));
        reply(context, json!({"loaded": count}), &format!("Loaded {}.", count_of(count, "premise")))
    }

    fn ask(&self, question: &Formula, context: &mut Context) -> Result<(), Failure> {
        let premises = self.base.conjunction();
        let if_true = find_model(&(&premises & question), context.solver())?;
        let if_false = find_model(&(&premises & !question), context.solver())?;
        let reading = echo(question);
        let (answer, text) = match (&if_true, &if_false) {
            (Some(_), None) => ("yes", format!("Yes: {reading} follows.")),
            (None, Some(_)) => ("no", format!("No: {} follows.", echo(&!question))),
            (None, None) => {
                ("inconsistent", "The premises are inconsistent; `why false` shows where.".into())
            }
            (Some(yes), Some(no)) => {
                questions::note_new_atoms(&self.base, question);
                let (yes, no) = (values(yes), values(no));
                ("unknown", format!("Unknown: {reading} is\n  true when {yes}\n  false when {no}"))
            }
        };
        let [model, countermodel] =
            [if_true, if_false].map(|model| model.as_ref().map(values_json));
        reply(
            context,
            json!({"answer": answer, "model": model, "countermodel": countermodel}),
            &text,
        )
    }

    fn retract(&mut self, which: &str, context: &mut Context) -> Result<(), Failure> {
        let index = match which.split('#').next().unwrap_or(which).trim().parse::<usize>() {
            Ok(number) => self.base.numbers.iter().position(|&other| other == number),
            Err(_) => {
                let premise = formula(which)?;
                self.base.formulas.iter().position(|other| *other == premise)
            }
        };
        let index =
            index.ok_or_else(|| Failure::input("there is no such premise; `list` shows them"))?;
        let (number, premise) = (self.base.numbers.remove(index), self.base.formulas.remove(index));
        reply(
            context,
            json!({"retracted": number}),
            &format!("Retracted {number}. {}", echo(&premise)),
        )
    }

    fn list(&self, context: &mut Context) -> Result<(), Failure> {
        let Base { formulas, numbers } = &self.base;
        if context.json || formulas.is_empty() {
            let entry = |(number, formula): (_, &Formula)| json!({"number": number, "formula": formula.to_string()});
            let premises: Value = numbers.iter().zip(formulas).map(entry).collect();
            return reply(context, json!({"premises": premises}), "There are no premises.");
        }
        Ok(write_premises(context, &self.base, &Vec::from_iter(0..formulas.len()))?)
    }
}
