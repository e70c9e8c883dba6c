//! The signs and words of each syntax, and what they stand for.

use super::call::Function;
use super::syntax::{Operator, Precedence};
use super::token::Token::{self, Binary, Constant, Not};
use super::{Bound, Syntax};

pub(super) const MAX_WORD_LENGTH: usize = "biconditional".len();

/// Longer spellings come before their prefixes.
pub(super) type Signs = &'static [(&'static [&'static str], Token)];

pub(super) const SYMBOLS: Signs = &[
    (&["<->", "<=>", "<-->", "<==>", "<–>", "<—>", "↔", "⇔", "⟷", "⟺", "≡"], Binary(Operator::IFF)),
    (
        &["->", "=>", "-->", "==>", "–>", "—>", "−>", "→", "⇒", "⟶", "⟹", "⊃"],
        Binary(Operator::IMPLIES),
    ),
    (&["&&", "&", "/\\", "\\&", "∧", "˄", "⋀", "·", "⋅", "•"], Binary(Operator::AND)),
    (&["||", "|", "\\/", "∨", "˅", "⋁"], Binary(Operator::OR)),
    (&["⊕", "⊻", "≢", "↮", "\\not\\equiv"], Binary(Operator::XOR)),
    (&["~", "!", "¬", "￢", "∼", "˜", "-", "−"], Not),
    (&["↑", "⊼"], Binary(Operator::NAND)),
    (&["↓", "⊽"], Binary(Operator::NOR)),
    (&["⊙"], Binary(Operator::XNOR)),
    (&["⊤"], Constant(true)),
    (&["⊥"], Constant(false)),
    (&["("], Token::Open(')')),
    (&["["], Token::Open(']')),
    (&["{", "\\{"], Token::Open('}')),
    (&[")"], Token::Close(')')),
    (&["]"], Token::Close(']')),
    (&["}", "\\}"], Token::Close('}')),
    (&[","], Token::Comma),
];

const TEXTBOOK_SYMBOLS: Signs = &[
    (&["^", "."], Binary(Operator::AND)),
    (&["<>"], Binary(Operator::IFF)),
    (&[">"], Binary(Operator::IMPLIES)),
    (&["!?"], Constant(false)),
];

const BOOLEAN_SYMBOLS: Signs = &[
    (&["+"], Binary(Operator::OR)),
    (&["*", ".", "×"], Binary(Operator::AND)),
    (&["⊕"], Binary(Operator::XOR.with_precedence(Precedence::Or))),
    (&["⊙"], Binary(Operator::XNOR.with_precedence(Precedence::Or))),
    (&["'", "’", "′", "\u{305}"], Token::Prime),
];

pub(super) const PRIMES: &[&str] = &["'", "’", "′"];

pub(super) const LOGICAL_AND: Operator = Operator::AND.with_precedence(Precedence::LogicalAnd);
pub(super) const LOGICAL_OR: Operator = Operator::OR.with_precedence(Precedence::LogicalOr);

const PROGRAMMER_SYMBOLS: Signs = &[
    (&["&&"], Binary(LOGICAL_AND)),
    (&["||"], Binary(LOGICAL_OR)),
    (&["^"], Binary(Operator::XOR.with_precedence(Precedence::BitwiseXor))),
    (&["==>"], Binary(Operator::IMPLIES)),
    (&["===", "=="], Binary(Operator::IFF.with_precedence(Precedence::Equality))),
    (&["!==", "!="], Binary(Operator::XOR.with_precedence(Precedence::Equality))),
    (&["?"], Token::Question),
    (&[":"], Token::Colon),
];

/// The signs that `syntax` reads in a way of its own.
pub(super) fn own_symbols(syntax: Syntax) -> Signs {
    match syntax {
        Syntax::Standard => &[],
        Syntax::Textbook | Syntax::Forallx => TEXTBOOK_SYMBOLS,
        Syntax::Boolean => BOOLEAN_SYMBOLS,
        Syntax::Programmer => PROGRAMMER_SYMBOLS,
    }
}

/// Spacing and sizing in LaTeX, and the selectors of emoji style, which carry no meaning.
pub(super) const IGNORED: &[&str] =
    &["$", "\\,", "\\;", "\\:", "\\!", "\\ ", "\u{fe0e}", "\u{fe0f}"];

/// Signs that courses use in more than one way, or that are no connective, with why and what to do.
pub(super) const REFUSED: &[(&[&str], &str, &str)] = &[
    (
        &["^"],
        "means \"and\" in some courses and \"xor\" in others",
        "write `&` for and, or `xor` for exclusive or",
    ),
    (
        &["+"],
        "means \"or\" in some courses and \"xor\" in others",
        "write `|` for or, or `xor` for exclusive or",
    ),
    (&["*"], "is not a connective", "write `&` for and"),
    (
        &["<-", "<=", "←", "⇐"],
        "is not supported",
        "if it means \"is implied by\", swap the two sides and write `->`",
    ),
    (
        &["!=", "≠"],
        "is not a connective",
        "write `(a xor b)`, with its brackets, for \"a differs from b\"",
    ),
    (
        &["|=", "|-", "⊨", "⊢", "∴"],
        "makes an argument, and one formula must stand here",
        "ask what is entailed instead",
    ),
    (
        &["==", "="],
        "is not a connective",
        "write `(a <-> b)`, with its brackets, for \"a if and only if b\"",
    ),
];

pub(super) fn is_quantifier(word: &str) -> bool {
    ["∀", "∃", "forall", "exists"].iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether the parser gives `word` a meaning of its own, as it does `and`, `nor` and `then`.
/// Such a word is kept whole where atoms are single letters.
pub fn is_reserved(word: &str) -> bool {
    keyword(word).is_some()
        || Function::named(word).is_some()
        || is_quantifier(word)
        || ["if", "then", "else"].iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The token that a word stands for, in any letter case, unless it names an atom.
pub(super) fn keyword(word: &str) -> Option<Token> {
    if word.len() > "at_least".len() {
        return None;
    }
    Some(match word.to_ascii_lowercase().as_str() {
        "not" => Not,
        "and" => Binary(Operator::AND),
        "or" => Binary(Operator::OR),
        "xor" => Binary(Operator::XOR),
        "implies" => Binary(Operator::IMPLIES),
        "iff" => Binary(Operator::IFF),
        "true" => Constant(true),
        "false" => Constant(false),
        "atleast" | "at_least" => Token::Count(Bound::AtLeast),
        "atmost" | "at_most" => Token::Count(Bound::AtMost),
        "exactly" => Token::Count(Bound::Exactly),
        _ => return None,
    })
}

/// LaTeX's commands for the Greek letters that name formulas, each with its letter.
fn greek() -> impl Iterator<Item = (&'static str, &'static str)> {
    "alpha:α beta:β gamma:γ delta:δ epsilon:ε theta:θ lambda:λ mu:μ pi:π rho:ρ sigma:σ tau:τ \
     varphi:φ phi:φ chi:χ psi:ψ omega:ω"
        .split_whitespace()
        .filter_map(|pair| pair.split_once(':'))
}

pub(super) fn greek_command(name: &str) -> Option<&'static str> {
    greek().find(|&(_, letter)| letter == name).map(|(command, _)| command)
}

pub(super) fn latex_command(name: &str) -> Option<Token> {
    Some(match name {
        "neg" | "lnot" | "sim" => Not,
        "land" | "wedge" | "cdot" => Binary(Operator::AND),
        "lor" | "vee" => Binary(Operator::OR),
        "oplus" | "veebar" | "xor" | "nleftrightarrow" => Binary(Operator::XOR),
        "to" | "rightarrow" | "Rightarrow" | "implies" | "supset" | "longrightarrow"
        | "Longrightarrow" | "limplies" => Binary(Operator::IMPLIES),
        "leftrightarrow" | "Leftrightarrow" | "iff" | "equiv" | "longleftrightarrow"
        | "Longleftrightarrow" | "liff" => Binary(Operator::IFF),
        "uparrow" | "barwedge" => Binary(Operator::NAND),
        "odot" => Binary(Operator::XNOR),
        "downarrow" => Binary(Operator::NOR),
        "top" => Constant(true),
        "bot" | "perp" => Constant(false),
        _ => Token::Atom(greek().find(|&(command, _)| command == name)?.1.to_owned()),
    })
}
