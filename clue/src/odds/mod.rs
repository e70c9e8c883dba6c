//! Odds: the share of the deals that fit in which a card is in a place.
//!
//! Each place's constraints become a small decision diagram over the cards (`diagram`). Dealing the
//! cards one at a time through all the diagrams together gives a layered graph whose paths are the
//! deals (`graph`), and one pass each way counts them (`paths`). When the graph would be too large,
//! it is thinned at random and the counts become unbiased estimates (`estimate`).

mod constraints;
mod diagram;
mod estimate;
mod graph;
mod order;
mod paths;

use casefile_io::Engine;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::Rng;
use sat_core::Interrupt;

use crate::event::Fact;
use crate::setup::column;
use crate::{Card, CardSet, Deal, Game, Notepad, Place, ReasonError, Setup};
use diagram::Diagrams;
use graph::Graph;

/// How much work [`Odds::compute`] may do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effort {
    /// Exact counting gives way to estimates past this many steps. The default, five million,
    /// takes up to 0.3 s and 60 MB; an estimate then takes about half a second more.
    pub exact_steps: usize,
    /// Seeds the estimates.
    pub seed: u64,
    /// Stops the work.
    pub interrupt: Interrupt,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { exact_steps: 5_000_000, seed: 0, interrupt: Interrupt::new() }
    }
}

impl Effort {
    /// The default, with the seed and the interrupt of `engine`.
    pub(crate) fn of(engine: &Engine) -> Effort {
        let seed = engine.seed().unwrap_or(0);
        Effort { seed, interrupt: engine.interrupt().clone(), ..Effort::default() }
    }
}

/// A case file, and how likely it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// One card of each category.
    pub cards: CardSet,
    /// Its share of the deals that fit.
    pub probability: f64,
}

/// The odds of every card in every place. Every deal that fits the entries counts equally: nothing
/// is read into what a player chose to suggest or to show.
#[derive(Clone, Debug)]
pub struct Odds {
    columns: usize,
    categories: Vec<CardSet>,
    /// By card, then column.
    shares: Vec<f64>,
    method: Method,
}

#[derive(Clone, Debug)]
enum Method {
    Exact { total: BigUint, counts: Vec<BigUint>, graph: Graph, completions: paths::Table<f64> },
    Estimated(estimate::Estimate),
}

impl Odds {
    /// Counts the deals that fit `game`, or estimates if that would take more than `effort` allows.
    ///
    /// The game's `notepad` is optional. With it the work is less, and a marked cell is exactly 0 or
    /// 1 even in an estimate.
    pub fn compute(
        game: &Game,
        notepad: Option<&Notepad>,
        effort: &Effort,
    ) -> Result<Odds, ReasonError> {
        Odds::of_facts(game.setup(), game.facts(), notepad, effort)
    }

    pub(crate) fn of_facts(
        setup: &Setup,
        facts: impl IntoIterator<Item = Fact>,
        notepad: Option<&Notepad>,
        effort: &Effort,
    ) -> Result<Odds, ReasonError> {
        let problem =
            constraints::gather(setup, facts, notepad).ok_or(ReasonError::Contradiction)?;
        let diagrams = Diagrams::new(&problem)?;
        let cards = setup.deck().all().len();
        let (shares, method) =
            match Graph::complete(&diagrams, effort.exact_steps, &effort.interrupt)? {
                Some(graph) => {
                    let completions = graph.completions(CardSet::EMPTY);
                    let (total, counts) = graph.exact_counts(cards, completions[0][0]);
                    let whole = total
                        .to_f64()
                        .filter(|&total| total > 0.0)
                        .ok_or(ReasonError::Contradiction)?;
                    let shares =
                        counts.iter().map(|count| count.to_f64().unwrap_or(0.0) / whole).collect();
                    (shares, Method::Exact { total, counts, completions, graph })
                }
                None => {
                    let (shares, estimate) = estimate::estimate(&diagrams, cards, effort)?;
                    (shares, Method::Estimated(estimate))
                }
            };
        let categories = setup.deck().categories().iter().map(|category| category.cards).collect();
        Ok(Odds { columns: problem.places.len(), categories, shares, method })
    }

    fn cell(&self, card: Card, place: Place) -> Option<usize> {
        let column = column(place, self.columns - 1);
        Some(card.index() * self.columns + column)
            .filter(|&cell| column < self.columns && cell < self.shares.len())
    }

    /// Whether the deals were counted, not estimated.
    pub fn is_exact(&self) -> bool {
        matches!(self.method, Method::Exact { .. })
    }

    /// How many deals fit, in decimal digits. It can pass any machine integer.
    pub fn deals(&self) -> String {
        match &self.method {
            Method::Exact { total, .. } => total.to_string(),
            Method::Estimated(estimate) => format!("{:.0}", estimate.deals),
        }
    }

    /// In how many of them `card` is in `place`, in decimal digits; `None` for an estimate.
    pub fn deals_with(&self, card: Card, place: Place) -> Option<String> {
        let Method::Exact { counts, .. } = &self.method else { return None };
        Some(counts[self.cell(card, place)?].to_string())
    }

    /// The probability that `card` is in `place`.
    pub fn probability(&self, card: Card, place: Place) -> f64 {
        self.cell(card, place).map_or(0.0, |cell| self.shares[cell])
    }

    /// The standard error of [`Odds::probability`]; 0 when it is exact.
    pub fn standard_error(&self, card: Card, place: Place) -> f64 {
        let Method::Estimated(estimate) = &self.method else { return 0.0 };
        self.cell(card, place).map_or(0.0, |cell| estimate.errors[cell])
    }

    /// The largest standard error of any cell.
    pub fn largest_error(&self) -> f64 {
        let Method::Estimated(estimate) = &self.method else { return 0.0 };
        estimate.errors.iter().copied().fold(0.0, f64::max)
    }

    /// The `count` likeliest case files, best first. For an estimate they come from sampled deals.
    pub fn solutions(&self, count: usize) -> Vec<Solution> {
        match &self.method {
            Method::Exact { graph, .. } => graph.likeliest_solutions(&self.categories, count),
            Method::Estimated(estimate) => estimate.likeliest_solutions(count),
        }
    }

    /// The marks, which exact counts imply; `None` for an estimate.
    pub(crate) fn notepad(&self, setup: &Setup) -> Option<Notepad> {
        let possible = |place| {
            setup.hidden().iter().filter(|&card| self.probability(card, place) > 0.0).collect()
        };
        self.is_exact().then(|| Notepad::new(setup, setup.places().map(possible).collect()))
    }

    /// A deal that fits, each equally likely (nearly so, for an estimate).
    pub(crate) fn sample(&self, rng: &mut impl Rng) -> Deal {
        match &self.method {
            Method::Exact { graph, completions, .. } => graph.sample(completions, rng),
            Method::Estimated(estimate) => estimate.sample(rng),
        }
    }
}
