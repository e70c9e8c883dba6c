//! Finding a proof: the simplest rules first, and suppositions only when they run out.

use sat_core::{Interrupt, Unknown};

use super::board::{Board, Puzzle};
use super::proof::{
    Holder, Mark, Need, Premise, Proof, Rule, Source, Step, StepId, Unattributed, support,
};
use crate::event::Fact;
use crate::{EntryNumber, Event, Game, Place};

/// The budget of one search: how many cells it may look at, counting each once a round.
const MAX_WORK: usize = 10_000_000;
/// Suppositions within suppositions.
const MAX_DEPTH: usize = 12;

/// What supposing a cell leads to, from the best to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    FailsBothWays,
    FailsOneWay,
    RulesOutOneCell,
    FailsNeitherWay,
}

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// At most one supposition, which takes next to no time.
    Quick,
    Thorough,
}

/// A proof of `goal` from `entries`, or with no goal that they clash; `None` if it is out of reach.
pub(super) fn prove(
    game: &Game,
    entries: &[EntryNumber],
    goal: Option<Mark>,
    reach: Reach,
    interrupt: &Interrupt,
) -> Result<Option<Proof>, Unknown> {
    let (puzzle, givens) = read(game, entries);
    let mut search = Search { steps: Vec::new(), costs: Vec::new(), work: 0, reach, interrupt };
    match search.run(Board::new(&puzzle), givens, goal) {
        Ok(last) => Ok(Some(Proof::ending_in(&search.steps, last, goal))),
        Err(Stop::OutOfReach) => Ok(None),
        Err(Stop::Interrupted(reason)) => Err(reason),
    }
}

fn read<'a>(game: &'a Game, entries: &[EntryNumber]) -> (Puzzle<'a>, Vec<Step>) {
    let setup = game.setup();
    let holders = Holder::all(setup);
    let mut puzzle = Puzzle {
        setup,
        holders,
        answers: Vec::new(),
        unattributed: Vec::new(),
        wrong_accusations: Vec::new(),
    };
    let face_up = setup.places().flat_map(|place| Mark::each(place, setup.face_up(), false));
    let mut givens =
        vec![Step { rule: Rule::FaceUp, premises: Vec::new(), marks: face_up.collect() }];
    for (entry, event) in game.events().filter(|(entry, _)| entries.binary_search(entry).is_ok()) {
        let was_shown = event.turn().is_some();
        let (yes, no) = match event {
            _ if was_shown => (Source::Shown, Source::Passed),
            _ if event.accusation().is_some() => (Source::Solved, Source::Lacked),
            Event::Hand { .. } => (Source::Held, Source::NotInHand),
            _ => (Source::Held, Source::Lacked),
        };
        let mut give = |source, place, cards, holds| {
            let marks = Mark::each(place, cards, holds).collect();
            givens.push(Step { rule: Rule::Given(source, entry), premises: Vec::new(), marks });
        };
        for fact in event.facts(setup) {
            match fact {
                Fact::AllOf(place, cards) => give(yes, place, cards, true),
                Fact::NoneOf(place, cards) => give(no, place, cards, false),
                Fact::SomeOf(place, cards) => {
                    puzzle.answers.push(Need { entry: Some(entry), place, cards, was_shown });
                }
                Fact::Among(seats, cards) => {
                    puzzle.unattributed.push(Unattributed { entry, seats, cards });
                }
                Fact::NotAllOf(_, cards) => puzzle.wrong_accusations.push((entry, cards)),
            }
        }
    }
    givens.retain(|step| !step.marks.is_empty());
    // Where a card is settles a whole row in one sentence, so those marks go first.
    givens.sort_by_key(|step| !step.marks[0].holds);
    (puzzle, givens)
}

enum Stop {
    OutOfReach,
    Interrupted(Unknown),
}

struct Search<'a> {
    steps: Vec<Step>,
    /// For each step, about how long it takes to tell with all that it rests on.
    costs: Vec<usize>,
    work: usize,
    reach: Reach,
    interrupt: &'a Interrupt,
}

/// What the rules make of a supposition.
#[derive(Clone, Copy)]
enum Outcome {
    DeadEnd { length: usize },
    Stuck { open_cells: usize },
}

