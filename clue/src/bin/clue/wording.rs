//! Phrases that the notepad and the commands share.

use casefile_clue::{Advice, Deck, Game, Knowledge, Odds, Place, Seat, Solution};

/// A share that is neither 0 nor 1 is never rounded to either.
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "<1".to_owned(),
        100.0 if share < 1.0 => "99".to_owned(),
        rounded => format!("{rounded:.0}"),
    }
}

/// How many deals fit, and whether the odds are exact.
pub fn deals(odds: &Odds) -> String {
    let digits = odds.deals();
    let number = if digits.len() > 12 || !odds.is_exact() && digits.len() > 3 {
        format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
    } else {
        let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
        groups.collect::<Vec<_>>().join(",")
    };
    match digits.as_str() {
        _ if !odds.is_exact() => {
            format!("about {number} deals, odds estimated ±{:.1}", 200.0 * odds.largest_error())
        }
        "1" => "1 deal".to_owned(),
        _ => format!("{number} deals"),
    }
}

pub fn solution(deck: &Deck, solution: &Solution) -> String {
    format!("{:>3}% {}", percent(solution.probability), deck.labels(solution.cards))
}

pub fn accusing(deck: &Deck, advice: &Advice) -> String {
    match advice.accuse {
        Some(cards) => format!("Accuse {}. It is certain.", deck.labels(cards)),
        None => format!(
            "Accusing now ({}) wins {}% of the time.",
            deck.labels(advice.best_guess.cards),
            percent(advice.best_guess.probability)
        ),
    }
}

/// What an opponent has been shown and must know, under their name.
pub fn knowledge(game: &Game, seat: Seat, knowledge: &Knowledge) -> Vec<String> {
    let (setup, deck) = (game.setup(), game.setup().deck());
    let in_case = knowledge
        .located
        .iter()
        .filter(|located| located.1 == Place::Case)
        .map(|located| located.0)
        .collect();
    let lines = [
        ("You have shown them", game.shown_to(seat)),
        ("Knows to be in the case file", in_case),
        ("Has ruled out", knowledge.not_in_case - setup.face_up()),
    ];
    let said = lines
        .into_iter()
        .filter(|line| !line.1.is_empty())
        .map(|(what, cards)| format!("  {what}: {}", deck.labels(cards)));
    let mut lines: Vec<String> = [setup.name(seat).to_owned()].into_iter().chain(said).collect();
    if lines.len() == 1 {
        lines.push("  Nothing that you can be sure of, beyond their own hand.".to_owned());
    }
    lines
}
