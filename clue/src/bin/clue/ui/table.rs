//! An open game: which action each key stands for, and where the cursor is.

use std::cell::Cell;

use casefile_clue::session::view::Panel;
use casefile_clue::session::{Action, Edit, Kind, View};
use casefile_clue::{Card, EntryNumber, Place, Session};
use crossterm::event::KeyCode;

use super::commands::{self, AT_AN_ENTRY, AT_THE_GRID, Command};
use super::setup_form::SetupForm;
use super::{Outcome, step};

/// A screen of the terminal's own, over whatever the session shows.
pub enum Overlay {
    Setup(Box<SetupForm>),
    /// A position among the rooms.
    Advice(usize),
    Help,
}

pub struct Table {
    pub session: Session,
    pub overlay: Option<Overlay>,
    /// Indices of a card and a place; the place is the case file until it is moved.
    cursor: (usize, usize),
    /// The entry selected at a clash; the latest, until another is.
    suspect: Option<EntryNumber>,
    pub all_odds: bool,
    /// Something to say about the last key, beside the session's own notice.
    pub notice: Option<String>,
    /// Lines scrolled off a page. The view, which knows the window, cuts it back.
    pub scroll: Cell<usize>,
    pub wants_to_quit: bool,
}

fn edit_for(key: KeyCode) -> Option<Edit> {
    Some(match key {
        KeyCode::Char(letter) => Edit::Type(letter),
        KeyCode::Enter => Edit::Confirm,
        KeyCode::Backspace => Edit::Backspace,
        KeyCode::Left => Edit::PreviousPart,
        KeyCode::Right => Edit::NextPart,
        KeyCode::Home => Edit::FirstPart,
        KeyCode::End => Edit::LastPart,
        KeyCode::Up => Edit::PreviousValue,
        KeyCode::Down => Edit::NextValue,
        _ => return None,
    })
}

impl Table {
    pub fn new(session: Session) -> Table {
        Table {
            session,
            overlay: None,
            cursor: (0, usize::MAX),
            suspect: None,
            all_odds: true,
            notice: None,
            scroll: Cell::new(0),
            wants_to_quit: false,
        }
    }

    /// The cursor's indices, within a table that may have shrunk.
    fn cursor_indices(&self) -> (usize, usize) {
        let setup = self.session.game().setup();
        (self.cursor.0.min(setup.deck().all().len() - 1), self.cursor.1.min(setup.players().len()))
    }

    pub fn cursor(&self) -> Option<(Card, Place)> {
        let (setup, (row, column)) = (self.session.game().setup(), self.cursor_indices());
        setup.deck().all().iter().nth(row).zip(setup.places().nth(column))
    }

    /// The position of the selected entry among those that clash.
    pub fn suspect_among(&self, entries: &[EntryNumber]) -> usize {
        let selected = entries.iter().position(|&number| Some(number) == self.suspect);
        selected.unwrap_or(entries.len().saturating_sub(1))
    }

    pub fn press(&mut self, key: KeyCode) {
        self.notice = None;
        self.session.act(Action::Dismiss);
        let view = self.session.view();
        match (self.overlay.take(), &view.panel) {
            (Some(Overlay::Setup(form)), _) => self.press_at_setup(form, key),
            (Some(Overlay::Advice(position)), _) => self.press_at_advice(position, key, &view),
            (Some(Overlay::Help), _) => self.overlay = self.scrolls(key).then_some(Overlay::Help),
            (None, _) if key == KeyCode::Esc => self.session.act(Action::Close),
            (None, Panel::Entry(_)) => {
                edit_for(key).into_iter().for_each(|edit| self.session.act(Action::Edit(edit)));
            }
            (None, Panel::Past { entry }) => self.press_at_history(*entry, key, &view),
            (None, Panel::Clash(clash)) => {
                let entries: Vec<_> = clash.entries.iter().map(|line| line.number).collect();
                self.press_at_clash(&entries, key, &view);
            }
            (None, Panel::Page(_)) if self.scrolls(key) => {}
            (None, Panel::Page(_)) => self.session.act(Action::Close),
            (None, _) => self.press_at_grid(key, &view),
        }
    }

    /// Scrolls a page. False for a key that closes it.
    fn scrolls(&self, key: KeyCode) -> bool {
        self.scroll.set(step(self.scroll.get(), usize::from(u16::MAX), key));
        !matches!(key, KeyCode::Esc | KeyCode::Enter | KeyCode::Char(_))
    }

