//! Sokoban levels with known fewest pushes. Each solution is replayed here, on the text itself.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use casefile_tests::read_table;

use crate::{Checked, Tally, run_program};

const WAREHOUSE_PUSHES: usize = 17;

pub fn levels(folder: &Path, tally: &mut Tally) -> Result<()> {
    let warehouse = std::fs::read_to_string(folder.join("warehouse.xsb"))?;
    for name in ["warehouse.xsb", "warehouse.lp"] {
        tally.check(name, || check(&folder.join(name), "1", &warehouse, WAREHOUSE_PUSHES));
    }
    let path = folder.join("microban-1-20.xsb");
    let collection = std::fs::read_to_string(&path)?;
    let boards: Vec<&str> = collection.split(';').filter(|part| part.contains('#')).collect();
    for row in read_table(&folder.join("microban-1-20.tsv"))?.iter().skip(1) {
        tally.check(&format!("Microban {}", row[0]), || {
            let board = boards.get(row[0].parse::<usize>()? - 1).context("no such level")?;
            check(&path, &row[0], board, row[2].parse()?)
        });
    }
    Ok(())
}

fn check(path: &Path, level: &str, board: &str, pushes: usize) -> Result<()> {
    let found = run_program("logic", &[&"sokoban", &path, &"--level", &level, &"--json"])?
        .json_with_status(0)?;
    let lurd = found["moves"].as_str().context("no moves")?;
    ensure!(found["solvable"] == true && found["pushes"] == pushes, "{found}");
    ensure!(lurd.matches(char::is_uppercase).count() == pushes, "{lurd} has other pushes");
    replay(board, lurd)
}

fn replay(board: &str, lurd: &str) -> Result<()> {
    let width = board.lines().map(str::len).max().context("no board")?;
    let grid = board.lines().map(|line| format!("{line:width$}")).collect::<Vec<_>>().concat();
    let marks = |of: &str| grid.chars().map(|c| of.contains(c)).collect::<Vec<bool>>();
    let (walls, mut boxes) = (marks("#"), marks("$*"));
    let mut player = grid.find(['@', '+']).context("no player")?;
    for letter in lurd.chars() {
        let (next, beyond) = match letter.to_ascii_lowercase() {
            'l' => (player - 1, player.saturating_sub(2)),
            'r' => (player + 1, player + 2),
            'u' => (player - width, player.saturating_sub(2 * width)),
            'd' => (player + width, player + 2 * width),
            _ => bail!("{letter} is no move"),
        };
        ensure!(!walls[next] && boxes[next] == letter.is_uppercase(), "{lurd} has a wrong move");
        if boxes[next] {
            ensure!(!walls[beyond] && !boxes[beyond], "{lurd} has a blocked push");
            boxes.swap(next, beyond);
        }
        player = next;
    }
    ensure!(boxes == marks(".*+"), "{lurd} leaves a box out");
    Ok(())
}
