//! What a word may mean, judging by the other atoms around it.

use rustc_hash::{FxHashMap, FxHashSet};
use sat_core::formula::Syntax;

use super::words::{Letter, Word, WordKind};

/// Letters that lie no further apart in the alphabet than those of `ABD` or `wxyz` may be a product.
const SPREAD_OF_A_PRODUCT: u32 = 3;
/// A longer run of letters is a name.
const MAX_LETTERS_IN_A_PRODUCT: usize = 8;
/// The letters among which a book may write `t` and `c` for the constants.
const VARIABLE_LETTERS: [&str; 3] = ["pqrs", "xyz", "ab"];
/// Grimaldi's book gives the constants an index.
pub(super) const CAPITAL_CONSTANTS: [&str; 8] =
    ["T", "F", "T0", "F0", "T_0", "F_0", "T_{0}", "F_{0}"];
/// An unbroken run of the alphabet of this length, such as `A` to `F`, is a list of atoms.
const LETTERS_IN_A_RUN: usize = 6;
const VOWELS: &str = "aeiouy";

/// The atoms that a request is about.
#[derive(Debug, Default)]
pub(super) struct Vocabulary {
    /// Names that a key or a question makes atoms, whatever they look like.
    declared: FxHashSet<String>,
    /// Whether there can be no other atoms, as in the answer to a question.
    is_closed: bool,
    /// The atoms that are one letter, perhaps with an index.
    letters: FxHashSet<String>,
    /// For each letter, how many different words that look like products have it.
    in_products: FxHashMap<String, usize>,
    /// For each letter with an index, however that is written, the first way in which it was.
    spellings: FxHashMap<String, String>,
    /// The letters that are a whole side of an equivalence.
    sides: FxHashSet<String>,
    /// Whether some atom is plainly a word.
    has_words: bool,
    /// Whether some atom other than `T` and `F` starts with a capital, and whether some does not.
    has_capitals: bool,
    has_small: bool,
    /// Whether some small atom is not `v`.
    has_small_besides_v: bool,
}

/// What a word is made of.
pub(super) enum Shape {
    Name,
    /// One letter, or several in a notation whose atoms are letters.
    Letters(Vec<Letter>),
    /// Letters with `v` between them, as in `PvQ`, or beside them, as in `Pv~Q`.
    Disjunction(Vec<Letter>),
    /// The same, but it could be a name.
    DoubtfulDisjunction(Vec<Letter>),
    /// Letters that may be joined by "and".
    DoubtfulProduct(Vec<Letter>),
}

