//! How far from certainty an answer leaves us.

use super::Position;

/// The expected distance after a suggestion, from its [`tallies`](super::Forecast::tallies).
pub(super) fn expected_distance(position: &Position, tallies: &[u32], deals: usize) -> f64 {
    let deck = position.setup.deck();
    let after = |mut tally: &[u32]| {
        let (mut share, mut doubt) = (0.0, 0.0);
        for category in deck.categories() {
            let counts;
            (counts, tally) = tally.split_at(category.cards.len());
            let total = f64::from(counts.iter().sum::<u32>().max(1));
            let roots: f64 = counts.iter().map(|&count| (f64::from(count) / total).sqrt()).sum();
            (share, doubt) = (total / deals as f64, doubt + roots.max(1.0) - 1.0);
        }
        share * (doubt.sqrt() + 0.05 * share.ln())
    };
    tallies.chunks(deck.all().len()).map(after).sum()
}
