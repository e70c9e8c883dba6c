//! Parsing, printing and normal forms.

use proptest::prelude::*;
use sat_core::formula::{Connective, Kind, Notation};
use sat_core::reason::Models;
use sat_core::{Cdcl, ClauseSink, Formula, Model, Solver, Var};

use crate::support::{ATOMS, atom_in_row, formula, seeded, table};

fn parse(text: &str) -> Formula {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn printing_parses_back(f in formula()) {
        for notation in [Notation::Ascii, Notation::Unicode] {
            let printer = f.display(notation);
            for printer in [printer, printer.textbook(), printer.fully_bracketed()] {
                prop_assert_eq!(&parse(&printer.to_string()), &f);
            }
        }
        let latex = f.display(Notation::Latex).to_string().replace("and\\ then", "and then");
        prop_assert_eq!(parse(&latex), f);
    }

    #[test]
    fn any_name_parses_back(name in any::<String>()) {
        let atom = Formula::atom(&name);
        prop_assert_eq!(parse(&atom.to_string()), atom);
    }

    #[test]
    fn errors_point_inside_the_text(text in "[pq ()~&|<>,^\\\\\"{}é1-]{0,12}") {
        if let Err(error) = text.parse::<Formula>() {
            prop_assert!(text.get(error.span()).is_some());
        }
    }

    #[test]
    fn nnf_is_equivalent_and_normal(f in formula()) {
        let nnf = f.nnf().unwrap();
        prop_assert_eq!(table(&nnf), table(&f));
        for part in nnf.subformulas() {
            let is_normal = match part.kind() {
                Kind::Atom(_) | Kind::Binary(Connective::And | Connective::Or, _) => true,
                Kind::Not(operand) => operand.as_atom().is_some(),
                Kind::Constant(_) => nnf.size() == 1,
                _ => false,
            };
            prop_assert!(is_normal, "{}", nnf);
        }
    }

    #[test]
    fn cnf_is_equivalent(f in formula()) {
        let (cnf, atoms) = f.cnf(100_000).unwrap();
        for (row, expected) in table(&f).into_iter().enumerate() {
            let model: Model = atoms.iter().map(|(name, _)| atom_in_row(name, row)).collect();
            prop_assert_eq!(cnf.first_falsified(&model).is_none(), expected);
        }
    }

    #[test]
    fn tseitin_keeps_the_models_and_their_count(f in formula()) {
        let (cnf, atoms) = f.tseitin();
        let mut solver = Cdcl::new();
        solver.add_cnf(&cnf);
        let vars: Vec<Var> = Var::first(cnf.var_count()).collect();
        let mut count = 0;
        for lits in Models::new(&mut solver, &[], &vars) {
            let lits = lits.unwrap();
            prop_assert!(f.eval(|name| lits[atoms.var(name).unwrap().index()].is_positive()));
            count += 1 << (ATOMS.len() - atoms.len());
        }
        prop_assert_eq!(count, table(&f).into_iter().filter(|&value| value).count());
    }
}

#[test]
fn connectives_have_their_truth_tables() {
    let column = |text: &str| -> String {
        let rows = [(true, true), (true, false), (false, true), (false, false)];
        let value = |(p, q)| parse(text).eval(|atom| if atom == "p" { p } else { q });
        rows.map(|row| if value(row) { 'T' } else { 'F' }).iter().collect()
    };
    let expected = [
        ("~p", "FFTT"),
        ("p & q", "TFFF"),
        ("p | q", "TTTF"),
        ("p xor q", "FTTF"),
        ("p -> q", "TFTT"),
        ("p <-> q", "TFFT"),
        ("atleast(1, p, q)", "TTTF"),
        ("atmost(1, p, q)", "FTTT"),
        ("exactly(0, p, q)", "FFFT"),
    ];
    for (text, values) in expected {
        assert_eq!(column(text), values, "{text}");
    }
}

