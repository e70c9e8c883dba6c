//! A look back at a game: when it was solved, what told most, and what would have been better.

use std::fmt;

use casefile_io::Engine;
use rand::SeedableRng;
use serde::Serialize;

use super::names;
use crate::advice::{Planner, Position, WEIGHTS};
use crate::strategy::Chance;
use crate::{CardSet, ClueReasoner, Effort, EntryNumber, Game, Odds, Place, ReasonError, wording};

/// Turns are weighed among so many entries, which is several times a long game.
const MOST_ENTRIES: usize = 300;
/// A suggestion is better only if it adds this much to the chance of winning, which is more than
/// the noise of the sampled deals.
const CLEAR_GAIN: f64 = 0.03;

#[derive(Debug, Serialize)]
pub(crate) struct Review {
    certain_after: Option<EntryNumber>,
    told_most: Option<Lesson>,
    better: Vec<Better>,
    #[serde(skip)]
    pub lines: Vec<String>,
}

/// What a turn told about the case file.
#[derive(Debug, Serialize)]
struct Lesson {
    event: EntryNumber,
    bits: f64,
}

/// A suggestion that would have won more often than mine.
#[derive(Debug, Serialize)]
struct Better {
    event: EntryNumber,
    cards: Vec<String>,
    wins: f64,
    wins_as_played: f64,
    #[serde(skip)]
    labels: String,
}

impl Review {
    pub fn new(game: &Game, engine: &Engine) -> Result<Review, ReasonError> {
        let certain_after = certain_after(game, engine)?;
        let mut review =
            Review { certain_after, told_most: None, better: Vec::new(), lines: Vec::new() };
        let effort = Effort::of(engine);
        let is_open = |number: EntryNumber| certain_after.is_none_or(|last| number <= last);
        let mut odds_after: Option<(usize, Odds)> = None;
        let turns = game.events().take(MOST_ENTRIES).filter(|(_, event)| event.uses_a_turn());
        for (number, event) in turns.take_while(|(number, _)| is_open(*number)) {
            if event.accusation().is_some_and(|accusation| accusation.correct) {
                break;
            }
            let before = game.truncated(number.index());
            let odds = match odds_after.take() {
                Some((count, odds)) if count == number.index() => odds,
                _ => Odds::compute(&before, None, &effort)?,
            };
            let after = Odds::compute(&game.truncated(number.get()), None, &effort)?;
            let bits = doubt(game, &odds) - doubt(game, &after);
            if bits > review.told_most.as_ref().map_or(0.0, |most| most.bits) {
                review.told_most = Some(Lesson { event: number, bits });
            }
            let is_mine = event.turn().is_some() && event.player() == game.setup().me();
            if is_mine && game.setup().deck().is_one_of_each(event.cards()) {
                review.better.extend(better(&before, &odds, event.cards(), &effort)?);
            }
            odds_after = Some((number.get(), after));
        }
        review.lines = review.sentences(game);
        Ok(review)
    }

    fn sentences(&self, game: &Game) -> Vec<String> {
        let quoted = |number| wording::quoted(game, number, 4);
        let mut lines = match self.certain_after {
            Some(number) => {
                vec![format!("The case file was certain after entry {number}:"), quoted(number)]
            }
            None => vec!["The case file has not been certain at any point.".to_owned()],
        };
        if let Some(Lesson { event, bits }) = self.told_most {
            lines.push(format!(
                "Entry {event} told you most: it narrowed the case file {:.1} times.",
                bits.exp2()
            ));
            lines.push(quoted(event));
        }
        for better in &self.better {
            lines.push(format!(
                "In entry {}, {} was open: about {}% to win, against {}% for what you asked.",
                better.event,
                better.labels,
                wording::percent(better.wins),
                wording::percent(better.wins_as_played),
            ));
            lines.push(quoted(better.event));
        }
        let has_suggested = game.turns().any(|(_, turn)| Some(turn.player) == game.setup().me());
        if self.better.is_empty() && has_suggested {
            lines.push("No clearly better suggestion was open to you.".to_owned());
        }
        let is_cut_short = game.events().nth(MOST_ENTRIES).is_some_and(|(first_left_out, _)| {
            self.certain_after.is_none_or(|last| first_left_out <= last)
        });
        if is_cut_short {
            lines.push(format!("Only the first {MOST_ENTRIES} entries were weighed."));
        }
        lines
    }
}

/// Certainty is never lost again, so a binary search finds where it began.
fn certain_after(game: &Game, engine: &Engine) -> Result<Option<EntryNumber>, ReasonError> {
    let (mut low, mut high) = (0, game.entries().len());
    while low < high {
        let middle = low.midpoint(high);
        match ClueReasoner::on(&game.truncated(middle + 1), engine).notepad()?.solution() {
            Some(_) => high = middle,
            None => low = middle + 1,
        }
    }
    Ok((low < game.entries().len()).then(|| EntryNumber::from_index(low)))
}

/// The entropies of the case file's cards, added up, in bits.
fn doubt(game: &Game, odds: &Odds) -> f64 {
    let chances = game.setup().hidden().iter().map(|card| odds.probability(card, Place::Case));
    chances.filter(|&chance| chance > 0.0).map(|chance| -chance * chance.log2()).sum()
}

/// What to suggest in place of `played`. On a real board the room may have been the only one in
/// reach, so it stays.
fn better(
    before: &Game,
    odds: &Odds,
    played: CardSet,
    effort: &Effort,
) -> Result<Option<Better>, ReasonError> {
    let (deck, interrupt) = (before.setup().deck(), &effort.interrupt);
    let position = Position::new(before, odds, interrupt)?;
    let rng = &mut Chance::seed_from_u64(effort.seed);
    let planner = Planner::new(&position, &WEIGHTS, rng, interrupt)?;
    let has_board = before.practice_deal().is_none();
    let rooms = if has_board { played & before.room_cards() } else { CardSet::EMPTY };
    let Some(&best) = planner.suggestions(rooms, interrupt)?.first() else { return Ok(None) };
    let (wins, wins_as_played) = (planner.wins_after(best), planner.wins_after(played));
    Ok((wins >= wins_as_played + CLEAR_GAIN).then(|| Better {
        event: EntryNumber::from_index(before.entries().len()),
        cards: names(deck, best),
        wins,
        wins_as_played,
        labels: deck.labels(best),
    }))
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}
