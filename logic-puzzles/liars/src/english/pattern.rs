//! The patterns in which the tables of constructions are written.
//!
//! In a pattern, `a|b_c` is "a" or "b c", and `$name` is a class of the lexicon. A final `?` makes an
//! item optional, and a final `*` lets it repeat too. A capitalised item is a hole, which each
//! table fills in its own way.

use std::fmt::Debug;
use std::ops::Range;

use super::layout::{Token, starts_with};
use super::words::Phrases;

/// The kinds of hole in a table.
pub trait Hole: Copy + Debug + 'static {
    const ALL: &[Self];

    /// The most tokens that it can take.
    fn longest(self) -> usize;
}

enum Item<H> {
    Words { phrases: Phrases, is_optional: bool, repeats: bool },
    Hole(H),
}

impl<H> Item<H> {
    fn is_optional(&self) -> bool {
        matches!(self, Item::Words { is_optional: true, .. })
    }
}

pub struct Pattern<H>(Vec<Item<H>>);

/// One way for tokens to fit a pattern.
#[derive(Clone)]
pub struct Match<H> {
    pub holes: Vec<(H, Range<usize>)>,
    pub end: usize,
}

/// Whether a hole can take a run of tokens.
pub type Fits<'a, H> = dyn FnMut(H, Range<usize>) -> bool + 'a;

struct Search<'a, 'f, H> {
    tokens: &'a [Token],
    /// A match need not reach the last token.
    may_stop: bool,
    fits: &'a mut Fits<'f, H>,
    holes: Vec<(H, Range<usize>)>,
    found: Vec<Match<H>>,
}

impl<H: Hole> Pattern<H> {
    pub fn new(pattern: &'static str) -> Pattern<H> {
        let item = |item: &'static str| {
            if item.starts_with(char::is_uppercase) {
                let hole = H::ALL.iter().find(|hole| format!("{hole:?}") == item);
                debug_assert!(hole.is_some(), "there is no hole {item}");
                if let Some(&hole) = hole {
                    return Item::Hole(hole);
                }
            }
            let members = item.strip_suffix(['?', '*']);
            Item::Words {
                phrases: Phrases::new(members.unwrap_or(item)),
                is_optional: members.is_some(),
                repeats: item.ends_with('*'),
            }
        };
        Pattern(pattern.split_whitespace().map(item).collect())
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        let phrases = self.0.iter().filter_map(|item| match item {
            Item::Words { phrases, .. } => Some(phrases),
            Item::Hole(_) => None,
        });
        phrases.flat_map(Phrases::words)
    }

    /// False if `tokens` lack a word that any match needs.
    pub fn may_occur_in(&self, tokens: &[Token]) -> bool {
        self.0.iter().all(|item| match item {
            Item::Words { phrases, is_optional: false, .. } => {
                (0..tokens.len()).any(|at| lengths(phrases, &tokens[at..]).next().is_some())
            }
            _ => true,
        })
    }

    /// Every way for all of `run` to fit.
    pub fn matches(
        &self,
        tokens: &[Token],
        run: Range<usize>,
        fits: &mut Fits<H>,
    ) -> Vec<Match<H>> {
        self.search(&tokens[..run.end], run.start, false, fits)
    }

    /// Every way for some tokens from `start` on to fit.
    pub fn prefixes(&self, tokens: &[Token], start: usize, fits: &mut Fits<H>) -> Vec<Match<H>> {
        self.search(tokens, start, true, fits)
    }

    fn search(
        &self,
        tokens: &[Token],
        start: usize,
        may_stop: bool,
        fits: &mut Fits<H>,
    ) -> Vec<Match<H>> {
        let mut search = Search { tokens, may_stop, fits, holes: Vec::new(), found: Vec::new() };
        search.fill(&self.0, start);
        search.found
    }
}

/// The length of each of `phrases` that `tokens` start with.
fn lengths<'a>(phrases: &'a Phrases, tokens: &'a [Token]) -> impl Iterator<Item = usize> + 'a {
    let candidates = tokens.first().map_or(&[][..], |first| phrases.starting_with(&first.word));
    candidates.iter().filter(|phrase| starts_with(tokens, phrase)).map(Vec::len)
}

impl<H: Hole> Search<'_, '_, H> {
    fn fill(&mut self, items: &[Item<H>], at: usize) {
        let tokens = self.tokens;
        match items.split_first() {
            None if self.may_stop || at == tokens.len() => {
                self.found.push(Match { holes: self.holes.clone(), end: at });
            }
            None => {}
            Some((Item::Words { phrases, is_optional, repeats }, rest)) => {
                for length in lengths(phrases, &tokens[at..]) {
                    self.fill(if *repeats { items } else { rest }, at + length);
                }
                if *is_optional {
                    self.fill(rest, at);
                }
            }
            Some((Item::Hole(hole), rest)) => {
                // Leaving a word for each later item keeps a rule from calling itself on the same run.
                let needed = rest.iter().filter(|item| !item.is_optional()).count();
                let last =
                    tokens.len().saturating_sub(needed).min(at.saturating_add(hole.longest()));
                for end in at + 1..=last {
                    if self.may_go_on(rest, end) && (self.fits)(*hole, at..end) {
                        self.holes.push((*hole, at..end));
                        self.fill(rest, end);
                        self.holes.pop();
                    }
                }
            }
        }
    }

    /// A quick look at the next words, which spares most attempts to fill a hole.
    fn may_go_on(&self, items: &[Item<H>], at: usize) -> bool {
        match items.split_first() {
            None => self.may_stop || at == self.tokens.len(),
            Some((Item::Hole(_), _)) => true,
            Some((Item::Words { phrases, is_optional, .. }, rest)) => {
                lengths(phrases, &self.tokens[at..]).next().is_some()
                    || *is_optional && self.may_go_on(rest, at)
            }
        }
    }
}
