//! Natural deductions, the verdict on a written one, and hints.

use std::io::{self, Write};

use casefile_io::{Format, count_of, pad, width};
use sat_core::formula::Notation;

use super::commands::{Deduction, DeductionCheck, Hint};
use super::rule::Rule;
use super::step::{Step, written};
use crate::output::Render;
use crate::output::words::{model, write_block};

/// One very long formula does not widen every other line.
const WIDEST_PADDING: usize = 56;
/// A table cannot break across pages, so a long proof is set as several.
const LATEX_ROWS_PER_TABLE: usize = 36;

impl Render for Deduction {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Ok(steps) => write_steps(steps, format, out),
            Err(values) => {
                writeln!(
                    out,
                    "There is no proof: the premises can be true while the conclusion is false."
                )?;
                writeln!(out, "Countermodel: {}", model(format, values))
            }
        }
    }
}

pub fn write_steps(steps: &[Step], format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text | Format::Markdown => write_block(out, format, &with_bars(steps, format)),
        Format::Latex => write_latex(steps, out),
    }
}

/// Whether a line is ruled under the step at `index`: an assumption, or the last premise.
fn is_underlined(steps: &[Step], index: usize) -> bool {
    let is_premise = |step: &Step| step.rule == Rule::Premise;
    steps[index].rule == Rule::Assumption
        || is_premise(&steps[index]) && steps.get(index + 1).is_some_and(|next| !is_premise(next))
}

/// Numbered lines with a bar for each scope, which `check-deduction` reads too.
fn with_bars(steps: &[Step], format: Format) -> String {
    let is_ascii = format == Format::Text;
    let (bar, rule) = if is_ascii { ("| ", "|---") } else { ("│ ", "├───") };
    let claim = |step: &Step| {
        let unicode = || step.formula.display(Notation::Unicode).fully_bracketed().to_string();
        bar.repeat(step.depth + 1) + &if is_ascii { written(&step.formula) } else { unicode() }
    };
    let claims: Vec<String> = steps.iter().map(claim).collect();
    let columns = claims.iter().map(|claim| width(claim)).max().unwrap_or(0).min(WIDEST_PADDING);
    let digits = steps.len().to_string().len();
    let mut text = String::new();
    for (index, (step, claim)) in steps.iter().zip(&claims).enumerate() {
        let margin = format!("{:digits$} {}", "", bar.repeat(step.depth));
        if index > 0 && step.opens_sibling(steps[index - 1].depth) {
            text += &format!("{}\n", margin.trim_end());
        }
        let description = step.rule.description();
        let name = if is_ascii { description.ascii } else { description.unicode };
        let line =
            format!("{:>digits$} {}  :{name} {}", index + 1, pad(claim, columns), step.cited());
        text += &format!("{}\n", line.trim_end());
        if is_underlined(steps, index) {
            text += &format!("{margin}{rule}\n");
        }
    }
    text
}

/// It needs no package.
fn write_latex(steps: &[Step], out: &mut dyn Write) -> io::Result<()> {
    for start in (0..steps.len()).step_by(LATEX_ROWS_PER_TABLE) {
        writeln!(out, "\\par\\noindent\\begin{{tabular}}{{r@{{\\ }}ll}}")?;
        for (index, step) in steps.iter().enumerate().skip(start).take(LATEX_ROWS_PER_TABLE) {
            // An assumption's own bar is short, which parts its subproof from the one before.
            let own_bar =
                if step.rule == Rule::Assumption { "\\vrule height 1.5ex" } else { "\\vline" };
            let bars = "\\vline\\quad".repeat(step.depth) + own_bar;
            let formula =
                format!("\\ ${}$", step.formula.display(Notation::Latex).fully_bracketed());
            let formula = if is_underlined(steps, index) {
                format!("\\underline{{{formula}}}")
            } else {
                formula
            };
            let cited = step.cited().replace('-', "--").replace(',', ", ");
            writeln!(
                out,
                "{} & {bars}{formula} & {} {cited} \\\\",
                index + 1,
                Format::Latex.text(step.rule.description().unicode)
            )?;
        }
        writeln!(out, "\\end{{tabular}}\\par")?;
    }
    Ok(())
}

impl Render for DeductionCheck {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let review = &self.review;
        if review.is_correct() {
            let steps = count_of(review.step_count(), "step");
            return writeln!(out, "Correct: it reaches the conclusion in {steps}, and each holds.");
        }
        let verdict = if review.faults.is_empty() {
            "Not finished, though every line holds."
        } else {
            "Not correct."
        };
        let gap = format.pick(["", "\n", "\n"]);
        writeln!(out, "{verdict}")?;
        for fault in &review.faults {
            writeln!(out, "{gap}Line {}: {}", fault.line, format.text(&fault.reason))?;
        }
        review.unfinished.iter().try_for_each(|what| writeln!(out, "{gap}{}", format.text(what)))
    }
}

impl Render for Hint {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        for sentence in [&self.advice].into_iter().chain(&self.rule) {
            writeln!(out, "{}", format.text(sentence))?;
        }
        self.line.iter().try_for_each(|line| write_block(out, format, line))
    }
}
