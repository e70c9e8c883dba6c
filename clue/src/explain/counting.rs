//! The rules that count: answers against the room in a hand, and cards against groups of holders.

use super::board::Board;
use super::proof::{Holder, Mark, Need, Rule, Step};
use crate::{Card, CardSet, Place};

/// Combinations are sought among this many answers of a hand, and twice as many of the table.
/// Suppositions find whatever that misses.
const MAX_ANSWERS: usize = 12;

/// A step that makes `marks` if a count is exactly met, or a dead end if it is `exceeded`.
fn counted(exceeded: bool, marks: Vec<Mark>, step: impl FnOnce(Vec<Mark>) -> Step) -> Option<Step> {
    (exceeded || !marks.is_empty()).then(|| step(if exceeded { Vec::new() } else { marks }))
}

impl Board<'_> {
    fn candidates(&self, need: Need) -> CardSet {
        need.cards & self.open(need.place)
    }

    pub fn answer_steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for &holder in &self.puzzle.holders {
            let answers = self.unmet_answers().filter(|need| need.place == holder.place);
            let answers: Vec<Need> = answers.take(MAX_ANSWERS).collect();
            if answers.is_empty() {
                continue;
            }
            if self.room(holder) == 1 {
                let pairs = pairs(&answers);
                steps.extend(pairs.filter_map(|pair| self.shared_card(holder, pair)));
            }
            self.separate_answers(holder, &mut Vec::new(), &answers, &mut steps);
        }
        steps.extend(self.spoken_for());
        steps
    }

    fn shared_card(&self, holder: Holder, pair: [Need; 2]) -> Option<Step> {
        let place = holder.place;
        let shared = pair[0].cards & pair[1].cards;
        let card = (shared & self.open(place)).only()?;
        Some(Step {
            rule: Rule::SharedCard(holder, pair),
            premises: self.reasons(place, self.known(holder) | shared).collect(),
            marks: vec![Mark { place, card, holds: true }],
        })
    }

    /// Tries every way to add some of `rest` to the `chosen` answers, which share no open card.
    fn separate_answers(
        &self,
        holder: Holder,
        chosen: &mut Vec<Need>,
        rest: &[Need],
        steps: &mut Vec<Step>,
    ) {
        let place = holder.place;
        let room = self.room(holder);
        let taken: CardSet = chosen.iter().map(|&need| self.candidates(need)).collect();
        if chosen.len() >= room {
            let marks = Mark::each(place, self.open(place) - taken, false).collect();
            steps.extend(counted(chosen.len() > room, marks, |marks| {
                // A card that is ruled out needs saying only if two answers name it.
                let shared: CardSet = pairs(chosen).map(|[a, b]| a.cards & b.cards).collect();
                let premises = self.reasons(place, self.known(holder) | shared).collect();
                Step { rule: Rule::SeparateAnswers(holder, chosen.clone()), premises, marks }
            }));
        }
        if chosen.len() > room || chosen.len() + rest.len() < room {
            return;
        }
        for (index, &need) in rest.iter().enumerate() {
            if !need.cards.intersects(taken) {
                chosen.push(need);
                self.separate_answers(holder, chosen, &rest[index + 1..], steps);
                chosen.pop();
            }
        }
    }

    fn spoken_for(&self) -> Vec<Step> {
        let unsolved = self
            .puzzle
            .holders
            .iter()
            .filter(|&&holder| holder.place == Place::Case && self.room(holder) == 1);
        let categories = unsolved.map(|holder| Need {
            entry: None,
            place: Place::Case,
            cards: holder.cards,
            was_shown: false,
        });
        let needs: Vec<Need> =
            self.unmet_answers().take(2 * MAX_ANSWERS).chain(categories).collect();
        let mut pools: Vec<CardSet> = pairs(&needs)
            .map(|pair| pair.map(|need| self.candidates(need)))
            .filter_map(|[a, b]| a.intersects(b).then_some(a | b))
            .collect();
        pools.sort_unstable();
        pools.dedup();
        let step = |pool: CardSet| {
            let mut takers: Vec<Need> = Vec::new();
            for &need in needs.iter().filter(|&&need| self.candidates(need).is_subset(pool)) {
                let may_share = |other: &Need| {
                    other.place == need.place && (other.cards & pool).intersects(need.cards)
                };
                if takers.len() <= pool.len() && !takers.iter().any(may_share) {
                    takers.push(need);
                }
            }
            if takers.len() < pool.len() {
                return None;
            }
            let others = (self.puzzle.setup.places())
                .filter(|&place| takers.iter().all(|need| need.place != place));
            let marks = others.flat_map(|place| Mark::each(place, pool & self.open(place), false));
            counted(takers.len() > pool.len(), marks.collect(), |marks| {
                let premises =
                    takers.iter().flat_map(|need| self.reasons(need.place, need.cards - pool));
                Step { premises: premises.collect(), rule: Rule::SpokenFor(takers, pool), marks }
            })
        };
        pools.into_iter().filter_map(step).collect()
    }

    /// Deals the unplaced cards as far as they go. A group of holders that this deal cannot trade
    /// cards out of, or into, is one whose count is tight (Hall's theorem).
    pub fn group_steps(&self) -> Vec<Step> {
        let holders: Vec<Holder> =
            self.puzzle.holders.iter().copied().filter(|&holder| self.room(holder) > 0).collect();
        let mut trial = Trial {
            open: holders.iter().map(|holder| self.open(holder.place) & holder.cards).collect(),
            room: holders.iter().map(|&holder| self.room(holder)).collect(),
            dealt: vec![CardSet::EMPTY; holders.len()],
        };
        for card in self.unplaced().iter() {
            trial.deal(card, &mut vec![false; holders.len()]);
        }
        let gives = |from: usize, to: usize| trial.dealt[from].intersects(trial.open[to]);
        let mut groups: Vec<Vec<bool>> = Vec::new();
        for start in 0..holders.len() {
            let seed: Vec<bool> = (0..holders.len()).map(|index| index == start).collect();
            groups.push(closure(seed.clone(), gives));
            let givers = closure(seed, |to, from| gives(from, to));
            groups.push(givers.into_iter().map(|is_in| !is_in).collect());
        }
        groups.sort_unstable();
        groups.dedup();
        let mut steps = Vec::new();
        for group in groups {
            let side = |inside: bool| -> Vec<Holder> {
                holders
                    .iter()
                    .zip(&group)
                    .filter(|pair| *pair.1 == inside)
                    .map(|pair| *pair.0)
                    .collect()
            };
            steps.extend(self.split(side(true), side(false)));
        }
        steps
    }

    /// The two ways to say that the cards which `outside` cannot take fill `inside`.
    fn split(&self, inside: Vec<Holder>, outside: Vec<Holder>) -> Vec<Step> {
        let open = |holder: &Holder| self.open(holder.place) & holder.cards;
        let room = |group: &[Holder]| group.iter().map(|&holder| self.room(holder)).sum::<usize>();
        let required: CardSet = outside.iter().map(open).collect();
        let confined = self.unplaced() - required;
        let marks: Vec<Mark> = (inside.iter())
            .flat_map(|holder| Mark::each(holder.place, open(holder) & required, false))
            .collect();
        let exceeded = confined.len() > room(&inside);
        if confined.len() < room(&inside) || (!exceeded && marks.is_empty()) {
            return Vec::new();
        }
        let marks = if exceeded { Vec::new() } else { marks };
        let reasons = |&holder: &Holder| {
            let cards = if inside.contains(&holder) { self.known(holder) } else { confined };
            self.reasons(holder.place, cards & holder.cards)
        };
        let by_cards = Step {
            premises: self.puzzle.holders.iter().flat_map(reasons).collect(),
            rule: Rule::Confined(inside.clone(), room(&inside), confined),
            marks: marks.clone(),
        };
        let reasons = |holder: &Holder| self.reasons(holder.place, holder.cards - required);
        let by_holders = Step {
            premises: outside.iter().flat_map(reasons).collect(),
            rule: Rule::Required(outside.clone(), room(&outside), required),
            marks,
        };
        vec![by_cards, by_holders]
    }
}

