//! Notations, arguments on one line, and the tables and forms of a course on circuits.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use sat_core::Formula;
use sat_core::formula::Syntax::{self, Boolean, Forallx, Programmer, Standard, Textbook};
use serde_json::json;

use crate::program::logic;

fn result(arguments: &[&str]) -> String {
    logic(&[arguments, &["--json"]].concat(), "").json()["result"].as_str().unwrap().to_owned()
}

#[test]
fn each_notation_is_read_by_its_own_conventions() {
    for (syntax, written, meant) in [
        (Standard, "p -> _|_", "p -> false"),
        (Standard, "a NAND b | c ↓ d & e", ""),
        (Standard, "a nand b | (c ↓ d)", "~(a & b) | ~(c | d)"),
        (Standard, "nand nand nor", "~(\"nand\" & \"nor\")"),
        (Standard, "if & then -> else | ite", "(\"if\" & \"then\") -> (\"else\" | \"ite\")"),
        (Standard, "if a & b then c", "a & b -> c"),
        (Standard, "if a then if b then c else d", "a -> (b & c | ~b & d)"),
        (Standard, "If(a, b, c) & ite(c, a, b)", "(a & b | ~a & c) & (c & a | ~c & b)"),
        (Standard, "And(a, Not(b), Or(c, Implies(a, b)))", "a & ~b & (c | (a -> b))"),
        (Standard, "a nand b nand c", ""),
        (Standard, "a & or(b)", ""),
        (Standard, "a |- b", ""),
        (Textbook, "PvQ^~R1 > (T V F)", "P | Q & ~R1 -> true | false"),
        (Textbook, "pvq or V", "p | q | V"),
        (Textbook, "rain", ""),
        (Forallx, "T v F -> _|_", "T | F -> false"),
        (Boolean, "A'B + (A + C)(B·D)' + 0", "~A & B | (A | C) & ~(B & D) | false"),
        (Boolean, "A + B ⊕ C", ""),
        (Boolean, "Ā", ""),
        (Programmer, "a == b && c | d ^ e", "(a <-> b) & (c | (d xor e))"),
        (Programmer, "!a ? b : c != d", "~a & b | ~~a & (c xor d)"),
    ] {
        assert_eq!(Formula::parse_in(written, syntax).ok(), meant.parse().ok(), "{written}");
    }
}

#[test]
fn what_is_printed_is_read_back_in_every_notation() {
    let formula: Formula = "~(p & q | r) -> (p xor s) <-> true".parse().unwrap();
    let printed = formula.display(Default::default()).textbook().to_string();
    for &syntax in Syntax::ALL {
        assert_eq!(Formula::parse_in(&printed, syntax).as_ref(), Ok(&formula), "{syntax}");
    }
}

#[test]
fn conditions_that_double_at_each_level_are_refused() {
    let nested = format!("{}p{}", "ite(".repeat(80), ", a, b)".repeat(80));
    assert!(nested.parse::<Formula>().unwrap_err().to_string().contains("million"));
}

#[test]
fn another_notation_is_named_and_never_assumed() {
    for (formula, flag) in [("P ^ Q", "textbook"), ("A + B", "boolean"), ("a == b", "programmer")] {
        assert!(
            logic(&["valid", formula], "").err.contains(&format!("--notation {flag}")),
            "{formula}"
        );
    }
    // Boolean algebra would make an atom of each letter.
    assert!(!logic(&["valid", "rain + snow"], "").err.contains("boolean"));
    assert_eq!(logic(&["valid", "eve & ivy -> even"], "").err, "");
    assert_eq!(
        logic(&["valid", "PvQ -> QvP", "--notation", "textbook", "--json"], "").json()["valid"],
        true
    );
}

#[test]
fn an_argument_fits_on_one_line() {
    for argument in [
        "A -> B, ~B |- ~A",
        "A->B;~B|=~A",
        "-A|-B, B ∴ -A",
        "atmost(1, A, B), B therefore ~A",
        "|- A | ~A",
        "_|_|-A",
        "# from week 1 |- 2\nA  # a premise\n∴ A",
    ] {
        assert_eq!(
            logic(&["entails", argument, "--json"], "").json()["entailed"],
            true,
            "{argument}"
        );
    }
    assert_eq!(logic(&["entails", "A|-B|-C"], "").status, 2);
}

#[test]
fn tables_and_models_take_their_options() {
    let table = logic(&["table", "p -> q", "--false-first", "--json"], "").json();
    assert_eq!(table["rows"][1], json!([false, true, true]));
    assert!(logic(&["table", "~(p & q)", "--under"], "").out.contains("T F : T  T F F"));
    let models = logic(&["models", "(p | q) & (r -> p)", "--over", "r,p", "--json"], "").json();
    assert_eq!(models["models"].as_array().unwrap().len(), 3);
    assert_eq!(
        logic(&["count", "(p | q) & (r -> p)", "--over", "r,p", "--json"], "").json()["count"],
        "3"
    );
}

#[test]
fn lists_of_rows_are_read_back_and_minimised_within_their_dont_cares() {
    let mut rng = Rng::seed_from_u64(1);
    for form in ["dnf", "cnf"].iter().cycle().take(16) {
        let kinds: Vec<u8> = (0..128).map(|_| rng.random_range(0..3)).collect();
        let rows = |kind| {
            (0..128)
                .filter(|&row| kinds[row] == kind)
                .map(|row| row.to_string())
                .collect::<Vec<_>>()
                .join(",")
        };
        let function = format!("f(g,f,e,d,c,b,a) = Σm({})", rows(1));
        let listed = logic(&[form, "--canonical", &function, "--json"], "").json();
        let expected: Vec<usize> =
            (0..128).filter(|&row| (kinds[row] == 1) == (*form == "dnf")).collect();
        assert_eq!(listed["rows"], json!(expected));

        let minimal: Formula =
            result(&[form, "--minimal", &format!("{function} + d({})", rows(2))]).parse().unwrap();
        for row in (0..128).filter(|&row| kinds[row] < 2) {
            assert_eq!(
                minimal.eval(|atom| row >> (atom.as_bytes()[0] - b'a') & 1 == 1),
                kinds[row] == 1
            );
        }
    }
    assert_eq!(result(&["dnf", "--minimal", "p & q", "--dont-care", "p & ~q"]), "p");
}

#[test]
fn a_small_result_is_found_however_large_the_products() {
    let join =
        |part: &dyn Fn(usize) -> String, sign| (0..20).map(part).collect::<Vec<_>>().join(sign);
    let (pairs, firsts) =
        (join(&|n| format!("(a{n} | b{n})"), " & "), join(&|n| format!("a{n}"), " & "));
    assert_eq!(
        result(&["dnf", &format!("{pairs} & ({firsts} & x | {firsts} & y)")]).matches('|').count(),
        1
    );
    // Only a solver sees that the second half is false.
    let hidden = format!(
        "z | ({pairs} & ~(a0 & q | a0 & ~q | b0)) | ({pairs} & w <-> {pairs} & ~w) & {pairs}"
    );
    assert_eq!(result(&["dnf", &hidden]), "z");
    let wide = format!("{} | a0 & a1", join(&|n| format!("a{n}"), " | "));
    assert_eq!(result(&["dnf", "--minimal", &wide]).matches('|').count(), 19);
}
