//! The checkers, against a naive checker and brute force.

use casefile_dimacs::check::{self, CheckError, Place, Verified};
use casefile_dimacs::proof::{Encoding, Format, is_proof};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use sat_core::{Cnf, Interrupt, Lit};

type Clauses = Vec<Vec<i32>>;

const VARS: i32 = 6;

fn cnf(clauses: &[Vec<i32>]) -> Cnf {
    let lits = |clause: &Vec<i32>| clause.iter().map(|&n| Lit::from_dimacs(n).unwrap()).collect();
    clauses.iter().map(lits).collect::<Vec<Vec<Lit>>>().into_iter().collect()
}

fn verify(clauses: &[Vec<i32>], proof: impl AsRef<[u8]>) -> Result<Verified, CheckError> {
    check::refutation(&cnf(clauses), proof.as_ref(), None, &Interrupt::new())
}

fn place(result: Result<impl std::fmt::Debug, CheckError>) -> Place {
    match result {
        Err(CheckError::Rejected { place, .. }) => place,
        other => panic!("not rejected: {other:?}"),
    }
}

fn has_model(clauses: &[Vec<i32>]) -> bool {
    let holds = |row: i32, lit: i32| (row >> (lit.abs() - 1) & 1 == 1) == (lit > 0);
    (0..1 << VARS).any(|row| clauses.iter().all(|c| c.iter().any(|&lit| holds(row, lit))))
}

/// The literals that propagation makes true once `lemma` is false, or `None` at a conflict.
fn propagate(clauses: &[Vec<i32>], lemma: &[i32]) -> Option<Vec<i32>> {
    let mut trues: Vec<i32> = lemma.iter().map(|lit| -lit).collect();
    if lemma.iter().any(|lit| trues.contains(lit)) {
        return None;
    }
    loop {
        let known = trues.len();
        for clause in clauses {
            let left: Vec<i32> = clause.iter().copied().filter(|l| !trues.contains(&-l)).collect();
            let first = *left.first()?;
            if left.iter().all(|&lit| lit == first) && !trues.contains(&first) {
                trues.push(first);
            }
        }
        if trues.len() == known {
            return Some(trues);
        }
    }
}

fn follows(clauses: &[Vec<i32>], lemma: &[i32]) -> bool {
    let resolves = |other: &Vec<i32>| {
        let rest = other.iter().filter(|&&lit| lit != -lemma[0]);
        propagate(clauses, &lemma.iter().chain(rest).copied().collect::<Vec<_>>()).is_none()
    };
    propagate(clauses, lemma).is_none()
        || clauses.iter().filter(|other| other.contains(&-lemma[0])).all(resolves)
}

fn clause(random: &mut Random, length: usize, vars: i32) -> Vec<i32> {
    (0..length)
        .map(|_| random.random_range(1..=vars) * [1, -1][random.random_range(0..2)])
        .collect()
}

fn line(prefix: &str, clause: &[i32]) -> String {
    format!("{prefix}{}0\n", clause.iter().map(|lit| format!("{lit} ")).collect::<String>())
}

/// Random steps until propagation refutes the formula. Each is valid by the naive checker, unless
/// the proof is to be `careless`.
fn random_proof(random: &mut Random, formula: &Clauses, careless: bool) -> Option<String> {
    let (mut clauses, mut proof) = (formula.clone(), String::new());
    for _ in 0..200 {
        let Some(units) = propagate(&clauses, &[]) else { return Some(proof + "0\n") };
        let length = random.random_range(1..4);
        let lemma = clause(random, length, VARS + 2);
        if random.random_ratio(1, 10) && !clauses.is_empty() {
            let at = random.random_range(0..clauses.len());
            if careless || !clauses[at].iter().any(|lit| units.contains(lit)) {
                proof += &line("d ", &clauses.swap_remove(at));
            }
        } else if follows(&clauses, &lemma) || careless && random.random_ratio(1, 8) {
            proof += &line("", &lemma);
            clauses.push(lemma);
        }
    }
    None
}

fn random_formula(random: &mut Random) -> Clauses {
    (0..random.random_range(20..50)).map(|_| clause(random, 3, VARS)).collect()
}

#[test]
fn valid_drat_is_accepted_and_nothing_refutes_a_formula_with_a_model() {
    let random = &mut Random::seed_from_u64(1);
    let (mut accepted, mut rat, mut rejected) = (0, 0, 0);
    for round in 0..6000 {
        let (formula, careless) = (random_formula(random), round % 2 == 0);
        let Some(proof) = random_proof(random, &formula, careless) else { continue };
        match verify(&formula, &proof) {
            Ok(verified) => {
                assert!(!has_model(&formula), "{formula:?}\n{proof}");
                (accepted, rat) = (accepted + 1, rat + verified.rat);
            }
            Err(error) => {
                assert!(careless, "{error}\n{formula:?}\n{proof}");
                rejected += 1;
            }
        }
    }
    assert!(accepted > 500 && rat > 100 && rejected > 500, "{accepted} {rat} {rejected}");
}

