//! The answers of `parse`, `sat`, `valid`, `equiv`, `entails`, `settle` and `count`.

use std::io::{self, Write};

use casefile_io::{Format, count_of};

use crate::formulas::knowledge::{Consequence, Finding, Grounds, Settlement};
use crate::formulas::models::ModelCount;
use crate::formulas::reading::Reading;
use crate::formulas::verdicts::{Equivalence, Satisfiability, Validity};
use crate::input::requests::NumberedPremise;
use crate::output::Render;
use crate::output::words::{atom, model, write_premises, write_reading};

impl Render for Reading {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "ASCII:   {}", format.text(&self.ascii))?;
        writeln!(out, "Unicode: {}", format.text(&self.unicode))?;
        writeln!(out, "LaTeX:   {}", format.text(&self.latex))
    }
}

impl Render for Satisfiability {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        write_reading(out, format, &self.formula)?;
        match self.model() {
            Some(values) => writeln!(out, "Satisfiable.\nModel: {}", model(format, values)),
            None => writeln!(out, "Unsatisfiable: it is false under every assignment."),
        }
    }
}

impl Render for Validity {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        write_reading(out, format, &self.formula)?;
        match self.countermodel() {
            Some(values) => writeln!(out, "Not valid.\nCountermodel: {}", model(format, values)),
            None => writeln!(out, "Valid: it is true under every assignment."),
        }
    }
}

impl Render for Equivalence {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        write_reading(out, format, &self.first)?;
        write_reading(out, format, &self.second)?;
        let Some(values) = self.countermodel() else {
            return writeln!(out, "Equivalent: they agree under every assignment.");
        };
        let first = values.satisfies(&self.first);
        writeln!(out, "Not equivalent.\nCountermodel: {}", model(format, values))?;
        writeln!(out, "There the first is {first} and the second is {}.", !first)
    }
}

impl Render for Consequence {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        write_reading(out, format, &self.conclusion)?;
        match &self.grounds {
            Grounds::Follows(needed) if needed.is_empty() => {
                writeln!(out, "Entailed: it is valid, and needs no premise.")
            }
            Grounds::Follows(needed) => {
                writeln!(out, "Entailed. It follows from these, and none is spare:")?;
                write_premises(out, format, needed)
            }
            Grounds::Inconsistent(conflict) => {
                write!(out, "Entailed. ")?;
                write_conflict(out, format, conflict)
            }
            Grounds::Countermodel(values) => {
                writeln!(out, "Not entailed: the premises can be true while it is false.")?;
                writeln!(out, "Countermodel: {}", model(format, values))
            }
        }
    }
}

impl Render for Settlement {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let settled = match &self.0 {
            Finding::Atoms(settled) => settled,
            Finding::Conflict(conflict) => return write_conflict(out, format, conflict),
        };
        for (label, wanted) in [("True: ", Some(true)), ("False:", Some(false)), ("Open: ", None)] {
            let matching = settled.iter().filter(|(_, value)| *value == wanted);
            let names: Vec<String> = matching.map(|(name, _)| atom(format, name)).collect();
            let names = if names.is_empty() { "(none)".to_owned() } else { names.join(", ") };
            writeln!(out, "{label} {names}")?;
        }
        Ok(())
    }
}

fn write_conflict(
    out: &mut dyn Write,
    format: Format,
    conflict: &[NumberedPremise],
) -> io::Result<()> {
    writeln!(out, "The premises are inconsistent, so everything follows. No model satisfies:")?;
    write_premises(out, format, conflict)
}

impl Render for ModelCount {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        if let Some(formula) = &self.formula {
            write_reading(out, format, formula)?;
        }
        let plural = if self.count == 1u8.into() { "" } else { "s" };
        writeln!(out, "{} model{plural} over {}.", self.count, count_of(self.atoms, "atom"))
    }
}
