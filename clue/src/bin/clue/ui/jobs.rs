//! The reasoning that the notepad asks for. It runs on other threads, so keys never wait for it.

use casefile_clue::{
    Advice, Card, CardSet, ClueReasoner, Conflict, Effort, Event, Game, Notepad, Odds, Place,
    ReasonError, Solution,
};
use casefile_dimacs::SolverChoice;
use sat_core::Interrupt;

use crate::wording;

const SOLUTIONS: usize = 5;

/// Ties findings to the job they answer, so that late ones are dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket(pub u64);

pub struct Job {
    pub ticket: Ticket,
    pub game: Game,
    pub task: Task,
}

pub enum Task {
    /// Marks, then odds, then advice for these rooms.
    Analyse(CardSet),
    Why(Card, Place),
    Opponents,
    PracticeTurn,
}

pub struct Report {
    pub ticket: Ticket,
    pub finding: Finding,
}

pub enum Finding {
    /// The marks, and those before the last entry. If entries clash, the marks before they did.
    Marks {
        now: Notepad,
        before: Option<Notepad>,
        clash: Option<Conflict>,
    },
    Odds(Odds),
    Solutions(Vec<Solution>),
    Advice(Advice),
    Text(Vec<String>),
    Move(Option<Event>),
    Failed(String),
}

impl Job {
    pub fn is_analysis(&self) -> bool {
        matches!(self.task, Task::Analyse(_))
    }

    pub fn run(
        &self,
        backend: &SolverChoice,
        seed: u64,
        interrupt: Interrupt,
        send: &dyn Fn(Finding),
    ) {
        let mut effort = Effort::default();
        (effort.seed, effort.interrupt) = (seed, interrupt);
        if let Err(error) = self.find(backend, &effort, send)
            && effort.interrupt.check().is_ok()
        {
            send(Finding::Failed(error.to_string()));
        }
    }

    fn find(
        &self,
        backend: &SolverChoice,
        effort: &Effort,
        send: &dyn Fn(Finding),
    ) -> Result<(), ReasonError> {
        let (game, setup) = (&self.game, self.game.setup());
        let reasoner = |game: &Game| {
            let mut reasoner = ClueReasoner::with_solver(game, backend.solver(0));
            reasoner.set_interrupt(effort.interrupt.clone());
            reasoner
        };
        match self.task {
            Task::Analyse(rooms) => {
                let mut whole = reasoner(game);
                if let Some(clash) = whole.explain_conflict()? {
                    let now = marks_before_clash(game, &clash, reasoner)?;
                    send(Finding::Marks { now, before: None, clash: Some(clash) });
                    return Ok(());
                }
                let now = whole.notepad()?;
                let before = game
                    .entries()
                    .len()
                    .checked_sub(1)
                    .filter(|&count| count > 0)
                    .map(|count| reasoner(&game.truncated(count)).notepad());
                send(Finding::Marks { now: now.clone(), before: before.transpose()?, clash: None });
                let odds = Odds::compute(game, Some(&now), effort)?;
                send(Finding::Odds(odds.clone()));
                send(Finding::Solutions(odds.solutions(SOLUTIONS)));
                send(Finding::Advice(Advice::compute(game, &odds, rooms, effort)?));
            }
            Task::Why(card, place) => {
                let why = reasoner(game).explain(card, place)?;
                let quote = |number: &casefile_clue::EntryNumber| {
                    format!("{number:>3}. {}", game.entries()[number.index()].event.describe(setup))
                };
                send(Finding::Text(
                    why.steps
                        .into_iter()
                        .chain([String::new()])
                        .chain(why.entries.iter().map(quote))
                        .collect(),
                ));
            }
            Task::Opponents => {
                let mut lines = Vec::new();
                for seat in
                    setup.seats().filter(|&seat| setup.plays(seat) && setup.me() != Some(seat))
                {
                    lines.extend(wording::knowledge(
                        game,
                        seat,
                        &game.known_to(seat, &effort.interrupt)?,
                    ));
                }
                send(Finding::Text(lines));
            }
            Task::PracticeTurn => send(Finding::Move(game.practice_turn(&effort.interrupt)?)),
        }
        Ok(())
    }
}

/// Cuts the game short of a clash, again and again if there are several.
fn marks_before_clash(
    game: &Game,
    clash: &Conflict,
    reasoner: impl Fn(&Game) -> ClueReasoner,
) -> Result<Notepad, ReasonError> {
    let mut entries = clash.entries.clone();
    loop {
        let mut earlier = reasoner(&game.truncated(entries.last().map_or(0, |last| last.index())));
        match earlier.conflict()? {
            Some(another) => entries = another,
            None => return earlier.notepad(),
        }
    }
}