#[test]
fn lrat_is_accepted_until_the_formula_is_changed_to_have_a_model() {
    let (random, mut rejected) = (&mut Random::seed_from_u64(2), 0);
    for round in 0..2000 {
        let (formula, mut lrat) = (random_formula(random), Vec::new());
        let Some(drat) = random_proof(random, &formula, false) else { continue };
        let encoding = [Encoding::Text, Encoding::Binary][round % 2];
        let stop = Interrupt::new();
        check::drat_to_lrat(&cnf(&formula), drat.as_bytes(), &mut lrat, encoding, &stop).unwrap();
        let verified = verify(&formula, &lrat).unwrap();
        assert_eq!((verified.format, verified.encoding), (Format::Lrat, encoding));
        for at in 0..formula.len() {
            let mut changed = formula.clone();
            changed[at][0] *= -1;
            if has_model(&changed) {
                let mut damaged = lrat.clone();
                damaged[random.random_range(0..lrat.len())] ^= 1 << random.random_range(0..8);
                for proof in [drat.as_bytes(), &lrat, &damaged] {
                    assert!(verify(&changed, proof).is_err(), "{changed:?} {proof:?}");
                }
                rejected += 1;
            }
        }
    }
    assert!(rejected > 500, "{rejected}");
}

fn square() -> Clauses {
    vec![vec![1, 2], vec![1, -2], vec![-1, 2], vec![-1, -2]]
}

#[test]
fn every_resolvent_of_an_lrat_step_needs_hints() {
    let proof = |cases| format!("5 -3 1 0 0\n6 3 0 {cases} 0\n7 2 0 6 5 3 0\n8 0 6 5 7 4 0\n");
    assert_eq!(verify(&square(), proof("-5 1 2")).unwrap().rat, 2);
    for cases in ["", "-5", "-5 1", "-4 1 2", "-9 1 2", "-9223372036854775808"] {
        assert_eq!(place(verify(&square(), proof(cases))), Place::Line(2), "{cases}");
    }
}

#[test]
fn deleted_clauses_are_gone_unless_they_are_units() {
    assert_eq!(place(verify(&square(), "d 2 1 0\nd -1 -2 0\n0\n")), Place::Line(3));
    assert_eq!(place(verify(&square(), "d 2 1 0\n1 0\n0\n")), Place::Line(2));
    assert_eq!(place(verify(&square(), "4 d 1 0\n5 1 0 1 2 0\n6 0 5 3 4 0\n")), Place::Line(2));
    let mut guarded: Clauses = square().into_iter().map(|c| [c, vec![-3]].concat()).collect();
    guarded.push(vec![3]);
    assert_eq!(verify(&guarded, "d 3 0\n1 0\n0\n").unwrap().ignored_deletions, 1);
    let lrat = "5 1 0 1 2 0\n5 d 1 2 9 0\n6 0 5 3 4 0\n";
    assert_eq!(verify(&square(), lrat).unwrap().ignored_deletions, 1);
}

#[test]
fn huge_numbers_take_no_memory() {
    assert!(verify(&square(), "2147483647 1 0\n-2147483647 1 0\n1 0\n0\n").is_ok());
    assert!(
        verify(&square(), "9000000000000000000 1 0 1 2 0\n7 0 9000000000000000000 3 4 0\n").is_ok()
    );
    assert_eq!(place(verify(&square(), "-2147483648 0\n")), Place::Line(1));
}

#[test]
fn a_proof_that_is_cut_short_is_rejected() {
    assert_eq!(place(verify(&square(), "")), Place::End);
    assert_eq!(place(verify(&square(), "c start\n1")), Place::Line(2));
    assert_eq!(place(verify(&square(), b"a\x02\x04\0a\x02")), Place::Step(2));
    assert_eq!(verify(&square(), b"a\x02\0a\0").unwrap().encoding, Encoding::Binary);
}

#[test]
fn binary_lrat_may_start_by_deleting_nothing() {
    let verified = verify(&square(), b"d\0a\x0a\x04\0\x02\x06\0a\x0c\0\x0a\x04\x08\0").unwrap();
    assert_eq!((verified.format, verified.encoding), (Format::Lrat, Encoding::Binary));
    let utf16: Vec<u8> = "d 3 4 0\n1 0\n0\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(verify(&square(), &utf16).unwrap_err().to_string().contains("UTF-16"));
    let marked = [b"\xff\xfe", &utf16[..]].concat();
    assert_eq!(verify(&square(), marked).unwrap().encoding, Encoding::Text);
}

#[test]
fn a_proof_is_known_by_a_start_that_stops_inside_its_first_step() {
    assert!(is_proof(b"900 d 1 2 3 4", b" 901 0\n"));
    assert!(is_proof(b"d\x02\x04\x06", b"\x8a\x0e\0"));
    assert!(!is_proof(b"900 1 2 3 4", b" 901 0\n"));
}

#[test]
fn a_model_must_satisfy_every_clause_by_the_values_it_gives() {
    let formula = cnf(&[vec![1, 2], vec![-1, 3], vec![4, -4]]);
    let model = |output: &str| check::model(&formula, output.as_bytes());
    for output in ["c hi\ns SATISFIABLE\nv 1\nv 3 0\n", "SAT\r\n-1 2 -3 0\r\n", "12 ms\nv -1 2"] {
        assert!(model(output).is_ok(), "{output}");
    }
    assert!(model("-1\nv 1 3 0").is_ok(), "a bare number is no value where there are `v` lines");
    assert_eq!(place(model("v 1 2 0")), Place::Clause(2));
    assert_eq!(place(model("v -1 -2 3 0")), Place::Clause(1));
    assert_eq!(place(model("v 1 0\nv -1 0")), Place::Line(2));
    assert_eq!(place(model("s UNSATISFIABLE\nv 1 3 0")), Place::Line(1));
    assert_eq!(place(model("s UNKNOWN\n")), Place::End);
    for damaged in ["v 1 3 0\nv 9999999999 0", "v 1 3 0\nv four 0"] {
        assert_eq!(place(model(damaged)), Place::Line(2), "{damaged}");
    }
}
