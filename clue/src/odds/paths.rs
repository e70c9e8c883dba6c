//! Counting and sampling the paths of the joint graph.

use std::collections::BinaryHeap;
use std::ops::AddAssign;

use num_bigint::BigUint;
use num_traits::{One, Zero};
use rand::{Rng, RngExt};

use super::Solution;
use super::graph::{Edge, Graph, Layer};
use crate::{CardSet, Deal};

/// A number for each state of each layer, and of the end.
pub(super) type Table<N> = Vec<Vec<N>>;

pub(super) trait Count: Clone + Zero + One + for<'a> AddAssign<&'a Self> {
    /// Only the floating-point counts of estimates are ever boosted.
    fn boosted(self, _boost: Option<&f64>) -> Self {
        self
    }
}

impl Count for u64 {}
impl Count for u128 {}
impl Count for BigUint {}

impl Count for f64 {
    fn boosted(self, boost: Option<&f64>) -> f64 {
        self * boost.unwrap_or(&1.0)
    }
}

impl Graph {
    fn case_column(&self) -> usize {
        self.certain.len() - 1
    }

    /// The edges of `state` that agree with the cards `in_case` being in the case file.
    fn edges_given<'a>(
        &self,
        layer: &'a Layer,
        state: usize,
        in_case: CardSet,
    ) -> impl Iterator<Item = &'a Edge> {
        let required = in_case.contains(layer.card).then_some(self.case_column());
        layer
            .edges(state)
            .iter()
            .filter(move |edge| required.is_none_or(|column| column == edge.column()))
    }

    /// How many ways there are to finish the deal from each state.
    pub fn completions<N: Count>(&self, in_case: CardSet) -> Table<N> {
        let mut table = vec![vec![N::one()]];
        for layer in self.layers.iter().rev() {
            let later = &table[table.len() - 1];
            let count = |state: usize| {
                let mut sum = N::zero();
                self.edges_given(layer, state, in_case)
                    .for_each(|edge| sum += &later[edge.target()]);
                sum.boosted(layer.boosts.get(state))
            };
            table.push((0..layer.states()).map(count).collect());
        }
        table.reverse();
        table
    }

    /// The number of deals, and for each of `cards` cards and each column those that put it there.
    pub fn counts<N: Count>(
        &self,
        completions: &Table<N>,
        cards: usize,
        in_case: CardSet,
    ) -> (N, Vec<N>) {
        let total = completions[0][0].clone();
        let columns = self.certain.len();
        let mut counts = vec![N::zero(); cards * columns];
        for (column, certain) in self.certain.iter().enumerate() {
            certain.iter().for_each(|card| counts[card.index() * columns + column] = total.clone());
        }
        let mut beginnings = vec![N::one()];
        for (layer, later) in self.layers.iter().zip(&completions[1..]) {
            let mut next = vec![N::zero(); layer.targets];
            let row = &mut counts[layer.card.index() * columns..];
            for (state, ways) in
                beginnings.into_iter().enumerate().filter(|(_, ways)| !ways.is_zero())
            {
                let ways = ways.boosted(layer.boosts.get(state));
                for edge in self
                    .edges_given(layer, state, in_case)
                    .filter(|edge| !later[edge.target()].is_zero())
                {
                    next[edge.target()] += &ways;
                    row[edge.column()] += &(ways.clone() * later[edge.target()].clone());
                }
            }
            beginnings = next;
        }
        (total, counts)
    }

    /// [`Graph::counts`] in the smallest integers that hold about `roughly` deals. No partial count
    /// is larger than the total, since every state is reachable.
    pub fn exact_counts(&self, cards: usize, roughly: f64) -> (BigUint, Vec<BigUint>) {
        fn count<N: Count + Into<BigUint>>(graph: &Graph, cards: usize) -> (BigUint, Vec<BigUint>) {
            let (total, counts) =
                graph.counts::<N>(&graph.completions(CardSet::EMPTY), cards, CardSet::EMPTY);
            (total.into(), counts.into_iter().map(Into::into).collect())
        }
        match roughly.log2() {
            ..63.0 => count::<u64>(self, cards),
            ..127.0 => count::<u128>(self, cards),
            _ => count::<BigUint>(self, cards),
        }
    }

    /// A path, with a chance in proportion to what it counts for. There must be one.
    pub fn sample(&self, completions: &Table<f64>, rng: &mut impl Rng) -> Deal {
        let mut holdings = self.certain.clone();
        let mut state = 0;
        for (layer, later) in self.layers.iter().zip(&completions[1..]) {
            let edges = layer.edges(state);
            let mut roll =
                rng.random::<f64>() * edges.iter().map(|edge| later[edge.target()]).sum::<f64>();
            let mut chosen = edges[0];
            for &edge in edges.iter().filter(|edge| later[edge.target()] > 0.0) {
                chosen = edge;
                roll -= later[edge.target()];
                if roll < 0.0 {
                    break;
                }
            }
            holdings[chosen.column()] |= layer.card;
            state = chosen.target();
        }
        Deal { holdings }
    }

    /// Best-first search over partial case files. One count with some cards fixed gives the weight
    /// of every card of the next category, and no completion weighs more than its part.
    pub fn likeliest_solutions(&self, categories: &[CardSet], wanted: usize) -> Vec<Solution> {
        /// After this many steps of counting, the search only finishes what it has begun.
        const MAX_STEPS: usize = 60_000_000;
        const OVERHEAD_STEPS: usize = 1_000;
        let cards = categories.iter().map(|cards| cards.len()).sum();
        let columns = self.certain.len();
        let steps_per_count: usize =
            self.layers.iter().map(|layer| layer.states() * columns).sum::<usize>()
                + OVERHEAD_STEPS;
        let mut categories = categories.to_vec();
        categories.sort_by_key(|cards| cards.len());
        let mut found = Vec::new();
        let mut total = 0.0;
        let mut steps = 0;
        // Positive floats order as their bits do. The first field puts depth first once time is up.
        let mut frontier =
            BinaryHeap::from([(0, f64::INFINITY.to_bits(), std::cmp::Reverse(CardSet::EMPTY))]);
        while found.len() < wanted
            && let Some((_, weight, std::cmp::Reverse(chosen))) = frontier.pop()
        {
            let Some(category) = categories.get(chosen.len()) else {
                found.push(Solution { cards: chosen, probability: f64::from_bits(weight) / total });
                continue;
            };
            let (deals, counts) = self.counts::<f64>(&self.completions(chosen), cards, chosen);
            total = deals.max(total);
            steps += steps_per_count;
            let urgency = if steps > MAX_STEPS { chosen.len() + 1 } else { 0 };
            let weighed = category
                .iter()
                .map(|card| (counts[card.index() * columns + self.case_column()], card));
            let possible = weighed.filter(|&(weight, _)| weight > 0.0);
            frontier.extend(possible.map(|(weight, card)| {
                (urgency, weight.to_bits(), std::cmp::Reverse(chosen | card))
            }));
        }
        found.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        found
    }
}
