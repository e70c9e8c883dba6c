//! Conversions to normal forms.

use std::io::{self, Write};

use casefile_io::Format;
use sat_core::{Formula, Lit};

use crate::formulas::dimacs::DimacsFile;
use crate::formulas::forms::{Conversion, Encoding, RowList};
use crate::formulas::normal_forms::Form;
use crate::output::Render;
use crate::output::words::{atom, echo, write_reading, write_table};

impl Render for Conversion {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let form = self.form;
        if format == Format::Text && self.steps.is_empty() {
            write_reading(out, format, &self.given)?;
            if !self.minimal && self.rows.is_none() {
                writeln!(out, "It is in {form} already.")?;
            }
        } else {
            write_table(out, format, &["Law", "Formula"], &working(self, format))?;
        }
        let prefix = match (self.minimal, &self.rows) {
            (true, _) => "Minimal ",
            (_, Some(_)) => "Canonical ",
            _ => "",
        };
        writeln!(out, "{prefix}{form}: {}", format.formula(&self.result))?;
        let gap = if format == Format::Text { "" } else { "\n" };
        if let Some(algebra) = &self.algebra {
            writeln!(out, "{gap}In Boolean algebra: {}", format.text(algebra))?;
        }
        match &self.rows {
            Some(list) => writeln!(out, "{gap}{}", row_list(list, form, format)),
            None => Ok(()),
        }
    }
}

/// "Minterms: f(A, B) = m(1, 3)", which can be read back.
fn row_list(list: &RowList, form: Form, format: Format) -> String {
    let (label, sign) = if form == Form::Cnf { ("Maxterms", 'M') } else { ("Minterms", 'm') };
    let atoms: Vec<String> = list.atoms.iter().map(|name| atom(format, name)).collect();
    let rows: Vec<String> = list.rows.iter().map(usize::to_string).collect();
    format!("{label}: f({}) = {sign}({})", atoms.join(", "), rows.join(", "))
}

fn working(conversion: &Conversion, format: Format) -> Vec<Vec<String>> {
    // Plain text does not repeat a huge formula that the user typed, or that follows the table.
    let repeated = |formula: &Formula| match format {
        Format::Text => echo(format, formula),
        Format::Markdown | Format::Latex => format.formula(formula),
    };
    let mut rows = vec![vec!["given".to_owned(), repeated(&conversion.given)]];
    for step in &conversion.steps {
        let is_result = step.formula == conversion.result;
        let line = if is_result { repeated(&step.formula) } else { format.formula(&step.formula) };
        rows.push(vec![format.text(step.law), line]);
    }
    rows
}

impl Render for Encoding {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        if format == Format::Text {
            write_reading(out, format, &self.given)?;
            writeln!(out)?;
        }
        let definitions = self.parts.definitions.iter();
        let rows: Vec<Vec<String>> = definitions
            .map(|(var, meaning)| vec![format.formula(&self.atom(*var).iff(meaning))])
            .collect();
        if !rows.is_empty() {
            write_table(out, format, &["Definitions"], &rows)?;
            writeln!(out, "The formula becomes: {}\n", format.formula(&self.parts.top))?;
        }
        let clause = |lits: &[Lit]| Formula::any(lits.iter().map(|&lit| self.literal(lit)));
        let rows: Vec<Vec<String>> =
            self.parts.cnf.clauses().map(|lits| vec![format.formula(&clause(lits))]).collect();
        format.table(out, &["Clauses".to_owned()], &rows)
    }
}

impl Render for DimacsFile {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => out.write_all(self.dimacs.as_bytes()),
            Format::Markdown | Format::Latex => write!(out, "{}", format.text(&self.dimacs)),
        }
    }
}
