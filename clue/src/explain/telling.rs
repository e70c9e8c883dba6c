//! A proof in sentences.

use std::collections::BTreeMap;

use casefile_io::{count_of, list};

use super::phrases::{Phrases, capital, cite, grouped, is_or_are};
use super::proof::{Holder, Mark, Need, Proof, Rule, Source, Step};
use crate::{CardSet, EntryNumber, Place, Setup};

/// A line for each step, indented under suppositions. Givens that come together are merged.
pub(super) fn tell(setup: &Setup, proof: &Proof) -> Vec<String> {
    let words = Phrases(setup);
    let mut lines = Vec::new();
    let mut depth = 0;
    for run in proof.0.chunk_by(|a, b| a.is_given() && b.is_given()) {
        let step = &run[0];
        depth -= usize::from(matches!(step.rule, Rule::Refuted { .. }));
        let texts = match step.is_given() {
            true => words.givens(run, proof.0.len() == 1),
            false => vec![words.step(step)],
        };
        lines.extend(
            texts.into_iter().map(|text| format!("{}{}.", "  ".repeat(depth), capital(text))),
        );
        depth += usize::from(matches!(step.rule, Rule::Suppose));
    }
    lines
}

fn premise_cards(step: &Step, keep: impl Fn(Mark) -> bool) -> CardSet {
    step.premises
        .iter()
        .filter(|premise| keep(premise.mark))
        .map(|premise| premise.mark.card)
        .collect()
}

fn known(step: &Step, holder: Holder) -> CardSet {
    premise_cards(step, |mark| mark.holds && mark.place == holder.place) & holder.cards
}

fn places(holders: &[Holder]) -> Vec<Place> {
    let mut places: Vec<Place> = holders.iter().map(|holder| holder.place).collect();
    places.dedup();
    places
}