impl Search<'_> {
    fn cost(&self, step: &Step) -> usize {
        let mut parents: Vec<StepId> = step.premises.iter().map(|premise| premise.step).collect();
        parents.sort_unstable();
        parents.dedup();
        let own = step.entries().len().max(1);
        parents.into_iter().fold(own, |sum, parent| sum.saturating_add(self.costs[parent]))
    }

    fn add(&mut self, board: &mut Board, step: Step) -> StepId {
        let id = self.steps.len();
        step.marks.iter().for_each(|&mark| board.mark(mark, id));
        self.costs.push(self.cost(&step));
        self.steps.push(step);
        id
    }

    /// The last step of the proof.
    fn run(
        &mut self,
        mut board: Board,
        givens: Vec<Step>,
        goal: Option<Mark>,
    ) -> Result<StepId, Stop> {
        for given in givens {
            let clash =
                given.marks.iter().find_map(|&mark| Some((board.reason(mark.opposite())?, mark)));
            let step = self.add(&mut board, given);
            if let Some((earlier, mark)) = clash {
                let premises = vec![earlier, Premise { step, mark }];
                return Ok(
                    self.add(&mut board, Step { rule: Rule::Clash, premises, marks: Vec::new() })
                );
            }
        }
        let Some(goal) = goal else { return self.find_dead_end(&mut board, 0) };
        self.apply_rules(&mut board, Some(goal))?;
        match board.reason(goal) {
            Some(reason) if reason.mark == goal => Ok(reason.step),
            Some(reason) => {
                let step =
                    Step { rule: Rule::Elsewhere, premises: vec![reason], marks: vec![goal] };
                Ok(self.add(&mut board, step))
            }
            None => self.refute(&mut board, goal.opposite(), 0),
        }
    }

    /// Makes marks until `goal` is one or no rule applies. Returns a dead end, if it comes to one.
    fn apply_rules(
        &mut self,
        board: &mut Board,
        goal: Option<Mark>,
    ) -> Result<Option<StepId>, Stop> {
        let setup = board.puzzle.setup;
        while goal.is_none_or(|goal| board.reason(goal).is_none()) {
            self.interrupt.check().map_err(Stop::Interrupted)?;
            self.work += setup.hidden().len() * setup.places().count() + board.puzzle.answers.len();
            if self.work > MAX_WORK {
                return Err(Stop::OutOfReach);
            }
            let tiers = [Board::simple_steps, Board::answer_steps, Board::group_steps];
            let Some(mut steps) =
                tiers.iter().map(|tier| tier(board)).find(|steps| !steps.is_empty())
            else {
                break;
            };
            steps.sort_by_cached_key(|step| (!step.is_dead_end(), self.cost(step)));
            for step in steps {
                if step.is_dead_end() {
                    return Ok(Some(self.add(board, step)));
                } else if step.marks.iter().any(|mark| board.open(mark.place).contains(mark.card)) {
                    self.add(board, step);
                }
            }
        }
        Ok(None)
    }

    fn suppose<'b>(&mut self, board: &Board<'b>, mark: Mark) -> (Board<'b>, StepId) {
        let mut inner = board.clone();
        let step = Step { rule: Rule::Suppose, premises: Vec::new(), marks: vec![mark] };
        let supposition = self.add(&mut inner, step);
        (inner, supposition)
    }

    /// A step that marks the opposite of `mark`, or a dead end that turned out not to need `mark`.
    fn refute(&mut self, board: &mut Board, mark: Mark, depth: usize) -> Result<StepId, Stop> {
        let (mut inner, supposition) = self.suppose(board, mark);
        let dead_end = self.find_dead_end(&mut inner, depth + 1)?;
        if !support(&self.steps, dead_end).contains(&supposition) {
            return Ok(dead_end);
        }
        let rule = Rule::Refuted { supposition, dead_end };
        let id = self.add(board, Step { rule, premises: Vec::new(), marks: vec![mark.opposite()] });
        self.costs[id] = self.costs[dead_end].saturating_add(1);
        Ok(id)
    }

    /// No deal fits `board`; this shows why.
    fn find_dead_end(&mut self, board: &mut Board, depth: usize) -> Result<StepId, Stop> {
        loop {
            if let Some(dead_end) = self.apply_rules(board, None)? {
                return Ok(dead_end);
            } else if self.reach == Reach::Quick || depth == MAX_DEPTH {
                return Err(Stop::OutOfReach);
            }
            let mark = self.best_supposition(board)?;
            let step = self.refute(board, mark, depth)?;
            if self.steps[step].is_dead_end() {
                return Ok(step);
            }
        }
    }

    fn try_out(&mut self, board: &Board, mark: Mark) -> Result<Outcome, Stop> {
        let (mut inner, supposition) = self.suppose(board, mark);
        let outcome = match self.apply_rules(&mut inner, None)? {
            Some(dead_end) => Outcome::DeadEnd { length: support(&self.steps, dead_end).len() },
            None => Outcome::Stuck { open_cells: inner.open_cells() },
        };
        self.steps.truncate(supposition);
        self.costs.truncate(supposition);
        Ok(outcome)
    }

    /// Best is a cell that fails both ways, then one that fails one way and settles much the other.
    fn best_supposition(&mut self, board: &Board) -> Result<Mark, Stop> {
        use Outcome::{DeadEnd, Stuck};
        let mut ranked = Vec::new();
        let places: Vec<Place> = board.puzzle.setup.places().collect();
        for yes in places.into_iter().flat_map(|place| Mark::each(place, board.open(place), true)) {
            let no = yes.opposite();
            let settled = |open_cells: usize| board.open_cells() - open_cells;
            ranked.push(match (self.try_out(board, yes)?, self.try_out(board, no)?) {
                (DeadEnd { length: a }, DeadEnd { length: b }) => {
                    (Prospect::FailsBothWays, a + b, if a <= b { yes } else { no })
                }
                (DeadEnd { length }, Stuck { open_cells }) => {
                    let prospect = if settled(open_cells) == 1 {
                        Prospect::RulesOutOneCell
                    } else {
                        Prospect::FailsOneWay
                    };
                    (prospect, open_cells + length, yes)
                }
                (Stuck { open_cells }, DeadEnd { length }) => {
                    (Prospect::FailsOneWay, open_cells + length, no)
                }
                (Stuck { open_cells: a }, Stuck { open_cells: b }) => {
                    (Prospect::FailsNeitherWay, usize::MAX - settled(a) * settled(b), yes)
                }
            });
        }
        ranked.into_iter().min().map(|(_, _, mark)| mark).ok_or(Stop::OutOfReach)
    }
}
