//! CNF files: the forms that people write, and public instances.

use std::ffi::OsStr;
use std::path::Path;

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