impl Vocabulary {
    /// That of a question with these atoms.
    pub fn closed<'a>(atoms: impl IntoIterator<Item = &'a str>) -> Vocabulary {
        Vocabulary { is_closed: true, ..Vocabulary::declaring(atoms) }
    }

    pub fn declaring<'a>(atoms: impl IntoIterator<Item = &'a str>) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        for atom in atoms {
            vocabulary.declared.insert(atom.to_owned());
            match Letter::all_of(atom).as_deref() {
                Some([letter]) => vocabulary.add_letter(letter),
                _ => vocabulary.add_word(atom),
            }
        }
        vocabulary
    }

    /// Takes in the atoms that `words` name.
    pub fn extend<'a>(&mut self, words: impl Iterator<Item = Word<'a>>, syntax: Syntax) {
        let mut products = FxHashSet::default();
        for word in words {
            let WordKind::Name(name) = &word.kind else { continue };
            let Some(letters) = Letter::all_of(name) else {
                self.add_word(name);
                continue;
            };
            if letters.len() == 1 && word.is_side_of_equivalence() {
                self.sides.insert(name.to_string());
            }
            // In `UvV` the capital is an operand, and in `p V q` it is not.
            let is_sign =
                |letter: &Letter| letter.name == "v" || letter.is_v() && letters.len() == 1;
            let operands = || letters.iter().filter(|letter| !is_sign(letter));
            if syntax == Syntax::Boolean {
                // In `uv + w` every letter is an atom, `v` too.
                letters.iter().for_each(|letter| self.add_letter(letter));
            } else if syntax.has_letters_for_atoms() || is_disjunction(&word, &letters) {
                // `PvQ` names `P` and `Q`.
                operands().for_each(|letter| self.add_letter(letter));
            } else if let [letter] = &letters[..] {
                self.add_letter(letter);
            } else if alternates_with_v(&letters) && !is_pronounceable(&letters) {
                // `pvq` is still in doubt, so it shows only which case the writer uses.
                operands().for_each(|letter| self.note_case(&letter.name));
            } else if looks_like_product(&letters) {
                // So is `AB`. Its letters are counted, since an `AC` would make it likelier a product.
                letters.iter().for_each(|letter| self.note_case(&letter.name));
                if products.insert(name.to_string()) {
                    for letter in letters {
                        *self.in_products.entry(letter.name).or_default() += 1;
                    }
                }
            } else {
                self.add_word(name);
            }
        }
    }

    fn add_letter(&mut self, letter: &Letter) {
        self.note_case(&letter.name);
        self.letters.insert(letter.name.clone());
        if letter.name.contains(char::is_numeric) {
            self.spellings
                .entry(without_subscript_marks(&letter.name))
                .or_insert_with(|| letter.name.clone());
        }
    }

    fn add_word(&mut self, word: &str) {
        self.note_case(word);
        self.has_words = true;
    }

    fn note_case(&mut self, atom: &str) {
        if !atom.starts_with(char::is_uppercase) {
            self.has_small = true;
            self.has_small_besides_v |= atom != "v";
        } else if !CAPITAL_CONSTANTS.contains(&atom) {
            self.has_capitals = true;
        }
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declared.contains(name)
    }

    /// The way in which the atom `name` was first written, if that was another.
    pub fn other_spelling(&self, name: &str) -> Option<&str> {
        if !name.contains(char::is_numeric) || self.declares(name) {
            return None;
        }
        self.spellings
            .get(&without_subscript_marks(name))
            .map(String::as_str)
            .filter(|first| *first != name)
    }

    pub fn declares_comma(&self) -> bool {
        self.declared.iter().any(|name| name.contains(','))
    }

    /// Whether `letter` is declared in either case, so that a slip of case cannot make it a constant.
    pub fn declares_like(&self, letter: &str) -> bool {
        self.declares(&letter.to_lowercase()) || self.declares(&letter.to_uppercase())
    }

    pub fn has_words(&self) -> bool {
        self.has_words
    }

    /// Whether the atoms besides `T` and `F` all start with a small letter.
    pub fn is_small(&self) -> bool {
        self.has_small && !self.has_capitals
    }

    /// Whether the atoms besides `v` all start with a capital.
    pub fn is_capital(&self) -> bool {
        self.has_capitals && !self.has_small_besides_v
    }

    /// Whether `T` or `F` is one of a long run of letters, which shows that they are no constants.
    pub fn runs_through_a_capital_constant(&self) -> bool {
        let alphabet: Vec<String> = ('A'..='Z').map(String::from).collect();
        let is_used = |run: &&[String]| run.iter().all(|letter| self.letters.contains(letter));
        let mut in_runs = alphabet.windows(LETTERS_IN_A_RUN).filter(is_used).flatten();
        in_runs.any(|letter| CAPITAL_CONSTANTS.contains(&letter.as_str()))
    }

    /// Whether `letter`, which is `t` or `c`, may be one of Epp's constants. It is not if it
    /// continues the other letters, as in `a, b, c` or `r, s, t`, or if those are initials,
    /// unless it is a whole side of an equivalence.
    pub fn may_be_small_constant(&self, letter: &str) -> bool {
        let others = || self.letters.iter().filter(|other| !["t", "c"].contains(&other.as_str()));
        let predecessors: &[&str] = if letter == "t" { &["s"] } else { &["a", "b"] };
        let is_among_capitals =
            self.has_capitals && others().all(|other| other.starts_with(char::is_uppercase));
        if self.has_words {
            return false;
        }
        // As in `s ∨ ~s ≡ t` and `P ∧ t`.
        if self.sides.contains(letter) || is_among_capitals {
            return true;
        }
        if predecessors.iter().any(|&other| self.letters.contains(other)) {
            return false;
        }
        if others().next().is_none() {
            // As in the law `~t ≡ c`.
            return self.letters.contains("t") && self.letters.contains("c");
        }
        // `p ∧ t` is in doubt. In `h ∧ t` the letters are initials.
        let is_among =
            |family: &&str| others().all(|other| other.starts_with(|c| family.contains(c)));
        VARIABLE_LETTERS.iter().any(is_among)
    }

    /// `name` is what `word` says.
    pub fn shape(&self, word: &Word, name: &str, syntax: Syntax) -> Shape {
        let Some(letters) = Letter::all_of(name) else { return Shape::Name };
        if letters.len() == 1 || syntax.has_letters_for_atoms() {
            Shape::Letters(letters)
        } else if is_disjunction(word, &letters) {
            Shape::Disjunction(letters)
        } else if syntax == Syntax::Programmer {
            Shape::Name
        } else if self.may_be_disjunction(&letters) {
            Shape::DoubtfulDisjunction(letters)
        } else if self.may_be_product(&letters) {
            Shape::DoubtfulProduct(letters)
        } else {
            Shape::Name
        }
    }

    fn is_atom(&self, letter: &Letter) -> bool {
        self.letters.contains(&letter.name)
    }

    fn may_be_disjunction(&self, letters: &[Letter]) -> bool {
        if !alternates_with_v(letters) {
            return false;
        }
        let mut operands = letters.iter().step_by(2);
        if self.is_closed || is_pronounceable(letters) {
            // `eve` is a name, unless `e` is an atom.
            return operands.all(|letter| self.is_atom(letter));
        }
        // `avg` is a name among other words, unless `a` or `g` is an atom.
        !self.has_words || operands.any(|letter| self.is_atom(letter))
    }

    fn may_be_product(&self, letters: &[Letter]) -> bool {
        if !has_different_letters(letters) {
            return false;
        } else if letters.iter().all(|letter| self.is_atom(letter)) {
            return true;
        } else if self.is_closed || !looks_like_product(letters) {
            return false;
        }
        // `AB` alone is a name. It is in doubt beside `A` or `AC`, and so is `A'B` anywhere.
        let is_in_other_product =
            |letter: &Letter| self.in_products.get(&letter.name).is_some_and(|&count| count > 1);
        let is_shared = |letter: &Letter| {
            self.is_atom(letter) || are_close(letters) && is_in_other_product(letter)
        };
        letters.iter().any(Letter::is_marked) || !self.has_words && letters.iter().any(is_shared)
    }
}

