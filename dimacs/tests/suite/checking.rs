//! `dimacs check`, `dimacs stress` and `--proof`.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::program::dimacs;

/// Unsatisfiable, with variables that the program renumbers.
const SPARSE: &str = "p cnf 9000000 4\n7 9000000 0\n7 -9000000 0\n-7 9000000 0\n-7 -9000000 0\n";

fn file(text: &str) -> (tempfile::NamedTempFile, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let path = file.path().to_str().unwrap().to_owned();
    (file, path)
}

#[test]
fn each_form_of_proof_is_written_and_recognised() {
    let (_file, proof) = file("");
    for (flags, form) in [
        (&[][..], "text DRAT"),
        (&["--binary"], "binary DRAT"),
        (&["--lrat"], "text LRAT"),
        (&["--lrat", "--binary"], "binary LRAT"),
    ] {
        assert_eq!(dimacs(&[&["-", "--proof", &proof], flags].concat(), SPARSE).status, 20);
        let run = dimacs(&["check", "-", "--proof", &proof], SPARSE);
        assert!(run.status == 0 && run.out.contains(form), "{}", run.out);
        let run = dimacs(&["check", "-", "--proof", &proof], &SPARSE.replace("-7 -", "7 -"));
        assert!(run.status == 1 && run.out.ends_with("s NOT VERIFIED\n"), "{}", run.out);
    }
}

#[test]
fn a_proof_never_overwrites_the_formula() {
    let (_file, path) = file(SPARSE);
    assert_eq!(dimacs(&[&path, "--proof", &path], "").status, 1);
    assert_eq!(std::fs::read_to_string(path).unwrap(), SPARSE);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for flag in ["--binary", "--lrat"] {
        let run = dimacs(&["-", "--proof", "/dev/full", flag], SPARSE);
        assert!(run.status == 1 && run.err.contains("cannot write the proof"), "{}", run.err);
    }
}

#[test]
fn neither_a_time_limit_nor_a_closed_pipe_passes_for_verified() {
    let (_file, proof) = file("7 0\n0\n");
    let run = dimacs(&["check", "-", "--proof", &proof, "--time-limit", "0", "--json"], SPARSE);
    assert!(run.status == 1 && run.out.starts_with(r#"{"verified":false,"stopped""#));
    let mut child = Command::new(env!("CARGO_BIN_EXE_dimacs"))
        .args(["check", "-", "--proof", &proof])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"p cnf 7 1\n-7 0\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn the_solver_passes_a_stress_run_that_reaches_its_techniques() {
    let run = dimacs(&["stress", "--cases", "5000", "--seed", "1", "--json"], "");
    assert_eq!(run.status, 0, "{}", run.err);
    let report = run.json();
    assert_eq!(report["passed"], 5000);
    for (name, count) in ["checked", "work"].iter().flat_map(|key| report[key].as_object().unwrap())
    {
        assert!(count.as_u64().unwrap() > 0, "{name}");
    }
}
