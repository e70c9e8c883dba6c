//! Tables and sentences as plain text, Markdown or LaTeX. Users' text stays text in each.

use std::io::{self, Write};

use crate::{pad, printable, width};
use sat_core::Formula;
use sat_core::formula::{Connective, Kind, Notation};

/// One very long cell does not widen every other row.
const WIDEST_PADDING: usize = 100;

/// Takes the cells of one row of a table.
pub type VisitRow<'a> = dyn FnMut(&[String]) -> io::Result<()> + 'a;

/// How a reply is written out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Plain text.
    #[default]
    #[cfg_attr(feature = "cli", value(help = None))]
    Text,
    /// Markdown.
    #[cfg_attr(feature = "cli", value(help = None))]
    Markdown,
    /// LaTeX.
    #[cfg_attr(feature = "cli", value(help = None))]
    Latex,
}

impl Format {
    /// The usual ending of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        self.pick(["txt", "md", "tex"])
    }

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
            (Format::Latex, _) if !c.is_ascii() => {
                latex_sign(c).map_or(c.to_string(), |name| format!("$\\{name}$"))
            }
            _ => c.to_string(),
        };
        let escaped: String = printable(text).chars().map(escape).collect();
        // LaTeX would join two hyphens into a dash.
        if self == Format::Latex { escaped.replace("--", "-{}-") } else { escaped }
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

    /// The top connective of `formula`, or all of it if it has none.
    pub fn sign(self, formula: &Formula) -> String {
        let [ascii, unicode, latex] = match formula.kind() {
            Kind::Not(_) => ["~", "¬", "$\\neg$"],
            Kind::Binary(Connective::And, _) => ["&", "∧", "$\\land$"],
            Kind::Binary(Connective::Or, _) => ["|", "∨", "$\\lor$"],
            Kind::Binary(Connective::Xor, _) => ["xor", "⊕", "$\\oplus$"],
            Kind::Binary(Connective::Implies, _) => ["->", "→", "$\\to$"],
            Kind::Binary(Connective::Iff, _) => ["<->", "↔", "$\\leftrightarrow$"],
            _ => return self.formula(formula),
        };
        self.pick([ascii, unicode, latex]).to_owned()
    }

    /// The one of `choices` for text, Markdown and LaTeX that is for this format.
    pub fn pick<T: Copy>(self, choices: [T; 3]) -> T {
        choices[self as usize]
    }

    /// Writes a table whose cells come from [`Format::text`] and [`Format::formula`].
    pub fn table(
        self,
        out: &mut dyn Write,
        headings: &[String],
        rows: &[Vec<String>],
    ) -> io::Result<()> {
        self.stream_table(out, headings, |visit| rows.iter().try_for_each(|row| visit(row)))
    }

    /// The same without holding the rows. `rows` visits each of them, and is called twice: to
    /// measure the columns, then to write them. Returns what the second call does.
    pub fn stream_table<T>(
        self,
        out: &mut dyn Write,
        headings: &[String],
        rows: impl Fn(&mut VisitRow) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut widths = vec![1; headings.len()];
        let mut measure = |cells: &[String]| {
            for (widest, cell) in widths.iter_mut().zip(cells) {
                *widest = width(cell).clamp(*widest, WIDEST_PADDING);
            }
            Ok(())
        };
        measure(headings)?;
        rows(&mut measure)?;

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
            writeln!(out, "\\begin{{tabular}}{{{}}}", "l".repeat(headings.len()))?;
            writeln!(out, "{}\n\\hline", line(headings))?;
        } else {
            let rule: Vec<String> = widths.iter().map(|&columns| "-".repeat(columns)).collect();
            writeln!(out, "{}\n{}", line(headings), line(&rule))?;
        }
        let result = rows(&mut |cells| writeln!(out, "{}", line(cells)))?;
        if self == Format::Latex {
            writeln!(out, "\\end{{tabular}}")?;
        }
        Ok(result)
    }
}

/// The command for a logical sign, which LaTeX cannot set as text.
fn latex_sign(sign: char) -> Option<&'static str> {
    Some(match sign {
        '¬' => "neg",
        '∧' => "land",
        '∨' => "lor",
        '⊕' => "oplus",
        '→' => "to",
        '⇒' => "Rightarrow",
        '⊃' => "supset",
        '↔' => "leftrightarrow",
        '⇔' => "Leftrightarrow",
        '≡' => "equiv",
        '⊤' => "top",
        '⊥' => "bot",
        '⊢' | '∴' => "vdash",
        '⊨' => "models",
        _ => return None,
    })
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