/// Whether there are several operands, with a `v` between each two.
fn alternates_with_v(letters: &[Letter]) -> bool {
    letters.len() > 1 && is_operand_list(letters)
}

fn is_operand_list(letters: &[Letter]) -> bool {
    let is_in_place = |(place, letter): (usize, &Letter)| place % 2 == 0 || letter.is_v();
    letters.len() % 2 == 1 && letters.iter().enumerate().all(is_in_place)
}

/// Whether the `v`s of `word` can only mean "or".
fn is_disjunction(word: &Word, letters: &[Letter]) -> bool {
    let mut inner = letters;
    if inner.first().is_some_and(Letter::is_v) && word.follows_operand() {
        inner = &inner[1..];
    }
    if inner.len() > 1 && inner.last().is_some_and(Letter::is_v) && word.precedes_operand() {
        inner = &inner[..inner.len() - 1];
    }
    if inner.len() < letters.len() {
        // In `p v q` and `Pv~Q`, a name could not stand there.
        return inner.is_empty() || is_operand_list(inner);
    }
    let has_its_case =
        |(place, letter): (usize, &Letter)| letter.base.is_uppercase() == (place % 2 == 0);
    alternates_with_v(letters) && letters.iter().enumerate().all(has_its_case)
}

/// As `Eve`, `Ava` and `ivy` are.
fn is_pronounceable(letters: &[Letter]) -> bool {
    let is_vowel = |letter: &Letter| VOWELS.contains(&letter.name.to_lowercase());
    letters.iter().step_by(2).all(is_vowel)
}

/// A product repeats a letter only to negate it.
fn has_different_letters(letters: &[Letter]) -> bool {
    letters.len() <= MAX_LETTERS_IN_A_PRODUCT
        && letters.iter().enumerate().all(|(place, letter)| !letters[..place].contains(letter))
}

/// As `PQR`, `xz`, `AX` and `AX'E` do, and `WET` does not.
fn looks_like_product(letters: &[Letter]) -> bool {
    let has_inner_mark = letters.iter().rev().skip(1).any(Letter::is_marked);
    let is_in_capitals = letters.iter().all(|letter| letter.base.is_uppercase());
    has_different_letters(letters)
        && (are_close(letters) || is_in_capitals && (has_inner_mark || letters.len() == 2))
}

fn are_close(letters: &[Letter]) -> bool {
    let codes = || letters.iter().map(|letter| u32::from(letter.base));
    codes().max().unwrap_or(0) - codes().min().unwrap_or(0) <= SPREAD_OF_A_PRODUCT
}

/// `p1` for `p_1` and `p_{1}`, and `B1,2` for `B_{1, 2}`.
fn without_subscript_marks(name: &str) -> String {
    let mut characters = name.chars();
    let letter: String = characters.next().into_iter().collect();
    letter
        + &characters
            .as_str()
            .trim_start_matches('_')
            .replace(['{', '}', ' '], "")
            .replace('_', ",")
}
