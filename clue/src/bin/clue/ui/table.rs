//! An open game: its state, and how keys and findings change it.

use std::cell::Cell;

use casefile_clue::{
    Advice, Card, CardSet, Conflict, Entry, EntryNumber, Event, Game, Notepad, Odds, Place,
    Solution,
};
use crossterm::event::KeyCode;

use super::commands::{self, AT_AN_ENTRY, AT_THE_GRID, Command};
use super::draft::{Context, Draft, Kind, Part};
use super::form::{Form, Target};
use super::jobs::{Finding, Job, Report, Task, Ticket};
use super::setup_form::SetupForm;
use super::{Effect, Outcome, step};

pub enum Mode {
    Grid,
    Entry(Form),
    Setup(Box<SetupForm>),
    /// The grid shows the game as it was after this entry.
    History(EntryNumber),
    /// A position among the entries that clash.
    Clash(usize),
    /// A position among the rooms.
    Advice(usize),
    /// `lines` is empty until the answer comes.
    Page {
        title: String,
        lines: Vec<String>,
    },
}

/// What is known of the game on show. Each part comes when it is ready.
#[derive(Default)]
pub struct Analysis {
    /// Those of the last game stay until the new ones come, so that the grid does not flicker.
    pub marks: Option<Notepad>,
    pub is_current: bool,
    pub marks_before: Option<Notepad>,
    pub clash: Option<Conflict>,
    pub odds: Option<Odds>,
    pub solutions: Vec<Solution>,
    pub advice: Option<Advice>,
    pub failure: Option<String>,
}

pub struct Table {
    pub game: Game,
    undone: Vec<Game>,
    redone: Vec<Game>,
    pub mode: Mode,
    pub analysis: Analysis,
    /// Indices of a card and a place.
    cursor: (usize, usize),
    pub all_odds: bool,
    /// The rooms within reach; any, if empty.
    pub rooms: CardSet,
    pub notice: Option<String>,
    /// Lines scrolled off a page. The view, which knows the window, cuts it back.
    pub scroll: Cell<usize>,
    pub effects: Vec<Effect>,
    tickets_issued: u64,
    analysis_ticket: Ticket,
    question_ticket: Ticket,
    /// How many entries the analysis covers.
    analysed: usize,
}

impl Table {
    pub fn new(game: Game) -> Table {
        let mut table = Table {
            cursor: (0, game.setup().players().len()),
            game,
            undone: Vec::new(),
            redone: Vec::new(),
            mode: Mode::Grid,
            analysis: Analysis::default(),
            all_odds: true,
            rooms: CardSet::EMPTY,
            notice: None,
            scroll: Cell::new(0),
            effects: Vec::new(),
            tickets_issued: 0,
            analysis_ticket: Ticket::default(),
            question_ticket: Ticket::default(),
            analysed: 0,
        };
        let setup = table.game.setup();
        if let Some(me) = setup
            .me()
            .filter(|&me| table.game.entries().is_empty() && setup.size(Place::Hand(me)) > 0)
        {
            table.mode =
                Mode::Entry(Form::new(Target::End, Draft::new(me, Kind::Holds), Part::Card(0)));
        }
        table.analyse();
        table
    }

    pub fn cursor(&self) -> Option<(Card, Place)> {
        let setup = self.game.setup();
        setup.deck().all().iter().nth(self.cursor.0).zip(setup.places().nth(self.cursor.1))
    }

