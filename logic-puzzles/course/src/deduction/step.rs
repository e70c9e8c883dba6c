//! The steps of a proof, and writing them in Carnap's text form.

use std::fmt;

use casefile_io::{Format, printable};
use itertools::Itertools;
use sat_core::Formula;
use sat_core::formula::Kind;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::rule::Rule;
use crate::formulas::tables::signs;
use crate::semantics::wording::shortened;

/// What one level of subproof is indented by.
pub const INDENT: &str = "  ";
/// The line between two subproofs that follow each other.
pub const SEPARATOR: &str = "--";

/// The number by which a line is cited.
pub type LineNumber = usize;

/// What a step rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Citation {
    /// One line.
    Line(LineNumber),
    /// Its first line and its last.
    Subproof(LineNumber, LineNumber),
}

impl Citation {
    pub(crate) fn renumbered(self, new: impl Fn(LineNumber) -> LineNumber) -> Citation {
        match self {
            Citation::Line(line) => Citation::Line(new(line)),
            Citation::Subproof(first, last) => Citation::Subproof(new(first), new(last)),
        }
    }
}

impl fmt::Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Citation::Line(line) => write!(f, "{line}"),
            Citation::Subproof(first, last) => write!(f, "{first}-{last}"),
        }
    }
}

/// A line of a proof.
#[derive(Clone, Debug)]
pub struct Step {
    /// How many subproofs it is in.
    pub depth: usize,
    /// What it says.
    pub formula: Formula,
    /// What justifies it.
    pub rule: Rule,
    /// What the rule is applied to.
    pub citations: Vec<Citation>,
}

impl Step {
    /// "1,3-5"
    pub fn cited(&self) -> String {
        self.citations.iter().join(",")
    }

    /// "->E 1,2"
    pub fn justification(&self) -> String {
        format!("{} {}", self.rule, self.cited()).trim_end().to_owned()
    }

    /// Whether it opens a subproof directly after another, whose last line has `previous_depth`.
    pub fn opens_sibling(&self, previous_depth: usize) -> bool {
        self.rule == Rule::Assumption && self.depth <= previous_depth
    }

    /// Its line of the text form.
    pub fn line(&self) -> String {
        format!(
            "{}{} :{}\n",
            INDENT.repeat(self.depth),
            written(&self.formula),
            self.justification()
        )
    }

    /// The same, after a separator if it needs one.
    pub fn text(&self, previous_depth: usize) -> String {
        let line = self.line();
        match self.opens_sibling(previous_depth) {
            true => format!("{}{SEPARATOR}\n{line}", INDENT.repeat(self.depth - 1)),
            false => line,
        }
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cited: Vec<String> = self.citations.iter().map(Citation::to_string).collect();
        let mut fields = serializer.serialize_struct("Step", 4)?;
        fields.serialize_field("depth", &self.depth)?;
        fields.serialize_field("formula", &written(&self.formula))?;
        fields.serialize_field("rule", self.rule.description().ascii)?;
        fields.serialize_field("cites", &cited)?;
        fields.end()
    }
}

/// `steps`, which are numbered from 1, in the text form. There a separator counts as a line.
pub fn text_form(steps: &[Step]) -> String {
    let mut text = String::new();
    let mut numbers = Vec::<LineNumber>::new();
    let mut previous_depth = 0;
    for step in steps {
        let lines = 1 + usize::from(step.opens_sibling(previous_depth));
        numbers.push(numbers.last().unwrap_or(&0) + lines);
        let citations = step.citations.iter().map(|each| each.renumbered(|old| numbers[old - 1]));
        text += &Step { citations: citations.collect(), ..step.clone() }.text(previous_depth);
        previous_depth = step.depth;
    }
    text
}

/// `formula` with Carnap's signs and every inner bracket.
pub fn written(formula: &Formula) -> String {
    use sat_core::formula::Connective::{And, Or};
    let mut text = String::new();
    for sign in signs(formula) {
        text += &"(".repeat(sign.opens);
        text += &match sign.part.kind() {
            Kind::Constant(false) => "_|_".to_owned(),
            Kind::Binary(And, _) => " /\\ ".to_owned(),
            Kind::Binary(Or, _) => " \\/ ".to_owned(),
            Kind::Binary(..) => format!(" {} ", Format::Text.sign(sign.part)),
            Kind::Not(_) => "~".to_owned(),
            _ => sign.part.to_string(),
        };
        text += &")".repeat(sign.closes);
    }
    text
}

/// The same, to stand in a sentence.
pub fn quoted(formula: &Formula) -> String {
    shortened(formula, |formula| printable(&written(formula)).into_owned())
}
