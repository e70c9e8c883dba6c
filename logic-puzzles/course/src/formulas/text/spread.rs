//! Truth tables with a value under each atom and connective, as textbooks write them.

use std::io::{self, Write};

use casefile_io::{Format, pad, width};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use sat_core::Formula;

use crate::formulas::reading::Table;
use crate::formulas::tables::{Sign, signs};

/// One column: an atom or a connective, with the brackets beside it.
struct Cell {
    heading: String,
    /// How many brackets open before the sign.
    indent: usize,
    /// The table's column that holds its values.
    column: usize,
    is_main: bool,
}

pub fn write(table: &Table, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let columns: FxHashMap<&Formula, usize> = table.columns.iter().zip(0..).collect();
    let cells_of = |formula: &Formula, has_main: bool| -> Vec<Cell> {
        let cell = |sign: Sign| Cell {
            heading: ["(".repeat(sign.opens), format.sign(sign.part), ")".repeat(sign.closes)]
                .concat(),
            indent: sign.opens,
            column: columns[sign.part],
            is_main: has_main && sign.part == formula,
        };
        signs(formula).into_iter().map(cell).collect()
    };
    let atoms = table.columns.iter().filter(|column| column.as_atom().is_some());
    let mut groups = vec![atoms.flat_map(|atom| cells_of(atom, false)).collect()];
    groups.extend(table.spread.iter().map(|formula| cells_of(formula, true)));
    groups.retain(|group: &Vec<Cell>| !group.is_empty());
    match format {
        Format::Text => write_text(&groups, &table.rows, out),
        Format::Markdown | Format::Latex => write_cells(&groups, &table.rows, format, out),
    }
}

fn letter(value: bool) -> &'static str {
    if value { "T" } else { "F" }
}

/// A last line points at each main connective.
fn write_text(groups: &[Vec<Cell>], rows: &[Vec<bool>], out: &mut dyn Write) -> io::Result<()> {
    let line = |between: &str, content: &dyn Fn(&Cell) -> String| {
        let padded = |cell: &Cell| pad(&content(cell), width(&cell.heading));
        let group = |cells: &Vec<Cell>| cells.iter().map(padded).join(" ");
        groups.iter().map(group).join(between).trim_end().to_owned()
    };
    let under = |cell: &Cell, text: &str| " ".repeat(cell.indent) + text;
    let heading = line(" : ", &|cell| cell.heading.clone());
    writeln!(out, "{heading}\n{}", "-".repeat(width(&heading)))?;
    for row in rows {
        writeln!(out, "{}", line(" : ", &|cell| under(cell, letter(row[cell.column]))))?;
    }
    writeln!(out, "{}", line("   ", &|cell| under(cell, if cell.is_main { "^" } else { "" })))
}

/// The values under each main connective are bold.
fn write_cells(
    groups: &[Vec<Cell>],
    rows: &[Vec<bool>],
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let cells = || groups.iter().flatten();
    let headings: Vec<String> = cells().map(|cell| cell.heading.clone()).collect();
    let content = |cell: &Cell, row: &[bool]| match (letter(row[cell.column]), format) {
        (value, _) if !cell.is_main => value.to_owned(),
        (value, Format::Latex) => format!("\\textbf{{{value}}}"),
        (value, _) => format!("**{value}**"),
    };
    if format == Format::Latex {
        // Narrow columns, with a rule before each formula.
        let columns: Vec<String> =
            groups.iter().map(|group| vec!["c"; group.len()].join("@{\\,}")).collect();
        writeln!(
            out,
            "\\begin{{tabular}}{{{}}}\n{} \\\\\n\\hline",
            columns.join("|"),
            headings.join(" & ")
        )?;
        for row in rows {
            writeln!(out, "{} \\\\", cells().map(|cell| content(cell, row)).join(" & "))?;
        }
        return writeln!(out, "\\end{{tabular}}");
    }
    format.stream_table(out, &headings, |visit| {
        rows.iter()
            .try_for_each(|row| visit(&cells().map(|cell| content(cell, row)).collect::<Vec<_>>()))
    })
}