    pub fn context(&self, target: Target) -> Context<'_> {
        let applies =
            target == Target::End && self.analysis.is_current && self.analysis.clash.is_none();
        Context { game: &self.game, known: self.analysis.marks.as_ref().filter(|_| applies) }
    }

    /// Whether the computer is to move.
    pub fn awaits_opponent(&self) -> bool {
        let next = self.game.next_player().filter(|_| self.game.winner().is_none());
        self.game.practice_deal().is_some() && next.is_some() && next != self.game.setup().me()
    }

    fn entries_on_show(&self) -> usize {
        if let Mode::History(number) = self.mode { number.get() } else { self.game.entries().len() }
    }

    fn start(&mut self, task: Task) -> Ticket {
        self.tickets_issued += 1;
        let ticket = Ticket(self.tickets_issued);
        self.effects.push(Effect::Run(Job {
            ticket,
            game: self.game.truncated(self.entries_on_show()),
            task,
        }));
        ticket
    }

    fn analyse(&mut self) {
        self.analysis = Analysis { marks: self.analysis.marks.take(), ..Analysis::default() };
        self.analysed = self.entries_on_show();
        self.analysis_ticket = self.start(Task::Analyse(self.rooms));
    }

    fn open_page(&mut self, title: String, lines: Vec<String>, task: Option<Task>) {
        self.question_ticket = task.map(|task| self.start(task)).unwrap_or_default();
        self.scroll.set(0);
        self.mode = Mode::Page { title, lines };
    }

    pub fn receive(&mut self, Report { ticket, finding }: Report) {
        let analysis = &mut self.analysis;
        match (finding, &mut self.mode) {
            _ if ticket != self.analysis_ticket && ticket != self.question_ticket => {}
            (Finding::Marks { now, before, clash }, mode) => {
                if clash.is_some() && matches!(mode, Mode::Grid) {
                    *mode = Mode::Clash(
                        clash.as_ref().map_or(0, |clash| clash.entries.len().saturating_sub(1)),
                    );
                    self.scroll.set(0);
                }
                (analysis.marks, analysis.marks_before, analysis.clash, analysis.is_current) =
                    (Some(now), before, clash, true);
            }
            (Finding::Odds(odds), _) => analysis.odds = Some(odds),
            (Finding::Solutions(solutions), _) => analysis.solutions = solutions,
            (Finding::Advice(advice), _) => analysis.advice = Some(advice),
            (Finding::Failed(cause), _) if ticket == self.analysis_ticket => {
                analysis.failure = Some(cause)
            }
            (Finding::Failed(cause), Mode::Page { lines, .. }) => {
                *lines = vec![format!("No answer: {cause}.")]
            }
            (Finding::Failed(cause), _) => self.notice = Some(format!("No answer: {cause}.")),
            (Finding::Text(text), Mode::Page { lines, .. }) => *lines = text,
            (Finding::Move(Some(event)), Mode::Grid) => self.take_move(event),
            _ => {}
        }
    }

    /// Records the computer's move, unless I have a choice of cards to show.
    fn take_move(&mut self, event: Event) {
        let my_answer = self.game.setup().me().filter(|&me| {
            let has_choice = self.game.practice_deal().is_some_and(|deal| (deal.hand(me) & event.cards()).len() > 1);
            has_choice && matches!(&event, Event::Suggest { showed, .. } if showed.iter().any(|shown| shown.player == me))
        });
        match my_answer {
            Some(me) => {
                self.mode = Mode::Entry(Form::new(
                    Target::End,
                    Draft::of_event(&event, &self.game),
                    Part::ShownCard(me),
                ))
            }
            None => self.record(Target::End, event),
        }
    }

    /// Shows and saves `game`, and returns the one it replaces.
    fn switch_to(&mut self, game: Game) -> Game {
        if game.setup() != self.game.setup() {
            (self.analysis.marks, self.cursor) = (None, (0, game.setup().players().len()));
        }
        let old = std::mem::replace(&mut self.game, game);
        self.mode = match (&self.mode, self.game.entries().len().checked_sub(1)) {
            (Mode::History(number), Some(last)) => {
                Mode::History(EntryNumber::from_index(number.index().min(last)))
            }
            _ => Mode::Grid,
        };
        (self.rooms, self.question_ticket) = (CardSet::EMPTY, Ticket::default());
        self.effects.push(Effect::Save(self.game.clone()));
        self.analyse();
        old
    }

    /// Makes `game` the current one, undoably.
    fn change_to(&mut self, game: Game) {
        let old = self.switch_to(game);
        self.undone.push(old);
        self.redone.clear();
    }

    fn record(&mut self, target: Target, event: Event) {
        let (mut game, mut entry) = (self.game.clone(), Entry::from(event));
        let recorded = match target {
            Target::End => game.push(entry),
            Target::Before(number) => game.insert(number, entry),
            Target::InPlaceOf(number) => {
                entry.note = game.remove(number).and_then(|old| old.note);
                game.insert(number, entry)
            }
        };
        match recorded {
            Ok(_) => self.change_to(game),
            Err(error) => self.notice = Some(format!("Not entered: {error}.")),
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        self.notice = None;
        match std::mem::replace(&mut self.mode, Mode::Grid) {
            Mode::Grid => self.press_at_grid(key),
            Mode::Entry(mut form) => match form.press(key, self.context(form.target)) {
                Outcome::Open => self.mode = Mode::Entry(form),
                Outcome::Cancelled => {}
                Outcome::Done(event) => self.record(form.target, event),
            },
            Mode::Setup(mut form) => match form.press(key) {
                Outcome::Open => self.mode = Mode::Setup(form),
                Outcome::Cancelled => {}
                Outcome::Done(setup) => match self.game.with_setup(setup) {
                    Ok(corrected) => self.change_to(corrected),
                    Err(error) => {
                        form.refuse(error);
                        self.mode = Mode::Setup(form);
                    }
                },
            },
            _ if key == KeyCode::Esc => {}
            Mode::History(number) => {
                self.mode = Mode::History(EntryNumber::from_index(step(
                    number.index(),
                    self.game.entries().len(),
                    key,
                )));
                commands::find(AT_AN_ENTRY, key)
                    .into_iter()
                    .for_each(|command| self.act_on(number, command));
            }
            Mode::Clash(position) => self.press_at_clash(position, key),
            Mode::Advice(position) => self.press_at_advice(position, key),
            page @ Mode::Page { .. } => {
                if !matches!(key, KeyCode::Enter | KeyCode::Char(_)) {
                    self.scroll.set(step(self.scroll.get(), usize::from(u16::MAX), key));
                    self.mode = page;
                }
            }
        }
        if self.analysed != self.entries_on_show() {
            self.analyse();
        }
    }

    fn press_at_grid(&mut self, key: KeyCode) {
        let setup = self.game.setup();
        match key {
            KeyCode::Left | KeyCode::Right => {
                self.cursor.1 = step(self.cursor.1, setup.places().count(), key)
            }
            _ => self.cursor.0 = step(self.cursor.0, setup.deck().all().len(), key),
        }
        commands::find(AT_THE_GRID, key).into_iter().for_each(|command| self.run(command));
    }

    fn press_at_clash(&mut self, position: usize, key: KeyCode) {
        let entries = self.analysis.clash.as_ref().map_or(&[][..], |clash| &clash.entries);
        let Some(&number) = entries.get(position) else { return };
        if matches!(key, KeyCode::PageUp | KeyCode::PageDown) {
            self.scroll.set(step(self.scroll.get(), usize::from(u16::MAX), key));
            self.mode = Mode::Clash(position);
        } else {
            self.mode = Mode::Clash(step(position, entries.len(), key));
            commands::find(AT_AN_ENTRY, key)
                .into_iter()
                .for_each(|command| self.act_on(number, command));
        }
    }

    fn press_at_advice(&mut self, position: usize, key: KeyCode) {
        let rooms: Vec<Card> = self.game.setup().deck().rooms().cards.iter().collect();
        let toggled = match key {
            KeyCode::Enter | KeyCode::Char('v' | 'q') => return,
            KeyCode::Char('s') => return self.run(Command::Suggest),
            KeyCode::Char(' ') => rooms.get(position),
            KeyCode::Char(digit) => {
                digit.to_digit(10).and_then(|digit| rooms.get((digit as usize + 9) % 10))
            }
            _ => None,
        };
        self.mode = Mode::Advice(step(position, rooms.len(), key));
        if let Some(&room) = toggled {
            self.rooms =
                if self.rooms.contains(room) { self.rooms - room } else { self.rooms | room };
            self.analysis.advice = None;
            self.analysis_ticket = self.start(Task::Analyse(self.rooms));
        }
    }

    fn act_on(&mut self, number: EntryNumber, command: Command) {
        let (entry, mut game) = (self.game.entries()[number.index()].clone(), self.game.clone());
        match command {
            Command::Edit => {
                let draft = Draft::of_event(&entry.event, &self.game);
                let part =
                    if entry.event.cards().is_empty() { Part::Player } else { Part::Card(0) };
                self.mode = Mode::Entry(Form::new(Target::InPlaceOf(number), draft, part));
            }
            Command::Insert => {
                let player = self
                    .game
                    .truncated(number.index())
                    .next_player()
                    .unwrap_or(entry.event.player());
                self.mode = Mode::Entry(Form::new(
                    Target::Before(number),
                    Draft::new(player, Kind::Suggests),
                    Part::Card(0),
                ));
            }
            Command::Delete => {
                game.remove(number);
                self.change_to(game);
                self.notice = Some(format!("Entry {number} is deleted; u brings it back."));
            }
            Command::Aside => {
                game.set_aside(number, !entry.aside);
                self.change_to(game);
            }
            _ => self.run(command),
        }
    }

    fn run(&mut self, command: Command) {
        let (setup, is_practice) = (self.game.setup(), self.game.practice_deal().is_some());
        let player =
            if is_practice { setup.me() } else { self.game.next_player() }.or(setup.seats().next());
        let form = |kind: Kind, part: Part| {
            player.map_or(Mode::Grid, |player| {
                Mode::Entry(Form::new(Target::End, Draft::new(player, kind), part))
            })
        };
        let is_over =
            self.game.winner().is_some() || !setup.me().is_some_and(|me| self.game.takes_turns(me));
        match command {
            Command::Suggest if self.awaits_opponent() => {
                self.question_ticket = self.start(Task::PracticeTurn)
            }
            Command::Suggest | Command::Accuse if is_practice && is_over => {
                self.notice = Some("You have no more turns.".to_owned())
            }
            Command::Suggest => self.mode = form(Kind::Suggests, Part::Card(0)),
            Command::Accuse => {
                self.mode =
                    form(Kind::Accuses, if is_practice { Part::Card(0) } else { Part::Player })
            }
            Command::Fact => self.mode = form(Kind::Has, Part::Player),
            Command::Undo => match self.undone.pop() {
                Some(game) => {
                    let old = self.switch_to(game);
                    self.redone.push(old);
                }
                None => {
                    self.notice = Some(
                        "Nothing to undo. In the history (h) any entry can be deleted.".to_owned(),
                    )
                }
            },
            Command::Redo => match self.redone.pop() {
                Some(game) => {
                    let old = self.switch_to(game);
                    self.undone.push(old);
                }
                None => self.notice = Some("Nothing to redo.".to_owned()),
            },
            Command::Why => {
                let Some((card, place)) = self.cursor() else { return };
                let title = format!(
                    "Why: {} and {}",
                    setup.deck().label(card),
                    if place == Place::Case { "the case file" } else { setup.place_name(place) }
                );
                self.open_page(title, Vec::new(), Some(Task::Why(card, place)));
            }
            Command::Opponents => {
                self.open_page("What they must know".to_owned(), Vec::new(), Some(Task::Opponents))
            }
            Command::Help => self.open_page("Help".to_owned(), commands::help(), None),
            Command::Advice => self.mode = Mode::Advice(0),
            Command::History => match self.game.entries().len().checked_sub(1) {
                Some(last) => self.mode = Mode::History(EntryNumber::from_index(last)),
                None => self.notice = Some("There are no entries yet.".to_owned()),
            },
            Command::Clash if self.analysis.clash.is_some() => self.mode = Mode::Clash(0),
            Command::Clash => self.notice = Some("No entries clash.".to_owned()),
            Command::Setup if is_practice => {
                self.notice = Some("The table of a practice game is fixed by its deal.".to_owned())
            }
            Command::Setup => self.mode = Mode::Setup(Box::new(SetupForm::correcting(setup))),
            Command::Odds => self.all_odds = !self.all_odds,
            Command::Quit => self.effects.push(Effect::Quit),
            Command::Edit | Command::Insert | Command::Delete | Command::Aside => {}
        }
    }
}
