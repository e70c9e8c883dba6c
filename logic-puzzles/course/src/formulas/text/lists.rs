//! Truth tables and lists of models.

use std::io::{self, Write};

use casefile_io::{Format, count_of};
use sat_core::Formula;

use crate::formulas::models::{Extent, ModelList};
use crate::formulas::reading::Table;
use crate::output::Render;
use crate::output::words::write_reading;

fn write_values(
    out: &mut dyn Write,
    format: Format,
    columns: &[Formula],
    rows: &[Vec<bool>],
) -> io::Result<()> {
    let headings: Vec<String> = columns.iter().map(|column| format.formula(column)).collect();
    let cell = |&value: &bool| if value { "T" } else { "F" }.to_owned();
    format.stream_table(out, &headings, |visit| {
        rows.iter().try_for_each(|row| visit(&row.iter().map(cell).collect::<Vec<_>>()))
    })
}

impl Render for Table {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        if self.spread.is_empty() {
            write_values(out, format, &self.columns, &self.rows)?;
        } else {
            super::spread::write(self, format, out)?;
        }
        if !self.complete {
            writeln!(out, "\n{} shown; the work was stopped.", count_of(self.rows.len(), "row"))?;
        }
        Ok(())
    }
}

impl Render for ModelList {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        if let (Format::Text, Some(formula)) = (format, &self.formula) {
            write_reading(out, format, formula)?;
        }
        if !self.rows.is_empty() && !self.atoms.is_empty() {
            let columns: Vec<Formula> = self.atoms.iter().map(Formula::atom).collect();
            write_values(out, format, &columns, &self.rows)?;
            writeln!(out)?;
        }
        let models = count_of(self.rows.len(), "model");
        match self.extent {
            Extent::All => writeln!(out, "{models}."),
            Extent::UpToLimit => writeln!(out, "{models} shown; there are more."),
            Extent::Interrupted => {
                writeln!(out, "{models} found before the search was stopped; there may be more.")
            }
        }
    }
}
