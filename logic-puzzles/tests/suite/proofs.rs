//! Written proofs, and the commands that show their working.

use logic_puzzles::proofs;
use sat_core::Formula;

use crate::program::logic;

fn formula(text: &str) -> Formula {
    text.parse().unwrap()
}

fn check(proof: &str) -> Result<(), logic_puzzles::Diagnostic> {
    proofs::check(&["p -> q", "p", "p xor r", "p <-> r | s"].map(formula), &formula("q"), proof)
}

#[test]
fn proofs_are_read_as_students_write_them() {
    for proof in [
        "1. ~p | q premise\n2. p  Given\n3. ~q  negated goal\n4. q from 1, 2\n5. {} res 3 4",
        "(1) {¬p, q}\r\n(2) {p}\r\n\r\n(3) {¬q} [¬goal]\r\n(4) {q} (1,2)\r\n(5) □ [3, 4]\r\nQED",
        "p -> q\np\nnot q\nq\nempty",
        "C1: [~p, q]\nC2: p\nC3: ~q\nC4: ~p, by resolution of C1 and C3 on q\nC5: [] Res(C2, C4)",
        "1 \\neg p \\lor q\n2 p - premise 2\n3 -q\n4 q 1,2\n5 ⊥ (resolution) # done",
        "10) q or not p\n20) p.\n30) ~q\n40) q\t10 20\n50) FALSE",
    ] {
        assert_eq!(check(proof), Ok(()), "{proof}");
    }
}

#[test]
fn the_first_bad_step_is_named() {
    for (proof, line, why) in [
        ("p | r\n~p | ~r\n{} from 1, 2", 3, "on p and r at once"),
        ("p | r\n~p | ~r\n{}", 3, "neither a clause"),
        ("p\nq premise", 2, "it is the goal"),
        ("p\n~r premise", 2, "any one premise"),
        ("P premise", 1, "no atom P"),
        ("p\nq from 1, 3\n~p | q", 2, "does not come before"),
        ("p\nq from 1, 2", 2, "itself"),
        ("p\n~q\n{} from 1, 2", 3, "do not resolve"),
        ("p\n~p | q\n{} from 1, 2", 3, "gives q, not the empty clause"),
        ("p\n~p | q\nq from 1, 2 on q", 3, "on p, not on q"),
        ("p\n~p | q\n~q\n{} from 1, 2, 3", 4, "two parents"),
        ("p\n~p | q\nq", 3, "does not reach"),
        ("p & q", 1, "not a clause"),
        ("1. p\n1. ~q", 2, "same number"),
        ("p\n\np | | q premise", 3, "expected"),
        ("", 1, "no steps"),
    ] {
        let fault = check(proof).unwrap_err();
        assert!(fault.line == Some(line) && fault.message().contains(why), "{proof}: {fault}");
    }
}

#[test]
fn a_valid_goal_must_still_be_proved() {
    let goal = formula("(p -> q) <-> (~q -> ~p)");
    assert!(proofs::check(&[], &goal, "{} negated goal").is_err());
    assert_eq!(proofs::check(&[], &goal, "p\n~q\n~p | q\nq\n{}"), Ok(()));
}

#[test]
fn what_is_written_is_accepted() {
    let wide = Formula::any((0..20).map(|n| formula(&format!("t{n} & b{n}"))));
    let any_first = Formula::any((0..20).map(|n| formula(&format!("t{n}"))));
    let odd = ["empty", "empty -> premise", "premise -> \"a, # from 1\" & C1", "C1 -> on"];
    for (premises, goal) in [
        (vec![wide], any_first),
        (odd.map(formula).to_vec(), formula("on & \"a, # from 1\"")),
        (vec![formula("false")], formula("p")),
        (vec![formula("p & ~p")], formula("q")),
        (vec![], formula("true")),
    ] {
        let proof = proofs::write(&premises, &goal).unwrap().unwrap();
        assert_eq!(proofs::check(&premises, &goal, &proof), Ok(()), "{proof}");
    }
    assert_eq!(proofs::write(&[formula("p | q")], &formula("p")), Ok(None));
}

#[test]
fn prove_cites_lines_and_check_proof_takes_its_output() {
    let folder = tempfile::tempdir().unwrap();
    let kb = folder.path().join("kb");
    std::fs::write(&kb, "# rules\np -> q\nspare\np\n").unwrap();
    let kb = kb.to_str().unwrap();
    let steps = &logic(&["prove", kb, "q", "--json"], "").json()["steps"];
    assert_eq!((&steps[0]["line"], &steps[1]["line"]), (&2.into(), &4.into()));
    let proof = logic(&["prove", kb, "q"], "").out;
    assert_eq!(logic(&["check-proof", kb, "q", "-", "--json"], &proof).json()["correct"], true);
    assert_eq!(logic(&["check-proof", kb, "r", "-", "--json"], &proof).json()["line"], 3);
    assert_eq!(logic(&["check-proof", kb, "q", "-"], "p |").status, 2);
    assert_eq!(logic(&["prove", kb, "r", "--json"], "").json()["countermodel"]["r"], false);
}

#[test]
fn chaining_shows_loops_and_refuses_other_clauses() {
    let run = logic(&["chain", "-", "p", "--backward"], "q -> p\np -> q\n");
    assert!(run.out.contains("a loop") && run.out.contains("No: p"), "{}", run.out);
    let run = logic(&["chain", "-", "p"], "q\n\nq -> p | r\n");
    assert!(run.status == 2 && run.err.contains("line 3") && run.err.contains("Horn"));
}

#[test]
fn a_trace_that_is_cut_short_still_answers() {
    let cnf = "p cnf 2 4\n1 2 0 1 -2 0 -1 2 0 -1 -2 0\n";
    for algorithm in ["dpll", "cdcl"] {
        let trace =
            logic(&["trace", algorithm, "--dimacs", "-", "--steps=2", "--json"], cnf).json();
        assert_eq!(trace["satisfiable"], false);
        assert_eq!(trace["steps"].as_array().unwrap().len(), 2);
    }
    assert_eq!(logic(&["trace", "walksat", "--dimacs", "-"], cnf).status, 3);
    assert_eq!(logic(&["trace", "novelty", "p & ~q", "--json"], "").json()["model"]["p"], true);
}
