//! Saved games against counts made by another program.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use casefile_tests::{file_name, files_in, read_table};

use crate::{Checked, Tally, run_program};

pub fn games(folder: &Path, tally: &mut Tally) -> Result<()> {
    for game in files_in(folder, ".json")? {
        let counts = game.with_extension("counts");
        tally.check(&file_name(&game), || {
            if counts.exists() { check_counts(&game, &counts) } else { check_conflict(&game) }
        });
    }
    Ok(())
}

fn check_counts(game: &Path, counts: &Path) -> Result<()> {
    let (table, notepad) = (
        read_table(counts)?,
        run_program("clue", &[&"notepad", &game, &"--json"])?.json_with_status(0)?,
    );
    let total = &table[0][1];
    ensure!(
        notepad["deals"] == **total && notepad["exact"] == true,
        "{} deals, not {total}",
        notepad["deals"]
    );
    for row in &table[2..] {
        for (place, count) in table[1].iter().zip(row).skip(1) {
            let cell = &notepad["cards"][&row[0]][place];
            let state = if count == total {
                "yes"
            } else if count == "0" {
                "no"
            } else {
                "open"
            };
            let miss = cell["p"].as_f64().context("no odds")?
                - count.parse::<f64>()? / total.parse::<f64>()?;
            ensure!(
                cell["state"] == state && cell["deals"] == **count && miss.abs() < 1e-12,
                "{} with {place}: {cell}",
                row[0]
            );
            if state == "yes" {
                let why = run_program("clue", &[&"why", &game, &row[0], place, &"--json"])?
                    .json_with_status(0)?;
                ensure!(
                    why["state"] == state && why["text"] != "",
                    "no reason for {} with {place}",
                    row[0]
                );
            }
        }
    }
    run_program("clue", &[&"advise", &game])?.with_status(0).map(drop)
}

fn check_conflict(game: &Path) -> Result<()> {
    let answer = run_program("clue", &[&"notepad", &game, &"--json"])?.json_with_status(1)?;
    ensure!(
        answer["conflict"].as_array().is_some_and(|entries| !entries.is_empty()),
        "no conflict in {answer}"
    );
    Ok(())
}
