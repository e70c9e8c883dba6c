//! The built-in editions and their cards.

use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use super::names;
use crate::Deck;

/// The built-in editions. It displays as text, and serialises as a map from their names.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Editions(IndexMap<&'static str, Edition>);

#[derive(Debug, Serialize)]
struct Edition {
    categories: Vec<Listed>,
    #[serde(skip)]
    summary: &'static str,
}

#[derive(Debug, Serialize)]
struct Listed {
    name: String,
    cards: Vec<String>,
    #[serde(skip)]
    labels: String,
}

/// Lists the built-in editions and their cards.
pub fn editions() -> Editions {
    let edition = |(name, summary): (&'static str, &'static str)| {
        let deck = Deck::edition(name).ok()?;
        let categories = deck.categories().iter().map(|category| Listed {
            name: category.name.clone(),
            cards: names(&deck, category.cards),
            labels: deck.labels(category.cards),
        });
        Some((name, Edition { categories: categories.collect(), summary }))
    };
    Editions(Deck::editions().filter_map(edition).collect())
}

impl fmt::Display for Editions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, edition) in &self.0 {
            writeln!(f, "{name}: {}", edition.summary)?;
            for category in &edition.categories {
                writeln!(f, "  {}: {}", category.name, category.labels)?;
            }
        }
        Ok(())
    }
}
