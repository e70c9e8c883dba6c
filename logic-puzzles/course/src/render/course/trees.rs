//! Truth trees, and the verdict on a written one.

use std::io::{self, Write};

use casefile_io::{pad, width};
use sat_core::formula::Notation;

use super::Render;
use super::words::{model, write_block};
use crate::render::Format;
use crate::trees::Root;
use crate::trees::check::Review;
use crate::trees::grow::{Branch, End, Line};
use crate::{Tree, TreeCheck};

const WIDEST_PADDING: usize = 56;

impl Render for Tree {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        write_drawing(self, format, out)?;
        // In plain text the verdict is a comment, so that `check-tree` reads the whole.
        let start = format.pick(["# ", "\n", "\n"]);
        writeln!(out, "{start}{}", verdict(&self.root, self.model().is_none()))?;
        let label = if self.root.conclusion.is_some() { "Countermodel" } else { "Model" };
        self.model()
            .iter()
            .try_for_each(|values| writeln!(out, "{start}{label}: {}", model(format, values)))
    }
}

pub(super) fn write_drawing(tree: &Tree, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => write_block(out, format, &tree_text(tree)),
        Format::Markdown => write_block(out, format, &outline(tree, Notation::Unicode)),
        Format::Latex if fits_page(&tree.trunk) => {
            writeln!(out, "\\par\\noindent{}\\par", latex(&tree.trunk))
        }
        Format::Latex => write_block(out, format, &tree_text(tree)),
    }
}

fn verdict(root: &Root, is_closed: bool) -> &'static str {
    match (is_closed, root.conclusion.is_some()) {
        (true, true) => "Every branch is closed, so the argument is valid.",
        (true, false) => "Every branch is closed, so the formulas cannot all be true.",
        (false, true) => "A branch is open, so the argument is not valid.",
        (false, false) => "A branch is open, so the formulas can all be true.",
    }
}

/// The form that `check-tree` reads.
pub(crate) fn tree_text(tree: &Tree) -> String {
    outline(tree, Notation::Ascii)
}

/// One line of an outline, and what follows its colon.
type Row = (String, String);

fn outline(tree: &Tree, notation: Notation) -> String {
    let mut rows = Vec::new();
    add_rows(&tree.trunk, 0, &tree.root, notation, &mut rows);
    let columns = rows.iter().map(|(claim, _)| width(claim)).max().unwrap_or(0).min(WIDEST_PADDING);
    let line = |(claim, reason): &Row| match reason.is_empty() {
        true => format!("{claim}\n"),
        false => format!("{}  :{reason}\n", pad(claim, columns)),
    };
    rows.iter().map(line).collect()
}

fn add_rows(branch: &Branch, depth: usize, root: &Root, notation: Notation, rows: &mut Vec<Row>) {
    let margin = "  ".repeat(depth);
    for (index, line) in branch.lines.iter().enumerate() {
        let starts_branch = index == 0 && depth > 0;
        let margin =
            if starts_branch { format!("{}+ ", "  ".repeat(depth - 1)) } else { margin.clone() };
        let reason = match line.from {
            Some(number) => number.to_string(),
            None if index == root.premises.len() => "negated conclusion".to_owned(),
            None => "given".to_owned(),
        };
        rows.push((
            format!("{margin}{}. {}", line.number, line.formula.display(notation).textbook()),
            reason,
        ));
    }
    // An atom may be called `closed` or `open`, and then only the sign means an end.
    let has_atom = |name| root.formulas().iter().any(|formula| formula.atoms().contains(&name));
    let end = |word, sign| format!("{margin}{}", if has_atom(word) { sign } else { word });
    match &branch.end {
        End::Split { branches } => {
            branches.iter().for_each(|each| add_rows(each, depth + 1, root, notation, rows))
        }
        End::Closed { by } => rows.push((end("closed", "×"), numbers(by))),
        End::Open => rows.push((end("open", "○"), String::new())),
    }
}

fn numbers(lines: &[usize]) -> String {
    lines.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
}

/// A tree that is too wide or too tall to draw is set as an outline, which can run over pages.
fn fits_page(trunk: &Branch) -> bool {
    const PAGE: (usize, usize) = (80, 38);
    /// In letters and in lines.
    fn extent(branch: &Branch) -> (usize, usize) {
        const AROUND_FORMULA: usize = 8;
        let own = branch
            .lines
            .iter()
            .map(|line| width(&line.formula.to_string()) + AROUND_FORMULA)
            .max()
            .unwrap_or(0);
        let below: Vec<_> = if let End::Split { branches } = &branch.end {
            branches.iter().map(extent).collect()
        } else {
            Vec::new()
        };
        let height = below.iter().map(|(_, lines)| *lines).max().unwrap_or(0);
        (own.max(below.iter().map(|(letters, _)| letters).sum()), branch.lines.len() + 1 + height)
    }
    let (letters, lines) = extent(trunk);
    letters <= PAGE.0 && lines <= PAGE.1
}

/// Tables within tables, which need no package.
fn latex(branch: &Branch) -> String {
    let row = |line: &Line| {
        let from =
            line.from.map(|number| format!(" {{\\scriptsize({number})}}")).unwrap_or_default();
        format!("{{\\scriptsize {}.}} {}{from}", line.number, Format::Latex.formula(&line.formula))
    };
    let mut rows: Vec<String> = branch.lines.iter().map(row).collect();
    match &branch.end {
        End::Split { branches } => {
            rows.push("$\\swarrow\\quad\\searrow$".to_owned());
            rows.push(branches.iter().map(latex).collect::<Vec<_>>().join("\\quad\n"));
        }
        End::Closed { by } => rows.push(format!("$\\times$ {{\\scriptsize({})}}", numbers(by))),
        End::Open => rows.push("open".to_owned()),
    }
    format!("\\begin{{tabular}}[t]{{@{{}}c@{{}}}}\n{}\n\\end{{tabular}}", rows.join(" \\\\\n"))
}

impl Render for TreeCheck {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match &self.review {
            Review::Closed | Review::Open => {
                writeln!(out, "Correct. {}", verdict(&self.root, self.review == Review::Closed))
            }
            Review::Wrong { line: None, reason } => {
                writeln!(out, "Not finished. {}", format.text(reason))
            }
            Review::Wrong { line: Some(line), reason } | Review::Unreadable { line, reason } => {
                writeln!(out, "Not correct. Line {line} of the file: {}", format.text(reason))
            }
        }
    }
}
