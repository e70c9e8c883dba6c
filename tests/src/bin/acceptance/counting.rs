//! Public counts and optima. A file with no known answer, or that takes long, is left to the benchmarks.

use std::path::Path;

use anyhow::{Result, ensure};
use casefile_tests::{agree, read_table};

use crate::{Checked, Tally, run_program};

/// The OPB files that finish within seconds, with what an independent solver or their design says.
const PSEUDO_BOOLEAN: [(&str, i32, &str); 5] = [
    ("256ebits_any", 20, ""),
    ("g3-g5", 20, ""),
    ("lo_8x8_009", 30, "o 27\ns"),
    ("normalized-j3025_1-sat", 10, ""),
    ("pigeonhole_100_99", 20, ""),
];

/// Their generator declares more clauses than it writes, which cannot be told from a cut.
const SHORT_OF_THEIR_HEADERS: [&str; 3] = ["50-16-7-q", "75-10-2-q", "90-20-5-q"];

/// Runs `command` on each file of the manifest that has an answer.
fn each_known(folder: &Path, tally: &mut Tally, command: &str, field: &str) -> Result<()> {
    for row in
        read_table(&folder.join("manifest.tsv"))?[1..].iter().filter(|row| !row[2].is_empty())
    {
        tally.check(&row[0], || {
            let run = run_program(
                "dimacs",
                &[&command, &folder.join(&row[0]), &"--json", &"--time-limit", &"120"],
            )?;
            let answer: serde_json::Value = serde_json::from_str(&run.out)?;
            let found = answer[field].as_str().or(answer["weight"].as_str()).unwrap_or_default();
            ensure!(agree(found, &row[2]) && answer["reason"].is_null(), "{found} {}", run.err);
            Ok(())
        });
    }
    Ok(())
}

pub fn counts(folder: &Path, tally: &mut Tally) -> Result<()> {
    for name in SHORT_OF_THEIR_HEADERS {
        tally.check(name, || {
            let path = folder.join(format!("{name}.cnf.gz"));
            let refused = run_program("dimacs", &[&"count", &path])?.with_status(1)?;
            ensure!(refused.err.contains("--relaxed"), "{}", refused.err);
            let run = run_program("dimacs", &[&"stats", &path, &"--relaxed", &"--json"])?;
            ensure!(run.json_with_status(0)?["relaxed"] == true, "the JSON is silent");
            Ok(())
        });
    }
    each_known(folder, tally, "count", "count")
}

pub fn optima(folder: &Path, tally: &mut Tally) -> Result<()> {
    each_known(folder, tally, "optimize", "cost")
}

pub fn pseudo_boolean(folder: &Path, tally: &mut Tally) -> Result<()> {
    for (name, status, expected) in PSEUDO_BOOLEAN {
        tally.check(name, || {
            let path = folder.join(format!("{name}.opb.xz"));
            let run = run_program("dimacs", &[&"optimize", &path, &"--time-limit", &"120"])?
                .with_status(status)?;
            ensure!(run.out.contains(expected), "{}", run.out);
            Ok(())
        });
    }
    Ok(())
}
