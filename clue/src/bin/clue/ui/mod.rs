//! The live notepad as state, update and view. It does no reasoning and touches no terminal or
//! file: it asks for those through [`Effect`]s, so tests drive it with keys alone.

mod commands;
mod draft;
mod form;
mod jobs;
mod setup_form;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::collections::VecDeque;
use std::path::PathBuf;

use casefile_clue::Game;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

pub use jobs::{Finding, Job, Report};
use setup_form::SetupForm;
use table::Table;
pub use view::draw;

/// Something that the notepad needs the outside world to do.
pub enum Effect {
    Save(Game),
    Run(Job),
    Open(PathBuf),
    Quit,
}

/// A line of the opening menu.
#[derive(Clone)]
pub enum Start {
    /// A saved game, and how to describe it.
    Resume(PathBuf, String),
    New,
    Practice,
    Demo,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Saving {
    Saved,
    Failed(String),
    /// The demo is not saved.
    Off,
}

/// What became of a form after a key.
enum Outcome<T> {
    Open,
    Cancelled,
    Done(T),
}

enum Screen {
    Menu { choices: Vec<Start>, selected: usize },
    Setup(Box<SetupForm>),
    Table(Box<Table>),
}

pub struct App {
    screen: Screen,
    /// The menu to return to from a set-up that is cancelled.
    menu: Vec<Start>,
    hidden: bool,
    complaint: Option<String>,
    effects: VecDeque<Effect>,
    /// Deals a practice game.
    seed: u64,
    pub saving: Saving,
}

impl App {
    pub fn new(seed: u64) -> App {
        let screen = Screen::Menu { choices: Vec::new(), selected: 0 };
        App {
            screen,
            menu: Vec::new(),
            hidden: false,
            complaint: None,
            effects: VecDeque::new(),
            seed,
            saving: Saving::Saved,
        }
    }

    /// Shows the opening menu, with these games to resume.
    pub fn offer(&mut self, mut choices: Vec<Start>) {
        choices.extend([Start::New, Start::Practice, Start::Demo]);
        self.menu = choices.clone();
        self.screen = Screen::Menu { choices, selected: 0 };
    }

    pub fn start(&mut self, start: Start) {
        match start {
            Start::Resume(path, _) => self.effects.push_back(Effect::Open(path)),
            Start::New => self.screen = Screen::Setup(Box::new(SetupForm::new())),
            Start::Practice => self.screen = Screen::Setup(Box::new(SetupForm::for_practice())),
            Start::Demo => match crate::DEMO.parse() {
                Ok(game) => self.open(game, Saving::Off),
                Err(error) => self.complain(&error.to_string()),
            },
        }
    }

    pub fn open(&mut self, game: Game, saving: Saving) {
        self.saving = saving;
        self.screen = Screen::Table(Box::new(Table::new(game)));
    }

    pub fn complain(&mut self, message: &str) {
        self.complaint = Some(casefile_io::printable(message).into_owned());
    }

    pub fn game(&self) -> Option<&Game> {
        let Screen::Table(table) = &self.screen else { return None };
        Some(&table.game)
    }

    pub fn next_effect(&mut self) -> Option<Effect> {
        if let Screen::Table(table) = &mut self.screen {
            let wanted =
                |effect: &Effect| !matches!(effect, Effect::Save(_)) || self.saving != Saving::Off;
            self.effects.extend(table.effects.drain(..).filter(wanted));
        }
        self.effects.pop_front()
    }

    pub fn receive(&mut self, report: Report) {
        if let Screen::Table(table) = &mut self.screen {
            table.receive(report);
        }
    }

    pub fn press(&mut self, key: KeyEvent) {
        // AltGr, which types letters on many keyboards, comes as Ctrl and Alt together.
        let control = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        self.complaint = None;
        match key.code {
            KeyCode::Char('c') if control => self.effects.push_back(Effect::Quit),
            KeyCode::Tab => self.hidden = !self.hidden,
            _ if self.hidden => {}
            KeyCode::Char('h') if control => self.route(KeyCode::Backspace),
            KeyCode::Char('j' | 'm') if control => self.route(KeyCode::Enter),
            KeyCode::Char(_) if control => {}
            code => self.route(code),
        }
    }

    fn route(&mut self, key: KeyCode) {
        match &mut self.screen {
            Screen::Table(table) => table.press(key),
            Screen::Setup(form) => match form.press(key) {
                Outcome::Open => {}
                Outcome::Cancelled if self.menu.is_empty() => self.effects.push_back(Effect::Quit),
                Outcome::Cancelled => {
                    self.screen = Screen::Menu { choices: self.menu.clone(), selected: 0 }
                }
                Outcome::Done(setup) => {
                    match form.opponents().map_or(Ok(Game::new(setup.clone())), |strategy| {
                        Game::practice(setup, strategy, self.seed)
                    }) {
                        Ok(game) => {
                            self.effects.push_back(Effect::Save(game.clone()));
                            self.open(game, Saving::Saved);
                        }
                        Err(error) => form.refuse(error),
                    }
                }
            },
            Screen::Menu { choices, selected } => {
                let chosen = match key {
                    KeyCode::Enter => choices.get(*selected).cloned(),
                    KeyCode::Char('n') => Some(Start::New),
                    KeyCode::Char('p') => Some(Start::Practice),
                    KeyCode::Char('d') => Some(Start::Demo),
                    KeyCode::Char('q') | KeyCode::Esc => {
                        return self.effects.push_back(Effect::Quit);
                    }
                    _ => return *selected = step(*selected, choices.len(), key),
                };
                chosen.into_iter().for_each(|start| self.start(start));
            }
        }
    }
}

/// Where an arrow or paging key moves a position in a list of `length`.
fn step(position: usize, length: usize, key: KeyCode) -> usize {
    let wanted = match key {
        KeyCode::Up | KeyCode::Left => position.saturating_sub(1),
        KeyCode::Down | KeyCode::Right => position + 1,
        KeyCode::PageUp => position.saturating_sub(10),
        KeyCode::PageDown => position + 10,
        KeyCode::Home => 0,
        KeyCode::End => length,
        _ => position,
    };
    wanted.min(length.saturating_sub(1))
}