fn pairs(needs: &[Need]) -> impl Iterator<Item = [Need; 2]> {
    (0..needs.len()).flat_map(move |b| (0..b).map(move |a| [needs[a], needs[b]]))
}

/// `members` and all that they lead to.
fn closure(mut members: Vec<bool>, leads: impl Fn(usize, usize) -> bool) -> Vec<bool> {
    let mut pending: Vec<usize> = (0..members.len()).filter(|&index| members[index]).collect();
    while let Some(from) = pending.pop() {
        for (to, is_member) in members.iter_mut().enumerate() {
            if !*is_member && leads(from, to) {
                *is_member = true;
                pending.push(to);
            }
        }
    }
    members
}

/// A trial deal, by holder.
struct Trial {
    open: Vec<CardSet>,
    room: Vec<usize>,
    dealt: Vec<CardSet>,
}

impl Trial {
    /// Finds room for `card`, moving others on if need be. Each level visits a new holder.
    fn deal(&mut self, card: Card, visited: &mut [bool]) -> bool {
        for holder in 0..self.open.len() {
            if !self.open[holder].contains(card) || std::mem::replace(&mut visited[holder], true) {
                continue;
            }
            if self.dealt[holder].len() == self.room[holder] {
                let Some(moved) =
                    self.dealt[holder].iter().find(|&other| self.deal(other, visited))
                else {
                    continue;
                };
                self.dealt[holder] -= moved;
            }
            self.dealt[holder] |= card;
            return true;
        }
        false
    }
}
