//! Answer-set programs and games with known counts.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, ensure};
use casefile_tests::read_table;
use serde_json::json;

use crate::{Checked, Tally, run_program};

pub fn answer_sets(folder: &Path, tally: &mut Tally) -> Result<()> {
    for row in read_table(&folder.join("expected.tsv"))?.iter().skip(1) {
        tally.check(&row.join(" "), || {
            let path = folder.join(&row[0]);
            let constants: Vec<String> =
                row[1].split(' ').map(|it| format!("--const={it}")).collect();
            let mut arguments: Vec<&dyn AsRef<OsStr>> = vec![&"asp", &path, &"-n", &"0"];
            arguments.extend(constants.iter().map(|it| it as &dyn AsRef<OsStr>));
            let run = run_program("logic", &arguments)?.with_status(if row[2] == "0" {
                20
            } else {
                30
            })?;
            let found = run.out.matches("Answer: ").count();
            ensure!(found.to_string() == row[2], "{found} answer sets");
            Ok(())
        });
    }
    tally.check("hanoi.lp without constants", || {
        let run = run_program("logic", &[&"asp", &folder.join("hanoi.lp")])?;
        ensure!(run.err.contains("-c n=") && run.err.contains("-c t="), "{}", run.err);
        Ok(())
    });
    Ok(())
}

pub fn games(folder: &Path, tally: &mut Tally) -> Result<()> {
    let run = |command: &str, name: &str, flag: &str| {
        run_program("logic", &[&"gdl", &command, &folder.join(name), &"--json", &flag])
    };
    let counts = [
        ("two-fluents.gdl", json!({ "states": "4", "terminal": "1", "plays": "unbounded" })),
        ("coins.gdl", json!({ "states": "104", "terminal": "62", "plays": "86" })),
    ];
    for (name, expected) in counts {
        tally.check(name, || {
            let found = run("count", name, "--seed=1")?.json_with_status(0)?;
            ensure!(found == expected, "{found}");
            Ok(())
        });
    }
    for method in ["--method=states", "--method=sat"] {
        tally.check(method, || {
            let found = run("win", "two-fluents.gdl", method)?.json_with_status(0)?;
            ensure!(found["wins"] == json!([["a", "b", "a"]]), "{found}");
            let found = run_program(
                "logic",
                &[&"gdl", &"win", &folder.join("coins.gdl"), &"--all", &method],
            )?;
            ensure!(found.out.starts_with("16 wins in all"), "{}", found.out);
            Ok(())
        });
    }
    tally.check("coins-unbalanced.gdl", || {
        let found = run("count", "coins-unbalanced.gdl", "--seed=1")?.with_status(2)?;
        ensure!(
            found.err.contains("bracket") && found.err.contains("does(you(jump"),
            "{}",
            found.err
        );
        Ok(())
    });
    Ok(())
}
