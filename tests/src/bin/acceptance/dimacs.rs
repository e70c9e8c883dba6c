//! CNF files: the forms that people write, and public instances.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use casefile_tests::{check_model, read_cnf, read_table};

use crate::{Checked, Tally, run_program};

pub fn forms(folder: &Path, tally: &mut Tally) -> Result<()> {
    for row in &read_table(&folder.join("expected.tsv"))?[1..] {
        let (path, expected) = (folder.join(&row[0]), &row[1]);
        tally.check(&row[0], || {
            let status = if expected.starts_with("error") {
                1
            } else if expected.starts_with("UNSAT") {
                20
            } else {
                10
            };
            let run = run_program("dimacs", &[&path])?.with_status(status)?;
            let warns = expected.contains("warning");
            ensure!(run.err.starts_with("warning") == warns, "{}", run.err);
            run_program("dimacs", &[&path, &"--strict"])?.with_status(if warns {
                1
            } else {
                status
            })?;
            let named =
                expected.strip_prefix("error naming ").and_then(|rest| rest.split(':').next());
            let phrase = named
                .map(|named| named.replace("the format", "wcnf"))
                .or(expected.contains("cut short").then(|| "cut short".to_owned()));
            ensure!(phrase.is_none_or(|phrase| run.err.contains(&phrase)), "{}", run.err);
            if expected.contains("cut short") {
                let answer = run_program("dimacs", &[&path, &"--relaxed", &"--json"])?;
                ensure!(answer.json_with_status(10)?["relaxed"] == true, "the JSON is silent");
            }
            ensure!(!expected.contains("all 7") || run.out.ends_with("7 0\n"), "{}", run.out);
            if let Some((_, count)) = expected.split_once("count ") {
                let out = run_program("dimacs", &[&"count", &path])?.with_status(10)?.out;
                ensure!(out.ends_with(&format!("c s exact arb int {count}\n")), "{out}");
            }
            if status == 10 { check_model(&read_cnf(&path)?, &run.out) } else { Ok(()) }
        });
    }
    Ok(())
}

/// Commands on the inputs that a release got wrong, each with its exit status and a phrase of its output.
const FAULTS: [(&str, i32, &str); 15] = [
    ("cut.cnf", 1, "cut short"),
    ("check cut.cnf --model model.out", 1, "cut short"),
    ("cut-in-clause.cnf", 1, "cut short"),
    ("optimize cut.wcnf", 1, "cut short"),
    ("optimize cut.opb", 1, "cut short"),
    ("count cut-weight.cnf", 1, "cut short"),
    ("count cut-show.cnf", 1, "cut short"),
    ("optimize from-zero.wcnf", 1, "number the variables from 1"),
    ("cubes.icnf", 10, "s UNSATISFIABLE"),
    ("count mc2020-one-literal.wcnf", 10, "float 1.5\n"),
    ("count mc2020-weights-last.wcnf", 10, "float 1.25\n"),
    ("count optshow-weight.cnf --strict", 10, "float 0.75\n"),
    ("count sample.cnf --assume 99", 1, "variable 99"),
    ("optimize sparse.wcnf --json", 1, "--json lists at most"),
    ("check square.cnf --proof square-empty-deletion.blrat", 0, "s VERIFIED"),
];

pub fn faults(folder: &Path, tally: &mut Tally) -> Result<()> {
    for (command, status, phrase) in FAULTS {
        tally.check(command, || {
            let in_folder =
                |word: &str| if word.contains('.') { folder.join(word) } else { word.into() };
            let words: Vec<PathBuf> = command.split(' ').map(in_folder).collect();
            let arguments: Vec<&dyn AsRef<OsStr>> = words.iter().map(|word| word as _).collect();
            let run = run_program("dimacs", &arguments)?.with_status(status)?;
            let output = run.out + &run.err;
            ensure!(output.contains(phrase), "{output}");
            Ok(())
        });
    }
    Ok(())
}

pub fn instances(folder: &Path, tally: &mut Tally) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let proof = scratch.path().join("proof");
    for (index, row) in read_table(&folder.join("manifest.tsv"))?[1..].iter().enumerate() {
        let path = folder.join(&row[0]);
        tally.check(&row[0], || {
            let run = run_program("dimacs", &[&path, &"--time-limit", &"120"])?;
            if row[2] == "SAT" {
                check_model(&read_cnf(&path)?, &run.with_status(10)?.out)
            } else {
                run.with_status(20)?;
                check_proof(&path, &proof, &[])?;
                if index % 4 == 0 { check_proof(&path, &proof, &["--lrat"]) } else { Ok(()) }
            }
        });
    }
    Ok(())
}

fn check_proof(formula: &Path, proof: &Path, flags: &[&str]) -> Result<()> {
    let mut arguments: Vec<&dyn AsRef<OsStr>> =
        vec![&"solve", &formula, &"--proof", &proof, &"--time-limit", &"120"];
    arguments.extend(flags.iter().map(|flag| flag as &dyn AsRef<OsStr>));
    run_program("dimacs", &arguments)?.with_status(20)?;
    arguments[0] = &"check";
    let run = run_program("dimacs", &arguments)?;
    ensure!(run.status == 0 && run.out.ends_with("s VERIFIED\n"), "{}{}", run.out, run.err);
    Ok(())
}
