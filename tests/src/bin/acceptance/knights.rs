//! Knights and knaves in English, each with one known solution.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use casefile_tests::{file_name, files_in};
use serde_json::{Map, Value, json};

use crate::{Checked, Tally, run_program};

pub fn puzzles(folder: &Path, tally: &mut Tally) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    for path in files_in(folder, ".jsonl")? {
        for (line, number) in std::fs::read_to_string(&path)?.lines().zip(1..) {
            tally.check(&format!("{}:{number}", file_name(&path)), || {
                let puzzle: Value = serde_json::from_str(line)?;
                std::fs::write(&file, puzzle["text"].as_str().context("no text")?)?;
                let mut expected = Map::new();
                for (key, role) in [("knights", "knight"), ("knaves", "knave")] {
                    for name in puzzle[key].as_array().context("no answer")? {
                        expected.insert(name.as_str().context("no name")?.to_owned(), json!(role));
                    }
                }
                let found = run_program("logic", &[&"knights", &file.path(), &"--json"])?
                    .json_with_status(0)?;
                ensure!(found["solutions"] == json!([expected]), "{}", found["solutions"]);
                Ok(())
            });
        }
    }
    Ok(())
}
