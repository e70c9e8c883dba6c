//! How a user wants formulas to be read: a notation, and the doubts that they have settled.

use std::fmt::{self, Display};
use std::str::FromStr;

use sat_core::Formula;
use sat_core::formula::Syntax;

/// A way of writing that has two plausible readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// `T` and `F` among capitals.
    CapitalConstants,
    /// `t` and `c` among `p`, `q` and `r`, as in Epp's book.
    SmallConstants,
    /// `pvq`.
    JoinedOr,
    /// `AB`, where its letters are atoms too.
    Product,
    /// `p'`.
    Prime,
    /// `p ≡ q ≡ r`.
    Chain,
    /// `⇒` beside `→`, or in a chain.
    DoubleArrow,
    /// `B1,1`.
    CommaIndex,
    /// `p|-q` in the place of one formula.
    Turnstile,
    /// `p_1` beside `p1`.
    Subscript,
    /// `Cin` in Boolean algebra.
    BooleanName,
}

impl Doubt {
    /// Every doubt.
    pub const ALL: [Doubt; 11] = [
        Doubt::CapitalConstants,
        Doubt::SmallConstants,
        Doubt::JoinedOr,
        Doubt::Product,
        Doubt::Prime,
        Doubt::Chain,
        Doubt::DoubleArrow,
        Doubt::CommaIndex,
        Doubt::Turnstile,
        Doubt::Subscript,
        Doubt::BooleanName,
    ];
}

/// One of the two readings of a [`Doubt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// As the plain notation has it.
    Plain,
    /// The other one.
    Special,
}

/// A doubt, settled one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What was in doubt.
    pub doubt: Doubt,
    /// How it is read.
    pub sense: Sense,
}

impl Choice {
    /// Every choice, with the two of each doubt side by side.
    pub fn all() -> impl Iterator<Item = Choice> {
        let both = |doubt| [Sense::Plain, Sense::Special].map(|sense| Choice { doubt, sense });
        Doubt::ALL.into_iter().flat_map(both)
    }

    /// Its name on a command line and in files.
    pub fn name(self) -> &'static str {
        self.name_and_meaning().0
    }

    /// What it says, as a clause.
    pub fn meaning(self) -> &'static str {
        self.name_and_meaning().1
    }

    fn name_and_meaning(self) -> (&'static str, &'static str) {
        use Sense::{Plain, Special};
        match (self.doubt, self.sense) {
            (Doubt::CapitalConstants, Plain) => ("tf-atoms", "T and F are letters like any other"),
            (Doubt::CapitalConstants, Special) => ("tf-constants", "T and F mean true and false"),
            (Doubt::SmallConstants, Plain) => ("tc-atoms", "t and c are letters like any other"),
            (Doubt::SmallConstants, Special) => ("tc-constants", "t and c mean true and false"),
            (Doubt::JoinedOr, Plain) => ("v-name", "a word such as pvq is one name"),
            (Doubt::JoinedOr, Special) => ("v-or", "v between two letters means \"or\""),
            (Doubt::Product, Plain) => ("ab-name", "a word such as AB is one name"),
            (Doubt::Product, Special) => ("ab-and", "letters side by side are joined by \"and\""),
            (Doubt::Prime, Plain) => ("prime-name", "a prime is part of a name"),
            (Doubt::Prime, Special) => ("prime-not", "a prime means \"not\""),
            (Doubt::Chain, Plain) => ("chain-nested", "a chain of ≡ groups from the left"),
            (Doubt::Chain, Special) => ("chain-steps", "each ≡ of a chain is a step of its own"),
            (Doubt::DoubleArrow, Plain) => ("arrows-alike", "⇒ is the same connective as →"),
            (Doubt::DoubleArrow, Special) => ("arrows-apart", "⇒ stands between whole formulas"),
            (Doubt::CommaIndex, Plain) => {
                ("comma-list", "a comma between digits separates formulas")
            }
            (Doubt::CommaIndex, Special) => {
                ("comma-name", "a comma between digits is part of a name")
            }
            (Doubt::Subscript, Plain) => ("index-apart", "p_1 and p1 are different atoms"),
            (Doubt::Subscript, Special) => ("index-same", "p_1 and p1 are one atom"),
            (Doubt::BooleanName, Plain) => {
                ("cin-and", "each letter of a word such as Cin is an atom")
            }
            (Doubt::BooleanName, Special) => ("cin-name", "a word such as Cin is one atom"),
            (Doubt::Turnstile, Plain) => ("bar-or-not", "|- means \"or not\""),
            (Doubt::Turnstile, Special) => ("bar-therefore", "|- means \"therefore\""),
        }
    }
}

