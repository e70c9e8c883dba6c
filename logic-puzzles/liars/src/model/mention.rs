//! How a text points at someone, or at a box or a door.

/// What tells someone apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// A name, in lower case.
    Name(String),
    /// The telling word of a description: "red", "butler".
    Trait(String),
    /// "Box 2", "#2" or "II".
    Label(usize),
    /// "The second", from 1.
    Ordinal(usize),
    Last,
    /// "One of them", "another": someone who has not yet spoken.
    Fresh,
    Other,
    /// "My partner".
    Companion(String),
    Pronoun,
    /// "Each of them".
    Everyone,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub key: Key,
    /// What to call the one who is meant, if this is the first mention.
    pub name: String,
    /// The words show that it is a box, a door or the like.
    pub is_place: bool,
}

impl Mention {
    pub fn new(key: Key, name: impl Into<String>) -> Mention {
        Mention { key, name: name.into(), is_place: false }
    }

    pub fn is_named(&self) -> bool {
        matches!(self.key, Key::Name(_) | Key::Label(_))
    }
}