impl Phrases<'_> {
    pub(super) fn givens(self, steps: &[Step], is_conclusion: bool) -> Vec<String> {
        let mut by_source: BTreeMap<Source, Vec<(Mark, EntryNumber)>> = BTreeMap::new();
        let mut lines = Vec::new();
        for step in steps {
            if let Rule::Given(source, entry) = step.rule {
                by_source
                    .entry(source)
                    .or_default()
                    .extend(step.marks.iter().map(|&mark| (mark, entry)));
            } else {
                let cards: CardSet = step.marks.iter().map(|mark| mark.card).collect();
                lines.push(format!("{} {} face up", self.cards(cards, "and"), is_or_are(cards)));
            }
        }
        for (&source, marks) in &by_source {
            for (places, cards) in grouped(marks.iter().map(|given| given.0)) {
                let here = marks.iter().filter(|given| places.contains(&given.0.place));
                let (marks, entries): (Vec<Mark>, Vec<EntryNumber>) = here.copied().unzip();
                let entries = cite(entries);
                let who = self.all_of(&places);
                let all = self.cards(cards, "and");
                lines.push(match source {
                    Source::Held | Source::Lacked | Source::NotInHand => {
                        format!("{} ({entries})", self.state(&marks))
                    }
                    Source::Shown => format!("{who} showed {all} ({entries})"),
                    Source::Passed => format!("{who} passed on {all} ({entries})"),
                    Source::Solved => {
                        format!("The accusation in {entries} was right, so {}", self.state(&marks))
                    }
                });
            }
        }
        let is_implicit =
            matches!(steps[0].rule, Rule::FaceUp | Rule::Given(Source::Shown | Source::Passed, _));
        if is_conclusion && is_implicit {
            lines[0] += &format!(", so {}", self.state(&steps[0].marks));
        }
        lines
    }

    pub(super) fn step(self, step: &Step) -> String {
        let so = self.state(&step.marks);
        let fails = step.is_dead_end();
        match &step.rule {
            Rule::Given(..) | Rule::FaceUp => so,
            Rule::Suppose => format!("Suppose {so}"),
            Rule::Refuted { .. } => format!("That is impossible, so {so}"),
            Rule::Elsewhere => format!("So {so}"),
            Rule::Clash => {
                let a = step.premises[0].mark;
                let b = step.premises[1].mark;
                let card = self.cards(a.card.into(), "and");
                match (a.holds && b.holds, self.0.face_up().contains(a.card)) {
                    (_, true) => {
                        format!("But a face-up card cannot be {}", self.at_any(&[a.place]))
                    }
                    (true, _) => format!("But {card} cannot be in two places"),
                    _ => {
                        format!("But {} cannot both have {card} and not have it", self.who(a.place))
                    }
                }
            }
            Rule::LastPlace(card) => {
                let card = self.cards((*card).into(), "and");
                match step.marks.first() {
                    None => format!("That leaves no place for {card}"),
                    Some(mark) if mark.place == Place::Case => {
                        format!("Nobody has {card}, so it is in the case file")
                    }
                    Some(mark) => format!(
                        "No other place is left for {card}, so {} it",
                        self.subject(&[mark.place], "has", "have")
                    ),
                }
            }
            Rule::Full(holder) => self.full(step, *holder),
            Rule::LastCards(holder, left) => self.last_cards(step, *holder, *left),
            Rule::Answer(need) => self.answer(step, &self.showed(*need), "cannot have any of them"),
            Rule::Someone(answer) if answer.seats.hands().next().is_none() => format!(
                "Someone showed a card (entry {}), but that never means you, and nobody else could have",
                answer.entry
            ),
            Rule::Someone(answer) => {
                let hands: Vec<Place> = answer.seats.hands().collect();
                let who = list(hands.iter().map(|&hand| self.who(hand)), "or");
                let showed =
                    format!("{who} showed {} (entry {})", self.any_of(answer.cards), answer.entry);
                self.answer(step, &showed, "none of them can have any of those")
            }
            Rule::Accusation(entry, cards) => {
                let accusation = format!(
                    "accusation of {} was wrong (entry {entry})",
                    self.cards(*cards, "and")
                );
                let right = premise_cards(step, |_| true);
                match (fails, right.is_empty()) {
                    (true, _) => format!("But the {accusation}"),
                    (_, true) => format!("The {accusation}, so {so}"),
                    _ => format!(
                        "The {accusation}. It was right about {}, so {so}",
                        self.cards(right, "and")
                    ),
                }
            }
            Rule::SharedCard(holder, [a, b]) => {
                let shared = a.cards & b.cards;
                let ruled_out = match premise_cards(step, |mark| shared.contains(mark.card)) {
                    CardSet::EMPTY => String::new(),
                    cards => format!(". It is not {}", self.cards(cards, "or")),
                };
                format!(
                    "{}. {} card must answer {}, which share only {}{ruled_out}, so {so}",
                    self.hand(step, *holder),
                    if holder.size == 1 { "That" } else { "The last" },
                    cite(step.entries()),
                    self.cards(shared, "and"),
                )
            }
            Rule::SeparateAnswers(holder, needs) => self.separate_answers(step, *holder, needs),
            Rule::SpokenFor(needs, pool) => self.spoken_for(step, needs, *pool),
            Rule::Confined(holders, room, cards) => format!(
                "{} can only be {}, where there is room for {}{}{}",
                self.cards(*cards, "and"),
                self.at_any(&places(holders)),
                if fails { "only " } else { "just " },
                self.room(step, holders, *room),
                if fails { String::new() } else { format!(". Nothing else fits, so {so}") },
            ),
            Rule::Required(holders, room, cards) => format!(
                "{} {}, and only {} can go there{}",
                self.subject(&places(holders), "needs", "together need"),
                self.room(step, holders, *room),
                self.cards(*cards, "and"),
                if fails {
                    ", which is too few".to_owned()
                } else {
                    format!(". All are needed, so {so}")
                },
            ),
        }
    }

    /// What follows from the answer `showed`. `impossible` says why, if it is a dead end.
    fn answer(self, step: &Step, showed: &str, impossible: &str) -> String {
        let so = self.state(&step.marks);
        let others = self.cards(premise_cards(step, |_| true), "or");
        match (step.is_dead_end(), step.premises.is_empty()) {
            (true, _) => format!("But {showed}, and {impossible}"),
            (_, true) => format!("{showed}, so {so}"),
            _ => format!("{showed}. It was not {others}, so {so}"),
        }
    }

    /// "Ann showed Plum or the Rope (entry 4)".
    fn showed(self, need: Need) -> String {
        let subject = self.answerers(&[need.place], &[need]);
        format!("{subject} {} ({})", self.any_of(need.cards), cite(need.entry))
    }

    /// "Ann showed", or "Ann has" unless all the `needs` come from cards that were shown.
    fn answerers(self, hands: &[Place], needs: &[Need]) -> String {
        if needs.iter().all(|need| need.was_shown) {
            self.subject(hands, "showed", "showed")
        } else {
            self.subject(hands, "has", "have")
        }
    }

    /// "Ann holds 3 cards".
    fn size(self, holder: Holder) -> String {
        let cards =
            if holder.size == 0 { "no cards".to_owned() } else { count_of(holder.size, "card") };
        format!("{} {cards}", self.subject(&[holder.place], "holds", "hold"))
    }

    /// "Ann holds 3 cards, including Plum and the Rope".
    fn hand(self, step: &Step, holder: Holder) -> String {
        match known(step, holder) {
            CardSet::EMPTY => self.size(holder),
            known => format!("{}, including {}", self.size(holder), self.cards(known, "and")),
        }
    }

    /// "4 cards (the case file takes one of the rooms) besides Plum".
    fn room(self, step: &Step, holders: &[Holder], room: usize) -> String {
        let mut text = count_of(room, "card");

        let case = holders.iter().filter(|holder| holder.place == Place::Case);
        let kinds: Vec<String> = case.map(|holder| self.one_of_category(holder.cards)).collect();
        if !kinds.is_empty() {
            text += &format!(" (the case file takes {})", list(kinds, "and"));
        }
        let known: CardSet = holders.iter().map(|&holder| known(step, holder)).collect();
        if !known.is_empty() {
            text += &format!(" besides {}", self.cards(known, "and"));
        }
        text
    }

    fn full(self, step: &Step, holder: Holder) -> String {
        let so = self.state(&step.marks);
        let known = self.cards(known(step, holder), "and");
        let size = self.size(holder);
        let kind = self.one_of_category(holder.cards);
        match (holder.place, step.is_dead_end()) {
            (Place::Case, true) => format!("But the case file holds only {kind}, not both {known}"),
            (Place::Case, false) => {
                format!("The case file has {known} and holds only {kind}, so {so}")
            }
            (_, true) => format!(
                "But {size}, and so cannot have {}{known}",
                match holder.size {
                    0 => "",
                    1 => "both ",
                    _ => "all of ",
                }
            ),
            _ if holder.size == 0 => format!("{size}, so {so}"),
            (place, false) => format!("{} whole hand is {known}, so {so}", self.whose(place)),
        }
    }

    fn last_cards(self, step: &Step, holder: Holder, left: CardSet) -> String {
        let so = self.state(&step.marks);
        let all = self.cards(left, "and");
        let size = self.size(holder);
        let kind = self.one_of_category(holder.cards);
        match (holder.place, step.is_dead_end()) {
            (Place::Case, true) => format!("But the case file holds {kind}, and all are ruled out"),
            (Place::Case, false) => {
                format!("The case file holds {kind} and no other is left, so {so}")
            }
            (_, true) if left.is_empty() => format!("But {size}, and every card is ruled out"),
            (_, true) => format!("But {size}, and everything except {all} is ruled out"),
            (_, false) => format!("{size} and everything except {all} is ruled out, so {so}"),
        }
    }

    fn spoken_for(self, step: &Step, needs: &[Need], pool: CardSet) -> String {
        let (case, answers): (Vec<Need>, Vec<Need>) =
            needs.iter().partition(|need| need.entry.is_none());
        let all = self.cards(pool, "and");
        let mut parts = Vec::new();
        if !answers.is_empty() {
            let mut hands: Vec<Place> = answers.iter().map(|need| need.place).collect();
            hands.sort_unstable();
            hands.dedup();
            let cards = if answers.len() == 1 { "card" } else { "cards" };
            parts.push(format!(
                "the {cards} that {} in {}",
                self.answerers(&hands, &answers),
                cite(step.entries())
            ));
        }
        parts
            .extend(case.iter().map(|need| {
                format!("the case file's card from the {}", self.category(need.cards))
            }));
        let parts = list(parts, "and");
        let claim = format!(
            "{parts} are {} different cards, and only {all} are left for them",
            needs.len()
        );
        if step.is_dead_end() {
            format!("But {claim}")
        } else {
            format!("{claim}. That uses them up, so {}", self.state(&step.marks))
        }
    }

    fn separate_answers(self, step: &Step, holder: Holder, needs: &[Need]) -> String {
        let ruled_out = premise_cards(step, |_| true);
        let answer = |need: &Need| {
            format!("{} in {}", self.any_of(need.cards - ruled_out), cite(need.entry))
        };
        let answers: Vec<String> = needs.iter().map(answer).collect();
        let hand = self.hand(step, holder);
        let so = self.state(&step.marks);
        let showed = self.answerers(&[holder.place], needs);
        let count = needs.len();
        let more = if known(step, holder).is_empty() { "different" } else { "more" };
        match (count, step.is_dead_end()) {
            (1, false) => {
                let which = if holder.size == 1 { "It" } else { "The last" };
                format!(
                    "{hand}. {which} is {} ({}), so {so}",
                    self.cards(needs[0].cards - ruled_out, "or"),
                    cite(needs[0].entry)
                )
            }
            (_, false) => format!(
                "{hand}. {} {count} {more} cards: {}. That fills the hand, so {so}",
                capital(showed),
                answers.join("; "),
            ),
            (_, true) => format!(
                "{hand}. But {showed} {count} {more} cards: {}. That is one too many",
                answers.join("; ")
            ),
        }
    }
}