    fn press_at_setup(&mut self, mut form: Box<SetupForm>, key: KeyCode) {
        match form.press(key) {
            Outcome::Open => {}
            Outcome::Cancelled => return,
            Outcome::Done(table) => match self.session.check_table(&table) {
                Ok(()) => return self.session.act(Action::CorrectTable(table)),
                Err(error) => form.refuse(error),
            },
        }
        self.overlay = Some(Overlay::Setup(form));
    }

    fn press_at_grid(&mut self, key: KeyCode, view: &View) {
        let (row, column) = self.cursor_indices();
        let cards = self.session.game().setup().deck().all().len();
        match key {
            KeyCode::Left | KeyCode::Right => {
                self.cursor.1 = step(column, view.grid.columns.len(), key);
            }
            _ => self.cursor.0 = step(row, cards, key),
        }
        if let Some(command) = commands::find(AT_THE_GRID, key) {
            self.run(command, view);
        }
    }

    fn press_at_history(&mut self, entry: EntryNumber, key: KeyCode, view: &View) {
        match commands::find(AT_AN_ENTRY, key) {
            Some(command) => self.act_on(entry, command, view),
            None => {
                let index = step(entry.index(), view.history.len(), key);
                self.session.act(Action::LookBack(EntryNumber::from_index(index)));
            }
        }
    }

    fn press_at_clash(&mut self, entries: &[EntryNumber], key: KeyCode, view: &View) {
        let position = self.suspect_among(entries);
        if matches!(key, KeyCode::PageUp | KeyCode::PageDown) {
            self.scrolls(key);
        } else if let Some(command) = commands::find(AT_AN_ENTRY, key) {
            self.suspect = None;
            entries.get(position).into_iter().for_each(|&it| self.act_on(it, command, view));
        } else {
            self.suspect = entries.get(step(position, entries.len(), key)).copied();
        }
    }

    fn press_at_advice(&mut self, position: usize, key: KeyCode, view: &View) {
        let toggled = match key {
            KeyCode::Esc | KeyCode::Enter | KeyCode::Char('v' | 'q') => return,
            KeyCode::Char('s') => return self.run(Command::Suggest, view),
            KeyCode::Char(' ') => view.rooms.get(position),
            // The keys run from 1 to 9 and then 0.
            KeyCode::Char(digit) => "1234567890".find(digit).and_then(|at| view.rooms.get(at)),
            _ => None,
        };
        self.overlay = Some(Overlay::Advice(step(position, view.rooms.len(), key)));
        if let Some(room) = toggled {
            self.session.act(Action::ToggleRoom(room.card));
        }
    }

    fn act_on(&mut self, number: EntryNumber, command: Command, view: &View) {
        match command {
            Command::Edit => self.session.act(Action::Correct(number)),
            Command::Insert => self.session.act(Action::InsertBefore(number)),
            Command::Delete => self.session.act(Action::Delete(number)),
            Command::Aside => self.session.act(Action::ToggleAside(number)),
            _ => self.run(command, view),
        }
    }

    fn run(&mut self, command: Command, view: &View) {
        self.scroll.set(0);
        match command {
            Command::Suggest if view.awaits_opponent => self.session.act(Action::OpponentMoves),
            Command::Suggest => self.session.act(Action::Begin(Kind::Suggests)),
            Command::Accuse => self.session.act(Action::Begin(Kind::Accuses)),
            Command::Fact => self.session.act(Action::Begin(Kind::Has)),
            Command::Undo => self.session.act(Action::Undo),
            Command::Redo => self.session.act(Action::Redo),
            Command::Why => {
                let Some((card, place)) = self.cursor() else { return };
                self.session.act(Action::Why { card, place });
            }
            Command::Opponents => self.session.act(Action::Opponents),
            Command::History => {
                self.session.act(Action::LookBack(EntryNumber::from_index(usize::MAX)));
            }
            Command::Clash => self.session.act(Action::ShowClash),
            Command::Help => self.overlay = Some(Overlay::Help),
            Command::Advice => self.overlay = Some(Overlay::Advice(0)),
            Command::Setup => match self.session.table_form() {
                Ok(table) => {
                    self.overlay = Some(Overlay::Setup(Box::new(SetupForm::correcting(table))));
                }
                Err(error) => self.notice = Some(format!("Not now: {error}.")),
            },
            Command::Odds => self.all_odds = !self.all_odds,
            Command::Quit => self.wants_to_quit = true,
            Command::Edit | Command::Insert | Command::Delete | Command::Aside => {}
        }
    }
}
