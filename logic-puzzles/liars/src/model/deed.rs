//! What was done, in a whodunit.

use rustc_hash::FxHashSet;

use crate::forms::{self, is_same_noun};

#[derive(Clone, Debug, Default)]
pub struct Deed {
    /// The stems of its verbs.
    pub verbs: Vec<String>,
    /// The words for what it was done to.
    pub objects: Vec<String>,
    /// The puzzle's own word for the one who is sought, as in "who is the werewolf?"
    pub noun: Option<String>,
    /// Nobody is called guilty or innocent, and the deed may be no crime.
    pub is_blameless: bool,
    /// Every word of the narration, which may describe the object further.
    pub story: FxHashSet<String>,
}

impl Deed {
    pub fn is_object(&self, word: &str) -> bool {
        self.objects.iter().any(|object| is_same_noun(word, object))
    }

    /// What to say of `count` people who did it, or who did not: "is guilty", "did not do it".
    pub fn verdict(&self, count: usize, is_guilty: bool) -> String {
        let be = if count > 1 { "are" } else { "is" };
        match (&self.noun, self.is_blameless, is_guilty) {
            (Some(noun), _, true) if count == 1 => format!("is the {}", forms::singular(noun)),
            (Some(noun), _, false) if count == 1 => format!("is no {}", forms::singular(noun)),
            (_, true, true) => "did it".to_owned(),
            (_, true, false) => "did not do it".to_owned(),
            (_, false, true) => format!("{be} guilty"),
            (_, false, false) => format!("{be} innocent"),
        }
    }
}
