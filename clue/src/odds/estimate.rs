//! Estimates for games whose graph is too large.
//!
//! A layer with too many states keeps each with a known chance, and a kept state counts for the
//! inverse of that chance, so every count stays unbiased. Promising states get the better chances:
//! belief propagation between the places' diagrams guesses how many deals pass through each. The
//! spread between independent runs gives the error.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;
use sat_core::{Interrupt, Unknown};

use super::diagram::{Diagram, Diagrams, Node};
use super::graph::{Graph, Packing, expand};
use super::paths::Table;
use super::{Effort, Solution};
use crate::{CardSet, Deal, Place};

const RUNS: usize = 24;
/// Edges in one run, about.
const RUN_STEPS: usize = 300_000;
/// How many times the runs are widened if none of them reaches a deal.
const WIDENINGS: usize = 3;
const WIDENING_FACTOR: usize = 4;
const MIN_WIDTH: usize = 8;
/// Every state keeps some chance, or the counts would be biased.
const MIN_PRIORITY: f64 = 1e-300;
/// Keeps the products of belief propagation finite.
const MAX_ODDS: f64 = 1e6;
const SAMPLES: f64 = 20_000.0;
const PROPAGATION_ROUNDS: usize = 30;

#[derive(Clone, Debug)]
pub(super) struct Estimate {
    pub deals: f64,
    /// By card, then column.
    pub errors: Vec<f64>,
    samples: Vec<Deal>,
}

impl Estimate {
    pub fn sample(&self, rng: &mut impl Rng) -> Deal {
        self.samples[rng.random_range(0..self.samples.len())].clone()
    }

    pub fn likeliest_solutions(&self, wanted: usize) -> Vec<Solution> {
        let mut tally: FxHashMap<CardSet, f64> = FxHashMap::default();
        self.samples
            .iter()
            .for_each(|deal| *tally.entry(deal.cards(Place::Case)).or_default() += 1.0);
        let solution = |(cards, count): (CardSet, f64)| Solution {
            cards,
            probability: count / self.samples.len() as f64,
        };
        let mut solutions: Vec<Solution> = tally.into_iter().map(solution).collect();
        solutions
            .sort_by(|a, b| b.probability.total_cmp(&a.probability).then(a.cards.cmp(&b.cards)));
        solutions.truncate(wanted);
        solutions
    }
}

/// The shares by card and column, and the rest of the estimate.
pub(super) fn estimate(
    diagrams: &Diagrams,
    cards: usize,
    effort: &Effort,
) -> Result<(Vec<f64>, Estimate), Unknown> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(effort.seed);
    let promise = promise(diagrams);
    let edges_per_state = (diagrams.order.len() * diagrams.places.len()).max(1);
    let mut width = (RUN_STEPS.min(effort.exact_steps) / edges_per_state).max(MIN_WIDTH);
    for _ in 0..WIDENINGS {
        let mut runs = Vec::new();
        let mut drawn = Vec::new();
        for _ in 0..RUNS {
            let graph = thinned(diagrams, &promise, width, &mut rng, &effort.interrupt)?;
            let completions = graph.completions::<f64>(CardSet::EMPTY);
            let (total, counts) = graph.counts(&completions, cards, CardSet::EMPTY);
            let draws = if total > 0.0 { SAMPLES as usize / RUNS } else { 0 };
            drawn.push(
                (0..draws).map(|_| graph.sample(&completions, &mut rng)).collect::<Vec<Deal>>(),
            );
            runs.push((total, counts));
        }
        let sum: f64 = runs.iter().map(|run| run.0).sum();
        if sum == 0.0 {
            width *= WIDENING_FACTOR;
            continue;
        }
        let shares: Vec<f64> = (0..runs[0].1.len())
            .map(|cell| (runs.iter().map(|run| run.1[cell]).sum::<f64>() / sum).min(1.0))
            .collect();
        let error = |(cell, share): (usize, &f64)| {
            let squares: f64 = runs
                .iter()
                .map(|(total, counts)| ((counts[cell] - share * total) / sum).powi(2))
                .sum();
            (squares * RUNS as f64 / (RUNS - 1) as f64).sqrt()
        };
        let mut samples = Vec::new();
        for (run, deals) in runs.iter().zip(&drawn) {
            samples.extend(
                (0..(SAMPLES * run.0 / sum).ceil() as usize)
                    .filter_map(|_| deals.choose(&mut rng).cloned()),
            );
        }
        let errors = shares.iter().enumerate().map(error).collect();
        return Ok((shares, Estimate { deals: sum / RUNS as f64, errors, samples }));
    }
    Err(Unknown::SearchLimit)
}

