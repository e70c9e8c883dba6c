//! Tables and sentences as plain text, Markdown or LaTeX. Users' text stays text in each.

use std::io::{self, Write};

use casefile_io::{pad, printable, width};
use sat_core::Formula;
use sat_core::formula::Notation;

/// How a reply is written out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Plain text
    #[default]
    Text,
    /// Markdown
    Markdown,
    /// LaTeX
    Latex,
}

impl Format {
    /// `text` with this format's special characters escaped.
    pub fn text(self, text: &str) -> String {
        let escape = |c: char| match (self, c) {
            (
                Format::Markdown,
                '\\' | '`' | '*' | '_' | '|' | '<' | '>' | '[' | ']' | '~' | '&' | '$' | '#',
            ) => format!("\\{c}"),
            (Format::Latex, '#' | '$' | '%' | '&' | '_' | '{' | '}') => format!("\\{c}"),
            (Format::Latex, '\\') => "\\textbackslash{}".to_owned(),
            (Format::Latex, '~') => "\\textasciitilde{}".to_owned(),
            (Format::Latex, '^') => "\\textasciicircum{}".to_owned(),
            (Format::Latex, '<' | '>' | '|') => format!("${c}$"),
            (Format::Latex, '[' | ']') => format!("{{{c}}}"),
            _ => c.to_string(),
        };
        printable(text).chars().map(escape).collect()
    }

    /// `formula` with this format's symbols.
    pub fn formula(self, formula: &Formula) -> String {
        match self {
            Format::Text => self.text(&formula.display(Notation::Ascii).textbook().to_string()),
            Format::Markdown => {
                self.text(&formula.display(Notation::Unicode).textbook().to_string())
            }
            Format::Latex => format!("${}$", formula.display(Notation::Latex).textbook()),
        }
    }

    /// Writes a table whose cells come from [`Format::text`] and [`Format::formula`].
    pub fn table(
        self,
        out: &mut dyn Write,
        headings: &[String],
        rows: &[Vec<String>],
    ) -> io::Result<()> {
        /// One very long cell does not widen every other row.
        const WIDEST_PADDING: usize = 100;
        let all = || [headings].into_iter().chain(rows.iter().map(Vec::as_slice));
        let widest = |column: usize| {
            all()
                .filter_map(|row| row.get(column))
                .map(|cell| width(cell))
                .max()
                .unwrap_or(0)
                .clamp(1, WIDEST_PADDING)
        };
        let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
        let (start, between, end) = match self {
            Format::Text => ("", "  ", ""),
            Format::Markdown => ("| ", " | ", " |"),
            Format::Latex => ("", " & ", " \\\\"),
        };
        let line = |cells: &[String]| {
            let cells: Vec<String> =
                cells.iter().zip(&widths).map(|(cell, &columns)| pad(cell, columns)).collect();
            format!("{start}{}{end}", cells.join(between)).trim_end().to_owned()
        };
        if self == Format::Latex {
            writeln!(
                out,
                "\\begin{{tabular}}{{{}}}\n{}\n\\hline",
                "l".repeat(headings.len()),
                line(headings)
            )?;
        } else {
            let rule: Vec<String> = widths.iter().map(|&columns| "-".repeat(columns)).collect();
            writeln!(out, "{}\n{}", line(headings), line(&rule))?;
        }
        rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))?;
        if self == Format::Latex { writeln!(out, "\\end{{tabular}}") } else { Ok(()) }
    }
}

/// `text` as a quoted DOT string.
pub fn dot_string(text: &str) -> String {
    format!(
        "\"{}\"",
        printable(text)
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
            .replace('\n', "\\n")
    )
}
