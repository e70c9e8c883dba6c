//! What may be in the boxes, or behind the doors, of a puzzle of signs.

use itertools::Itertools;

use crate::forms;

/// One of [`Things`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing(pub usize);

#[derive(Clone, Debug, Default)]
pub struct Things {
    /// The words for each. The first thing is the one that is sought.
    pub phrases: Vec<Vec<String>>,
}

impl Things {
    pub fn named(names: &[String]) -> Things {
        Things {
            phrases: names
                .iter()
                .map(|name| name.split('_').map(str::to_lowercase).collect())
                .collect(),
        }
    }

    pub fn prize(&self) -> Thing {
        Thing(0)
    }

    pub fn all(&self) -> impl Iterator<Item = Thing> + use<> {
        (0..self.phrases.len()).map(Thing)
    }

    /// As it stands in an atom.
    pub fn name(&self, thing: Thing) -> String {
        self.phrases[thing.0].iter().map(|word| forms::singular(word)).join("_")
    }
}