/// The graph with about `width` states kept in each layer.
fn thinned(
    diagrams: &Diagrams,
    promise: &[Table<f64>],
    width: usize,
    rng: &mut impl Rng,
    interrupt: &Interrupt,
) -> Result<Graph, Unknown> {
    let mut layers = Vec::new();
    let mut keys = vec![0];
    let mut ways = vec![1.0];
    for depth in 0..diagrams.order.len() {
        interrupt.check()?;
        let packing = Packing::new(diagrams, depth)?;
        let future = |key| {
            packing
                .unpack(key)
                .zip(promise)
                .map(|(node, table)| table[depth][node])
                .product::<f64>()
        };
        let priorities: Vec<f64> = keys
            .iter()
            .zip(&ways)
            .map(|(&key, ways)| (ways * future(key)).max(MIN_PRIORITY))
            .collect();
        let boosts = thin(&priorities, width, rng.random());
        let (layer, next_keys) =
            expand(diagrams, depth, &keys, boosts, usize::MAX)?.ok_or(Unknown::MemoryLimit)?;
        let mut next_ways = vec![0.0; next_keys.len()];
        for (state, (ways, boost)) in ways.iter().zip(&layer.boosts).enumerate() {
            layer.edges(state).iter().for_each(|edge| next_ways[edge.target()] += ways * boost);
        }
        keys = next_keys;
        ways = next_ways;
        layers.push(layer);
    }
    Ok(Graph { layers, certain: diagrams.certain.clone() })
}

/// Systematic sampling of about `width` states: the inverse of each kept state's chance, and 0 for
/// the others. `offset` is uniform in 0..1.
fn thin(priorities: &[f64], width: usize, mut offset: f64) -> Vec<f64> {
    if priorities.len() <= width {
        return vec![1.0; priorities.len()];
    }
    // States above the threshold are kept for certain, which leaves more room for the rest.
    let mut threshold = f64::INFINITY;
    for _ in 0..4 {
        let below = || priorities.iter().filter(|&&priority| priority < threshold);
        threshold = below().sum::<f64>()
            / width.saturating_sub(priorities.len() - below().count()).max(1) as f64;
    }
    let boost = |priority: &f64| {
        let chance = (priority / threshold).min(1.0);
        offset += chance;
        if offset < 1.0 {
            return 0.0;
        }
        offset -= 1.0;
        1.0 / chance
    };
    priorities.iter().map(boost).collect()
}

/// For each place and node, the ways to finish filling the place, each card weighted by how
/// willing the other places are to leave it.
fn promise(diagrams: &Diagrams) -> Vec<Table<f64>> {
    let depth = diagrams.order.len();
    let mut wants = vec![vec![1.0; depth]; diagrams.places.len()];
    let mut tables = vec![Table::new(); diagrams.places.len()];
    for _ in 0..PROPAGATION_ROUNDS {
        for (index, place) in diagrams.places.iter().enumerate() {
            let others = |card: usize| {
                wants
                    .iter()
                    .enumerate()
                    .filter(|&(other, _)| other != index)
                    .map(|(_, want)| want[card])
                    .sum::<f64>()
            };
            let weights: Vec<f64> =
                (0..depth).map(|card| 1.0 / others(card).clamp(1.0 / MAX_ODDS, MAX_ODDS)).collect();
            tables[index] = weighted_completions(place, &weights);
            for (old, new) in
                wants[index].iter_mut().zip(eagerness(place, &weights, &tables[index]))
            {
                *old = (*old * new).sqrt();
            }
        }
    }
    tables
}

fn at(layer: &[f64], node: u32) -> f64 {
    layer.get(node as usize).copied().unwrap_or(0.0)
}

/// Each layer is scaled to a largest value of 1, since only ratios within a layer matter.
fn weighted_completions(place: &Diagram, weights: &[f64]) -> Table<f64> {
    let mut table = vec![vec![1.0]];
    for (layer, weight) in place.layers.iter().zip(weights).rev() {
        let later = &table[table.len() - 1];
        table.push(normalized(
            layer.iter().map(|node| at(later, node.skip) + weight * at(later, node.take)).collect(),
        ));
    }
    table.reverse();
    table
}

fn normalized(values: Vec<f64>) -> Vec<f64> {
    let largest = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    values.into_iter().map(|value| value / largest).collect()
}

/// For each card, the odds that the place takes it, leaving out that card's own weight.
fn eagerness(place: &Diagram, weights: &[f64], completions: &Table<f64>) -> Vec<f64> {
    let mut beginnings = vec![1.0];
    let odds = |((layer, weight), later): ((&Vec<Node>, &f64), &Vec<f64>)| {
        let mut next = vec![0.0; later.len()];
        let mut taking = 0.0;
        let mut skipping = f64::MIN_POSITIVE;
        for (node, ways) in layer.iter().zip(&beginnings) {
            skipping += ways * at(later, node.skip);
            taking += ways * at(later, node.take);
            for (target, ways) in [(node.skip, *ways), (node.take, ways * weight)] {
                if let Some(sum) = next.get_mut(target as usize) {
                    *sum += ways;
                }
            }
        }
        beginnings = normalized(next);
        f64::min(taking / skipping, MAX_ODDS)
    };
    place.layers.iter().zip(weights).zip(&completions[1..]).map(odds).collect()
}
