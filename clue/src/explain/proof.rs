//! Proofs as data: steps that each draw marks from earlier marks by one rule.

use rustc_hash::FxHashMap;

use crate::event::Seats;
use crate::{Card, CardSet, EntryNumber, Place, Setup};

/// That a card is, or is not, in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    pub place: Place,
    pub card: Card,
    pub holds: bool,
}

impl Mark {
    pub fn opposite(self) -> Mark {
        Mark { holds: !self.holds, ..self }
    }

    pub fn each(place: Place, cards: CardSet, holds: bool) -> impl Iterator<Item = Mark> {
        cards.iter().map(move |card| Mark { place, card, holds })
    }
}

/// A position in the list of steps. A step uses only earlier ones.
pub(super) type StepId = usize;

/// A mark, and the step that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Premise {
    pub step: StepId,
    pub mark: Mark,
}

/// A hand, or the case file's room for one category: `size` of `cards` are in `place`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Holder {
    pub place: Place,
    pub cards: CardSet,
    pub size: usize,
}

impl Holder {
    pub fn all(setup: &Setup) -> Vec<Holder> {
        let hand = |place| Holder { place, cards: setup.hidden(), size: setup.size(place) };
        let categories = setup.deck().categories().iter();
        let case = categories.map(|kind| Holder { place: Place::Case, cards: kind.cards, size: 1 });
        setup.seats().map(Place::Hand).map(hand).chain(case).collect()
    }
}

/// That `place` holds one of `cards`: an unseen answer, or with no entry a category of the case file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Need {
    pub entry: Option<EntryNumber>,
    pub place: Place,
    pub cards: CardSet,
    /// Whether it is known from a card being shown, which changes only the wording.
    pub was_shown: bool,
}

/// That one of several players showed one of `cards`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unattributed {
    pub entry: EntryNumber,
    pub seats: Seats,
    pub cards: CardSet,
}

/// How an entry gives marks outright.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Held,
    Shown,
    Solved,
    NotInHand,
    Lacked,
    Passed,
}

/// Why a step holds. Most rules can also be broken, and the step is then a dead end.
#[derive(Clone, Debug)]
pub(super) enum Rule {
    Given(Source, EntryNumber),
    FaceUp,
    /// The two premises cannot both hold.
    Clash,
    /// A card is in one place only. Other steps take this for granted, so it only ends a proof.
    Elsewhere,
    /// The card is ruled out of every other place.
    LastPlace(Card),
    /// All the holder's cards are known.
    Full(Holder),
    /// Only these cards are left for the holder.
    LastCards(Holder, CardSet),
    /// The other cards of an answer are ruled out.
    Answer(Need),
    /// At most one card is left that someone can have shown.
    Someone(Unattributed),
    /// The other cards of a wrong accusation are in the case file.
    Accusation(EntryNumber, CardSet),
    /// A hand's one unknown card must meet both answers.
    SharedCard(Holder, [Need; 2]),
    /// Answers with no card in common take up the rest of a hand.
    SeparateAnswers(Holder, Vec<Need>),
    /// As many needs as there are of these cards each take a different one.
    SpokenFor(Vec<Need>, CardSet),
    /// These cards can only go to these holders, who have this much room.
    Confined(Vec<Holder>, usize, CardSet),
    /// These holders have this much room, and only these cards can fill it.
    Required(Vec<Holder>, usize, CardSet),
    Suppose,
    Refuted {
        supposition: StepId,
        dead_end: StepId,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub rule: Rule,
    pub premises: Vec<Premise>,
    /// What follows; nothing, if the premises cannot all hold.
    pub marks: Vec<Mark>,
}

impl Step {
    pub fn is_dead_end(&self) -> bool {
        self.marks.is_empty()
    }

    pub fn is_given(&self) -> bool {
        matches!(self.rule, Rule::Given(..) | Rule::FaceUp)
    }

    /// The entries that it cites itself.
    pub fn entries(&self) -> Vec<EntryNumber> {
        let cited = |needs: &[Need]| needs.iter().filter_map(|need| need.entry).collect();
        match &self.rule {
            Rule::Given(_, entry) | Rule::Accusation(entry, _) => vec![*entry],
            Rule::Answer(need) => cited(&[*need]),
            Rule::Someone(answer) => vec![answer.entry],
            Rule::SharedCard(_, needs) => cited(needs),
            Rule::SeparateAnswers(_, needs) | Rule::SpokenFor(needs, _) => cited(needs),
            _ => Vec::new(),
        }
    }

    fn parents(&self) -> Vec<StepId> {
        match self.rule {
            Rule::Refuted { supposition, dead_end } => vec![supposition, dead_end],
            _ => self.premises.iter().map(|premise| premise.step).collect(),
        }
    }
}

/// `last` and every step that it rests on, in ascending order.
pub(super) fn support(steps: &[Step], last: StepId) -> Vec<StepId> {
    let mut needed = vec![false; last + 1];
    needed[last] = true;
    for id in (0..=last).rev() {
        if needed[id] {
            steps[id].parents().into_iter().for_each(|parent| needed[parent] = true);
        }
    }
    (0..=last).filter(|&id| needed[id]).collect()
}

/// The steps that lead to the last one, in the order of telling, with only the marks that are used.
pub(super) struct Proof(pub Vec<Step>);

impl Proof {
    pub fn ending_in(steps: &[Step], last: StepId, goal: Option<Mark>) -> Proof {
        let order = telling_order(steps, last);
        let position: FxHashMap<StepId, StepId> = order.iter().copied().zip(0..).collect();
        let premises = order.iter().flat_map(|&id| steps[id].premises.iter().copied());
        let used: Vec<Premise> =
            premises.chain(goal.map(|mark| Premise { step: last, mark })).collect();
        let trimmed = |&id: &StepId| {
            let mut step = steps[id].clone();
            if let Rule::Refuted { supposition, dead_end } = &mut step.rule {
                (*supposition, *dead_end) = (position[supposition], position[dead_end]);
            }
            step.marks.retain(|&mark| used.contains(&Premise { step: id, mark }));
            step.premises.iter_mut().for_each(|premise| premise.step = position[&premise.step]);
            step
        };
        Proof(order.iter().map(trimmed).collect())
    }

    pub fn entries(&self) -> Vec<EntryNumber> {
        let mut entries: Vec<EntryNumber> = self.0.iter().flat_map(Step::entries).collect();
        entries.sort_unstable();
        entries.dedup();
        entries
    }
}

/// Each step comes just before its first use, but before a supposition that it does not rest on.
fn telling_order(steps: &[Step], last: StepId) -> Vec<StepId> {
    let mut order = Vec::new();
    let mut is_seen = vec![false; last + 1];
    let mut pending = vec![(last, false)];
    while let Some((id, is_ready)) = pending.pop() {
        if is_ready {
            order.push(id);
        } else if !std::mem::replace(&mut is_seen[id], true) {
            let mut before = steps[id].parents();
            if let Rule::Refuted { supposition, dead_end } = steps[id].rule {
                let inside = support(steps, dead_end).into_iter().filter(|&id| id > supposition);
                before = inside.flat_map(|id| steps[id].parents()).collect();
                before.retain(|&id| id < supposition);
                before.sort_by_key(|&id| steps[id].is_given());
                before.extend([supposition, dead_end]);
            } else {
                before.sort_by_key(|&id| steps[id].is_given());
            }
            pending.push((id, true));
            pending.extend(before.into_iter().rev().map(|id| (id, false)));
        }
    }
    order
}
