//! The marks made so far, and the rules that look at one card, hand or entry.

use super::proof::{Holder, Mark, Need, Premise, Rule, Step, StepId, Unattributed};
use crate::{Card, CardSet, EntryNumber, Place, Setup};

/// What the set-up and the chosen entries require, beyond the marks that they give outright.
pub(super) struct Puzzle<'a> {
    pub setup: &'a Setup,
    pub holders: Vec<Holder>,
    pub answers: Vec<Need>,
    pub unattributed: Vec<Unattributed>,
    pub wrong_accusations: Vec<(EntryNumber, CardSet)>,
}

#[derive(Clone)]
pub(super) struct Board<'a> {
    pub puzzle: &'a Puzzle<'a>,
    /// By column.
    held: Vec<CardSet>,
    /// By column.
    open: Vec<CardSet>,
    /// By card, then column. A card that is known to be elsewhere has that mark as its reason.
    reasons: Vec<Option<Premise>>,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle<'a>) -> Board<'a> {
        let columns = puzzle.setup.places().count();
        let cards = puzzle.setup.deck().all();
        Board {
            puzzle,
            held: vec![CardSet::EMPTY; columns],
            open: vec![cards; columns],
            reasons: vec![None; columns * cards.len()],
        }
    }

    fn cell(&self, card: Card, place: Place) -> usize {
        card.index() * self.open.len() + self.puzzle.setup.column(place)
    }

    pub fn held(&self, place: Place) -> CardSet {
        self.held[self.puzzle.setup.column(place)]
    }

    pub fn open(&self, place: Place) -> CardSet {
        self.open[self.puzzle.setup.column(place)]
    }

    pub fn open_cells(&self) -> usize {
        self.open.iter().map(|cards| cards.len()).sum()
    }

    /// The cards that have no place yet.
    pub fn unplaced(&self) -> CardSet {
        self.puzzle.setup.hidden() - self.held.iter().copied().collect::<CardSet>()
    }

    pub fn known(&self, holder: Holder) -> CardSet {
        self.held(holder.place) & holder.cards
    }

    pub fn room(&self, holder: Holder) -> usize {
        holder.size.saturating_sub(self.known(holder).len())
    }

    /// Why `mark` is on the board, if it is.
    pub fn reason(&self, mark: Mark) -> Option<Premise> {
        let is_made = self.held(mark.place).contains(mark.card) == mark.holds;
        if is_made { self.reasons[self.cell(mark.card, mark.place)] } else { None }
    }

    /// Why those of `cards` that are marked in `place` are so.
    pub fn reasons(&self, place: Place, cards: CardSet) -> impl Iterator<Item = Premise> {
        cards.iter().filter_map(move |card| self.reasons[self.cell(card, place)])
    }

    /// Makes the mark, unless its cell has one.
    pub fn mark(&mut self, mark: Mark, step: StepId) {
        let setup = self.puzzle.setup;
        let card = mark.card;
        if !self.open(mark.place).contains(card) {
            return;
        }
        for place in setup.places().filter(|&place| mark.holds || place == mark.place) {
            if self.open(place).contains(card) {
                let cell = self.cell(card, place);
                self.reasons[cell] = Some(Premise { step, mark });
                self.open[setup.column(place)] -= card;
            }
        }
        if mark.holds {
            self.held[setup.column(mark.place)] |= card;
        }
    }

    /// The answers that no known card accounts for.
    pub fn unmet_answers(&self) -> impl Iterator<Item = Need> {
        self.puzzle
            .answers
            .iter()
            .copied()
            .filter(|need| !need.cards.intersects(self.held(need.place)))
    }

    pub fn simple_steps(&self) -> Vec<Step> {
        let accusations = self.puzzle.wrong_accusations.iter();
        (self.unmet_answers().filter_map(|need| self.answer(need)))
            .chain(self.puzzle.unattributed.iter().filter_map(|&answer| self.someone(answer)))
            .chain(accusations.filter_map(|&(entry, cards)| self.accusation(entry, cards)))
            .chain(self.unplaced().iter().filter_map(|card| self.last_place(card)))
            .chain(self.puzzle.holders.iter().filter_map(|&holder| self.count(holder)))
            .collect()
    }

    fn answer(&self, need: Need) -> Option<Step> {
        let left = need.cards & self.open(need.place);
        (left.len() <= 1).then(|| Step {
            rule: Rule::Answer(need),
            premises: self.reasons(need.place, need.cards).collect(),
            marks: Mark::each(need.place, left, true).collect(),
        })
    }

    fn someone(&self, answer: Unattributed) -> Option<Step> {
        let hands = answer.seats.hands();
        let possible = hands.clone().map(|hand| self.open(hand) | self.held(hand));
        let left = answer.cards & possible.collect::<CardSet>();
        let others = self.puzzle.setup.places().filter(|&place| !answer.seats.contains(place));
        let ruled_out = |place| Mark::each(place, left & self.open(place), false);
        let marks: Vec<Mark> = others.flat_map(ruled_out).collect();
        (left.is_empty() || left.len() == 1 && !marks.is_empty()).then(|| Step {
            rule: Rule::Someone(answer),
            premises: hands.flat_map(|hand| self.reasons(hand, answer.cards - left)).collect(),
            marks,
        })
    }

    fn accusation(&self, entry: EntryNumber, cards: CardSet) -> Option<Step> {
        let left = cards - self.held(Place::Case);
        (left.len() <= 1 && left.is_subset(self.open(Place::Case))).then(|| Step {
            rule: Rule::Accusation(entry, cards),
            premises: self.reasons(Place::Case, cards).collect(),
            marks: Mark::each(Place::Case, left, false).collect(),
        })
    }

    fn last_place(&self, card: Card) -> Option<Step> {
        let places = self.puzzle.setup.places();
        let left = places.clone().filter(|&place| self.open(place).contains(card));
        (left.clone().count() <= 1).then(|| Step {
            rule: Rule::LastPlace(card),
            premises: places.flat_map(|place| self.reasons(place, card.into())).collect(),
            marks: left.map(|place| Mark { place, card, holds: true }).collect(),
        })
    }

    fn count(&self, holder: Holder) -> Option<Step> {
        let Holder { place, cards, size } = holder;
        let known = self.known(holder);
        let open = self.open(place) & cards;
        let left = known | open;
        let (rule, because, marked, holds) = if known.len() > size {
            (Rule::Full(holder), known.iter().take(size + 1).collect(), CardSet::EMPTY, false)
        } else if left.len() < size {
            (Rule::LastCards(holder, left), cards - left, CardSet::EMPTY, true)
        } else if open.is_empty() {
            return None;
        } else if known.len() == size {
            (Rule::Full(holder), known, open, false)
        } else if left.len() == size {
            (Rule::LastCards(holder, left), cards - left, open, true)
        } else {
            return None;
        };
        let premises = self.reasons(place, because).collect();
        Some(Step { rule, premises, marks: Mark::each(place, marked, holds).collect() })
    }
}
