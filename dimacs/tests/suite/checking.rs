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

/// Each pigeon's holes are numbered from `1 + holes * pigeon`, times `spread`.
fn pigeonhole(holes: usize, spread: usize) -> String {
    let seat = |pigeon: usize, hole: usize| (1 + holes * pigeon + hole) * spread;
    let mut text = String::new();
    for pigeon in 0..=holes {
        text.extend((0..holes).map(|hole| format!("{} ", seat(pigeon, hole))));
        text += "0\n";
        for (other, hole) in (0..pigeon).flat_map(|it| (0..holes).map(move |hole| (it, hole))) {
            text += &format!("-{} -{} 0\n", seat(pigeon, hole), seat(other, hole));
        }
    }
    text
}

/// Search alone would not finish these.
#[test]
fn counting_and_symmetry_write_proofs_that_check() {
    let (_file, proof) = file("");
    for (flags, counter) in [
        (&[][..], "counted"),
        (&["--lrat"], "counted"),
        (&["--threads", "2"], "counted"),
        (&["--without", "matching"], "symmetries"),
        (&["--without", "matching", "--threads", "2", "--lrat"], "symmetries"),
    ] {
        // The wide spread leaves no room for new variables above the file's.
        for formula in [pigeonhole(15, 1), pigeonhole(15, (1 << 28) / 240)] {
            let solve = ["-", "--proof", &proof, "--stats", "--json", "--time-limit", "60"];
            let run = dimacs(&[&solve, flags].concat(), &formula);
            assert_eq!(run.status, 20, "{flags:?}: {}", run.err);
            assert!(run.json()["statistics"][counter].as_u64().unwrap() > 0, "{flags:?}");
            let run = dimacs(&["check", "-", "--proof", &proof, "--json"], &formula);
            assert!(run.json()["rat"].as_u64().is_some_and(|steps| steps > 0), "{}", run.out);
        }
    }
}

#[test]
fn a_symmetry_never_hides_a_model_from_a_question() {
    let one_of_three = "p cnf 3 4\n1 2 3 0\n-1 -2 0\n-1 -3 0\n-2 -3 0\n";
    for assumed in ["1", "2", "3"] {
        assert_eq!(dimacs(&["-", "--assume", assumed], one_of_three).status, 10);
    }
    assert_eq!(dimacs(&["count", "-", "--json"], one_of_three).json()["count"], "3");
}

#[test]
fn a_setting_is_named_and_is_a_number() {
    assert_eq!(dimacs(&["-", "--set", "sweep-effort=0.5"], SPARSE).status, 20);
    for wrong in ["sweep-effort", "sweep-effort=-1", "sweep-effort=NaN", "effort=1"] {
        assert_eq!(dimacs(&["-", "--set", wrong], SPARSE).status, 1, "{wrong}");
    }
}
