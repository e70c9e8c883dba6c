//! Writing formulas so that they parse back.

use std::fmt::{self, Write};

use super::{Bound, Connective, Formula, Kind, lex, vocabulary};

/// The signs that a formula is written with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `~p & q -> r`
    #[default]
    Ascii,
    /// `¬p ∧ q → r`
    Unicode,
    /// `\neg p \land q \to r`, for math mode. Names are escaped; one that needs escapes other
    /// than `\_` does not parse back.
    Latex,
}

impl Notation {
    fn pick(self, signs: [&'static str; 3]) -> &'static str {
        signs[self as usize]
    }

    fn connective(self, connective: Connective) -> &'static str {
        self.pick(match connective {
            Connective::And => [" & ", " ∧ ", " \\land "],
            Connective::Or => [" | ", " ∨ ", " \\lor "],
            Connective::Xor => [" xor ", " ⊕ ", " \\oplus "],
            Connective::Implies => [" -> ", " → ", " \\to "],
            Connective::Iff => [" <-> ", " ↔ ", " \\leftrightarrow "],
        })
    }
}

/// Which brackets are written besides those that precedence needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Brackets {
    Needed,
    Mixed,
    All,
}

/// A formula with a way to write it; see [`Formula::display`].
#[derive(Clone, Copy, Debug)]
pub struct Printer<'a> {
    formula: &'a Formula,
    notation: Notation,
    brackets: Brackets,
}

impl Formula {
    /// Writes the formula in `notation`, with the brackets that precedence needs.
    pub fn display(&self, notation: Notation) -> Printer<'_> {
        Printer { formula: self, notation, brackets: Brackets::Needed }
    }
}

impl Printer<'_> {
    /// Brackets every binary connective inside another, to show how the formula was read.
    #[must_use]
    pub fn fully_bracketed(self) -> Self {
        Printer { brackets: Brackets::All, ..self }
    }

    /// Brackets as textbooks do: everywhere but in a chain of "and" or of "or".
    #[must_use]
    pub fn textbook(self) -> Self {
        Printer { brackets: Brackets::Mixed, ..self }
    }

    fn needs_brackets(&self, outer: Connective, operand: &Formula, on_right: bool) -> bool {
        let Kind::Binary(inner, _) = *operand.kind() else { return false };
        match self.brackets {
            Brackets::All => true,
            Brackets::Mixed => inner != outer || inner > Connective::Or || on_right,
            Brackets::Needed if inner == outer => on_right != (outer == Connective::Implies),
            Brackets::Needed => inner > outer,
        }
    }
}

enum Piece<'a> {
    Text(&'static str),
    Formula(&'a Formula, bool),
}

impl fmt::Display for Printer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notation = self.notation;
        let mut pending = vec![Piece::Formula(self.formula, false)];
        while let Some(piece) = pending.pop() {
            let formula = match piece {
                Piece::Text(text) => {
                    f.write_str(text)?;
                    continue;
                }
                Piece::Formula(formula, false) => formula,
                Piece::Formula(formula, true) => {
                    f.write_char('(')?;
                    pending.push(Piece::Text(")"));
                    formula
                }
            };
            match formula.kind() {
                Kind::Constant(true) => f.write_str(notation.pick(["true", "⊤", "\\top"]))?,
                Kind::Constant(false) => f.write_str(notation.pick(["false", "⊥", "\\bot"]))?,
                Kind::Atom(name) if notation == Notation::Latex => write_latex_name(name, f)?,
                Kind::Atom(name) => write_name(name, f)?,
                Kind::Not(operand) => {
                    f.write_str(notation.pick(["~", "¬", "\\neg "]))?;
                    pending
                        .push(Piece::Formula(operand, matches!(operand.kind(), Kind::Binary(..))));
                }
                Kind::Binary(connective, [left, right]) => pending.extend([
                    Piece::Formula(right, self.needs_brackets(*connective, right, true)),
                    Piece::Text(notation.connective(*connective)),
                    Piece::Formula(left, self.needs_brackets(*connective, left, false)),
                ]),
                Kind::Count(bound, k, operands) => {
                    let word = match bound {
                        Bound::AtLeast => "atleast",
                        Bound::AtMost => "atmost",
                        Bound::Exactly => "exactly",
                    };
                    match notation {
                        Notation::Latex => write!(f, "\\mathrm{{{word}}}({k}")?,
                        _ => write!(f, "{word}({k}")?,
                    }
                    pending.push(Piece::Text(")"));
                    for operand in operands.iter().rev() {
                        pending.extend([Piece::Formula(operand, false), Piece::Text(", ")]);
                    }
                }
            }
        }
        Ok(())
    }
}

fn write_name(name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // Reading normalises everything but escapes, so only they can spell such a name.
    let needs_escapes = crate::text::normalised(name) != name;
    let is_word = !name.is_empty() && lex::name_length(name) == name.len();
    if is_word && !needs_escapes && vocabulary::keyword(name).is_none() {
        return f.write_str(name);
    }
    f.write_char('"')?;
    for c in name.chars() {
        match c {
            '"' | '\\' => write!(f, "\\{c}")?,
            _ if c.is_control() || needs_escapes && !c.is_ascii() => {
                write!(f, "{}", c.escape_unicode())?
            }
            _ => f.write_char(c)?,
        }
    }
    f.write_char('"')
}

fn write_latex_name(name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let is_letter = |text: &str| matches!(text.as_bytes(), [c] if c.is_ascii_alphabetic());
    let (stem, subscript) = name.split_once('_').unwrap_or((name, ""));
    if is_letter(name) {
        return f.write_str(name);
    }
    if let Some(command) = vocabulary::greek_command(name) {
        return write!(f, "\\{command}");
    }
    if is_letter(stem)
        && !subscript.is_empty()
        && subscript.bytes().all(|c| c.is_ascii_alphanumeric())
    {
        return write!(f, "{stem}_{{{subscript}}}");
    }
    f.write_str(if name.is_ascii() { "\\mathit{" } else { "\\textit{" })?;
    for c in name.chars() {
        match c {
            '_' | '#' | '$' | '%' | '&' | '{' | '}' | ' ' => write!(f, "\\{c}")?,
            '\\' => f.write_str("\\mbox{\\textbackslash}")?,
            '^' => f.write_str("\\mbox{\\textasciicircum}")?,
            '~' => f.write_str("\\mbox{\\textasciitilde}")?,
            _ if c.is_control() => f.write_char('?')?,
            _ => f.write_char(c)?,
        }
    }
    f.write_char('}')
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Notation::Ascii).fmt(f)
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A failed assertion on a heavily shared formula must not print for ever.
        match self.size() {
            size @ 10_000.. => write!(f, "<formula of size {size}>"),
            _ => fmt::Display::fmt(self, f),
        }
    }
}
