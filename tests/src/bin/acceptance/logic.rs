//! Pelletier's problems, and word problems with known models.

use std::path::Path;

use anyhow::{Result, ensure};
use casefile_tests::read_table;
use serde_json::{Value, json};

use crate::{Checked, Tally, run_program};

pub fn questions(folder: &Path, tally: &mut Tally) -> Result<()> {
    for row in read_table(&folder.join("pelletier.tsv"))? {
        tally.check(&format!("Pelletier {}", row[0]), || {
            let answer =
                run_program("logic", &[&"valid", &row[1], &"--json"])?.json_with_status(0)?;
            ensure!(answer == json!({"valid": true, "countermodel": null}), "{answer}");
            Ok(())
        });
    }
    for row in &read_table(&folder.join("expected.tsv"))?[1..] {
        let path = folder.join(&row[0]);
        tally.check(&row[0], || {
            let count = run_program("logic", &[&"count", &"--kb", &path, &"--json"])?
                .json_with_status(0)?;
            ensure!(count["count"] == row[1], "{count}");
            let mut expected = json!({});
            for (names, value) in row[2..].iter().zip([json!(true), json!(false), Value::Null]) {
                for name in names.split_whitespace() {
                    expected[name] = value.clone();
                    for (goal, follows) in
                        [(name.to_owned(), value == true), (format!("~{name}"), value == false)]
                    {
                        let run = run_program("logic", &[&"entails", &path, &goal, &"--json"])?;
                        ensure!(
                            run.json_with_status(0)?["entailed"] == follows,
                            "wrong about {goal}"
                        );
                    }
                }
            }
            let settled =
                run_program("logic", &[&"settle", &path, &"--json"])?.json_with_status(0)?;
            ensure!(settled["atoms"] == expected, "{settled}");
            Ok(())
        });
    }
    Ok(())
}