#[test]
fn every_notation_reads_alike() {
    let expected = parse("((((~p) & q) | r) -> (s -> true)) <-> false");
    for text in [
        "!p && q || r => s => true <=> false",
        r"-p /\ q \/ r --> s --> 1 <--> 0",
        "¬p ∧ q ∨ r → s ⊃ ⊤ ≡ ⊥",
        "NOT p And q oR r Implies s IMPLIES True IFF False",
        r"$\left[\neg p \land q \lor r\right] \to s \Rightarrow \top \leftrightarrow \bot$",
    ] {
        assert_eq!(parse(text), expected, "{text}");
    }
    assert_eq!(parse(r"p_{1} \wedge \alpha"), parse("p_1 & α"));
}

#[test]
fn errors_say_where_and_what() {
    for (text, at, says) in [
        ("p ^ q", 2, "\"and\" in some courses and \"xor\" in others"),
        ("p & ", 4, "expected an atom"),
        ("(p | q", 0, "never closed"),
        ("p)", 1, "closes nothing"),
        ("(p]", 2, "expected a connective or `)`"),
        ("p v q", 2, "for \"or\", write `|`"),
        ("p != q", 2, "xor"),
        ("p <- q", 2, "swap"),
    ] {
        let error = text.parse::<Formula>().unwrap_err();
        assert_eq!(error.span().start, at, "{text}");
        assert!(error.to_string().contains(says), "{text}: {error}");
    }
}

#[test]
fn depth_never_overflows_the_stack() {
    const DEPTH: usize = 100_000;
    let text = format!("{}q{}", "~(p -> ".repeat(DEPTH), ")".repeat(DEPTH));
    let deep = parse(&text);
    assert_eq!(deep.to_string(), text);
    assert_eq!(deep, parse(&text));
    assert!(deep.nnf().unwrap().eval(|_| true));
    assert_eq!(deep.cnf(1000).unwrap().0.len(), 2);
    let mut solver = Cdcl::new();
    solver.add_cnf(&deep.tseitin().0);
    assert!(solver.solve().is_sat());
}

#[test]
fn shared_subformulas_stay_shared() {
    let build =
        || (0..200).fold(Formula::atom("p"), |f, i| (&f & Formula::atom(format!("a{i}"))) ^ !&f);
    let shared = build();
    assert_eq!(shared.size(), u64::MAX);
    assert_eq!(shared, build());
    assert!(shared.tseitin().0.len() < 2000);
    assert!(shared.nnf().unwrap().subformulas().len() < 3000);
}

#[test]
fn an_exploding_cnf_is_refused() {
    let pairs = (0..40).map(|i| Formula::atom(format!("a{i}")) & Formula::atom(format!("b{i}")));
    assert_eq!(Formula::any(pairs).cnf(10_000).unwrap_err().limit, 10_000);
}

#[test]
fn a_large_count_is_linear_in_tseitin() {
    let half = Formula::exactly(1000, (0..2000).map(|i| Formula::atom(format!("a{i}"))));
    assert!(half.tseitin().0.len() < 20 * 2000);
}

#[test]
fn text_that_looks_the_same_is_the_same_formula() {
    let pasted = "\u{feff}Zoe\u{308}\u{a0}a\u{ad}nd\u{2009}\"Zoë\"\u{200b} -\u{2060}> q\x1a";
    assert_eq!(pasted.parse::<Formula>(), "Zoë & Zoë -> q".parse());
    let faulty = "Zoe\u{308}\u{a0}&\u{200b} ?";
    assert_eq!(&faulty[faulty.parse::<Formula>().unwrap_err().span()], "?");
}

#[test]
fn a_name_that_is_not_normalised_survives_printing() {
    for name in ["e\u{301}", "a\u{a0}b", "a\u{200b}", "\u{212b}"] {
        assert_eq!(Formula::atom(name).to_string().parse(), Ok(Formula::atom(name)));
    }
}
