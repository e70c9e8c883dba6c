//! The odd coin.

use std::fmt::{self, Display};

use casefile_io::count_of;

use crate::coins::{Coin, Scheme};
use crate::commands::coins::{Reply, fault_name, pans, tilt_name};
use casefile_io::Format;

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
        writeln!(out, "{number}. {}", pans(weighing))?;
        headings.push(format!("{number}"));
    }
    headings.push("odd coin".to_owned());
    let mut rows = Vec::new();
    for (Coin(coin), fault, tilts) in scheme.outcomes() {
        let mut row: Vec<String> = tilts.into_iter().map(|tilt| tilt_name(tilt).into()).collect();
        row.push(format!("{coin} is {}", fault_name(fault)));
        rows.push(row);
    }
    let cases = count_of(rows.len(), "case");
    writeln!(out, "\nWhich pan goes down, in each of the {cases} (all differ):")?;
    let mut table = Vec::new();
    Format::Text.table(&mut table, &headings, &rows).map_err(|_| fmt::Error)?;
    out.write_str(&String::from_utf8_lossy(&table))
}