/// A notation, and how to settle doubts where they arise. The default reads what the writer
/// plainly meant, and leaves every doubt open.
///
/// ```
/// use casefile_io::{Conventions, Doubt, Sense};
///
/// let conventions: Conventions = "textbook, tf-atoms".parse()?;
/// assert_eq!(conventions.sense(Doubt::CapitalConstants), Some(Sense::Plain));
/// # Ok::<(), casefile_io::UnknownNotation>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    syntax: Syntax,
    is_plain: bool,
    senses: [Option<Sense>; Doubt::ALL.len()],
}

const PLAIN_NAME: &str = "plain";

impl Conventions {
    /// Every name is an atom and nothing has a second reading, as when a [`Formula`] is parsed.
    pub const PLAIN: Conventions =
        Conventions { syntax: Syntax::Standard, is_plain: true, senses: [None; Doubt::ALL.len()] };

    /// The signs and atoms.
    pub fn syntax(self) -> Syntax {
        self.syntax
    }

    /// Whether this is the plain notation.
    pub fn is_plain(self) -> bool {
        self.is_plain
    }

    /// How `doubt` is settled, if it is.
    pub fn sense(self, doubt: Doubt) -> Option<Sense> {
        if self.is_plain { Some(Sense::Plain) } else { self.senses[doubt as usize] }
    }

    /// The same, with `choice` made.
    #[must_use]
    pub fn with(mut self, choice: Choice) -> Conventions {
        self.senses[choice.doubt as usize] = Some(choice.sense);
        self
    }

    /// The choices that have been made.
    pub fn choices(self) -> impl Iterator<Item = Choice> {
        Choice::all().filter(move |choice| self.senses[choice.doubt as usize] == Some(choice.sense))
    }
}

impl From<Syntax> for Conventions {
    fn from(syntax: Syntax) -> Conventions {
        Conventions { syntax, ..Conventions::default() }
    }
}

impl Display for Conventions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names: Vec<&str> = self.choices().map(Choice::name).collect();
        if self.is_plain {
            names.insert(0, PLAIN_NAME);
        } else if self.syntax != Syntax::Standard || names.is_empty() {
            names.insert(0, self.syntax.name());
        }
        f.pad(&names.join(","))
    }
}

/// A list of names that makes no [`Conventions`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownNotation {
    /// One of the names is neither a notation nor a choice.
    #[error(
        "there is no such notation; choose standard, plain, textbook, forallx, boolean or programmer"
    )]
    Name,
    /// Two of the names rule each other out.
    #[error("these names contradict each other; give one notation, and one choice for each doubt")]
    Contradiction,
}

/// Reads a notation's name and any choices, with commas between. Case and spaces do not count.
impl FromStr for Conventions {
    type Err = UnknownNotation;

    fn from_str(list: &str) -> Result<Conventions, UnknownNotation> {
        let mut notations = Vec::new();
        let mut choices = Vec::new();
        for name in list.split(',').map(str::trim) {
            match Choice::all().find(|choice| choice.name().eq_ignore_ascii_case(name)) {
                Some(choice) => choices.push(choice),
                None if name.eq_ignore_ascii_case(PLAIN_NAME) => notations.push(Conventions::PLAIN),
                None => {
                    notations.push(name.parse::<Syntax>().or(Err(UnknownNotation::Name))?.into())
                }
            }
        }
        let mut conventions = notations.pop().unwrap_or_default();
        if !notations.is_empty() {
            return Err(UnknownNotation::Contradiction);
        }
        for choice in choices {
            if conventions.sense(choice.doubt).is_some_and(|sense| sense != choice.sense) {
                return Err(UnknownNotation::Contradiction);
            }
            conventions = conventions.with(choice);
        }
        Ok(conventions)
    }
}

/// One of two readings whose results differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    /// What sets it apart from the other.
    pub choices: Vec<Choice>,
    /// The first few formulas that it reads differently.
    pub formulas: Vec<Formula>,
    /// Its result in a few words, unless the formulas are the result.
    pub result: Option<String>,
    /// The user's conventions with those choices made.
    pub conventions: Conventions,
    /// Where the user can state them.
    pub setting: Setting,
}

/// A place in which a user states their [`Conventions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// With the request.
    Request,
    /// In the `Notation:` line of a sheet.
    Sheet,
    /// By the REPL's command `notation`.
    Repl,
}

impl Alternative {
    /// What its choices say, as a clause.
    pub fn meaning(&self) -> String {
        crate::list(self.choices.iter().map(|choice| choice.meaning()), "and")
    }
}
