//! A scheme of weighings as text, with a table of its outcomes.

use std::fmt::{self, Display};

use casefile_io::{Format, count_of};

use super::command::Reply;
use super::{Coin, Scheme, Tilt};

impl Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let coins = count_of(self.puzzle.coins, "coin");
        write!(out, "{coins} in {}: ", count_of(self.puzzle.weighings, "weighing"))?;
        match &self.scheme {
            Some(scheme) => write_scheme(scheme, out),
            None if self.puzzle.has_too_many_cases() => {
                writeln!(out, "impossible. There are more cases than outcomes.")
            }
            None => writeln!(
                out,
                "impossible. The solver proved that no fixed scheme tells every case apart."
            ),
        }
    }
}

fn write_scheme(scheme: &Scheme, out: &mut fmt::Formatter) -> fmt::Result {
    writeln!(out, "possible, with {}.\n", count_of(scheme.weighings().len(), "weighing"))?;
    let mut headings = Vec::new();
    for (number, weighing) in (1..).zip(scheme.weighings()) {
        writeln!(out, "{number}. {weighing}")?;
        headings.push(number.to_string());
    }
    headings.push("odd coin".to_owned());
    let mut rows = Vec::new();
    for (Coin(coin), fault, tilts) in scheme.outcomes() {
        let mut row: Vec<String> = tilts.iter().map(Tilt::to_string).collect();
        row.push(format!("{coin} is {fault}"));
        rows.push(row);
    }
    let cases = count_of(rows.len(), "case");
    writeln!(out, "\nWhich pan goes down, in each of the {cases} (all differ):")?;
    let mut table = Vec::new();
    Format::Text.table(&mut table, &headings, &rows).map_err(|_| fmt::Error)?;
    out.write_str(&String::from_utf8_lossy(&table))
}
