//! `dimacs check`, `dimacs stress` and `--proof`.

use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::program::{Run, dimacs};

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
fn a_proof_replaces_only_an_earlier_proof() {
    let (_file, path) = file(SPARSE);
    assert!(dimacs(&[&path, "--proof", &path], "").err.contains("this is an input"));
    for other in [SPARSE, "1 2 0\n-1 0\n", "1 2\n0\n", "1 0 2 0\n", "a note\n", "data\0\0\0"] {
        let (_file, path) = file(other);
        let run = dimacs(&["-", "--proof", &path], SPARSE);
        assert!(run.status == 1 && run.err.contains("not an earlier proof"), "{other}");
        assert_eq!(std::fs::read_to_string(path).unwrap(), other);
    }
    let (_file, proof) = file("");
    for formula in ["p cnf 1 1\n0\n", "p cnf 1 2\n1 0\n-1 0\n", &pigeonhole(4, 1), "1 0\n"] {
        for flags in [&[][..], &["--binary"], &["--lrat"], &["--lrat", "--binary"]] {
            let run = dimacs(&[&["-", "--proof", &proof], flags].concat(), formula);
            assert_ne!(run.status, 1, "{formula} {flags:?}: {}", run.err);
        }
    }
}

/// Search alone does not finish it.
fn endless_search(proof: &str, seconds: &str) -> Run {
    let plain = ["-", "--without", "matching,symmetry"];
    dimacs(&[&plain[..], &["--proof", proof, "--time-limit", seconds]].concat(), &pigeonhole(20, 1))
}

#[test]
fn a_stopped_search_keeps_the_earlier_proof_and_a_model_empties_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let proof = path.to_str().unwrap();
    std::fs::write(proof, "7 0\n0\n").unwrap();
    assert_eq!(endless_search(proof, "0.3").status, 0);
    assert_eq!(std::fs::read_to_string(proof).unwrap(), "7 0\n0\n");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(dimacs(&["-", "--proof", proof], "p cnf 2 2\n1 0\n-1 2 0\n").status, 10);
    assert_eq!(std::fs::read_to_string(proof).unwrap(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_search() {
    for flag in ["--binary", "--lrat"] {
        let run = dimacs(&["-", "--proof", "/dev/full", flag], SPARSE);
        assert!(run.status == 1 && run.err.contains("cannot write the proof"), "{}", run.err);
    }
    let started = std::time::Instant::now();
    assert!(endless_search("/dev/full", "60").err.contains("cannot write the proof"));
    assert!(started.elapsed().as_secs() < 30);
}

/// `lrat-check` needs both.
#[test]
fn lrat_reuses_no_variable_and_no_hint_repeats_a_literal() {
    let (_file, proof) = file("");
    let formula = format!("1 {}", pigeonhole(8, 1));
    assert_eq!(dimacs(&["-", "--proof", &proof, "--lrat"], &formula).status, 20);
    assert_eq!(dimacs(&["check", "-", "--proof", &proof], &formula).status, 0);
    let text = std::fs::read_to_string(&proof).unwrap();
    let (mut seen, mut without_hints, mut uses_of_first) = (HashSet::new(), 0, 0);
    for line in text.lines().filter(|line| !line.contains('d')) {
        let numbers: Vec<i64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let lists: Vec<&[i64]> = numbers[1..].split(|&number| number == 0).collect();
        let (lits, hints) = (lists[0], lists[1]);
        if hints.is_empty() {
            assert!(!seen.contains(&-lits[0]), "{line}");
            without_hints += 1;
        }
        uses_of_first += usize::from(hints.contains(&1));
        seen.extend(lits.iter().copied());
    }
    assert!(without_hints > 100 && uses_of_first == 1, "{without_hints} {uses_of_first}");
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

/// Its "exactly one" constraints look like gates, and merging those would hide them from counting.
#[test]
fn a_board_without_two_corners_is_refuted_by_counting() {
    const SIDE: usize = 12;
    let is_square = |square: usize| square != 0 && square != SIDE * SIDE - 1;
    let across = (0..SIDE * SIDE).filter(|square| square % SIDE > 0).map(|at| [at - 1, at]);
    let down = (SIDE..SIDE * SIDE).map(|at| [at - SIDE, at]);
    let dominoes: Vec<_> =
        across.chain(down).filter(|ends| ends.map(is_square) == [true; 2]).collect();
    let mut clauses = Vec::new();
    for square in (0..SIDE * SIDE).filter(|&square| is_square(square)) {
        let covers: Vec<_> =
            (1..=dominoes.len()).filter(|n| dominoes[n - 1].contains(&square)).collect();
        clauses.push(covers.iter().map(|domino| format!("{domino} ")).collect());
        for (at, one) in covers.iter().enumerate() {
            clauses.extend(covers[..at].iter().map(|other| format!("-{one} -{other} ")));
        }
    }
    let text = format!("p cnf {} {}\n{}0\n", dominoes.len(), clauses.len(), clauses.join("0\n"));
    let run = dimacs(&["-", "--stats", "--json"], &text);
    assert_eq!(run.json()["statistics"]["counted"], 1, "{}", run.out);
}

/// Each seat is stated twice, as two equal gates, so that one thread merges them before symmetries
/// are sought.
#[test]
fn threads_write_a_proof_that_checks_after_gates_are_merged() {
    const HOLES: usize = 5;
    let seats = HOLES * (HOLES + 1);
    let mut text = pigeonhole(HOLES, 1);
    for seat in 1..=seats {
        let [a, b, twin, reader] = [1, 2, 3, 4].map(|block| block * seats + seat);
        for gate in [seat, twin] {
            text += &format!("-{gate} {a} 0\n-{gate} {b} 0\n{gate} -{a} -{b} 0\n");
        }
        text += &format!("-{reader} {twin} 0\n-{reader} {a} 0\n{reader} -{twin} -{a} 0\n");
    }
    let (_file, proof) = file("");
    let flags =
        ["-", "--proof", &proof, "--threads", "2", "--without", "matching", "--stats", "--json"];
    for _ in 0..5 {
        let run = dimacs(&flags, &text);
        assert!(run.json()["statistics"]["merged"].as_u64().unwrap() > 0, "{}", run.out);
        let run = dimacs(&["check", "-", "--proof", &proof], &text);
        assert_eq!(run.status, 0, "{}{}", run.out, run.err);
    }
}
