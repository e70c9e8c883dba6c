//! Tables, questions and normal forms against evaluation.

use logic_puzzles::Engine;
use logic_puzzles::course::formulas::normal_forms::{
    Definitions, Form, FormError, convert, minimal,
};
use logic_puzzles::course::formulas::tables::TruthTable;
use logic_puzzles::course::formulas::{self, ModelsRequest};
use logic_puzzles::course::{Argument, ArgumentRequest, Subject};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use sat_core::formula::{Bound, Connective, Kind};
use sat_core::{Backend, Formula, Interrupt, Solver};
use serde_json::json;

const ATOMS: [&str; 4] = ["a", "b", "c", "d"];

fn random(rng: &mut Rng, depth: u32) -> Formula {
    use Connective::*;
    match rng.random_range(0..if depth == 0 { 2 } else { 12 }) {
        0 if rng.random_bool(0.1) => Formula::constant(rng.random()),
        0 | 1 => Formula::atom(ATOMS[rng.random_range(0..4)]),
        2 | 3 => !random(rng, depth - 1),
        4 => {
            let bound = [Bound::AtLeast, Bound::AtMost, Bound::Exactly][rng.random_range(0..3)];
            let operands = (0..rng.random_range(0..4)).map(|_| random(rng, depth / 2)).collect();
            Kind::Count(bound, rng.random_range(0..4), operands).into()
        }
        n => {
            let connective = [And, And, Or, Or, Xor, Implies, Iff][n - 5];
            Formula::binary(connective, random(rng, depth - 1), random(rng, depth - 1))
        }
    }
}

fn samples(count: u64) -> impl Iterator<Item = Formula> {
    (0..count).map(|seed| random(&mut Rng::seed_from_u64(seed), 1 + seed as u32 % 4))
}

/// A bit for each of the 16 assignments.
fn meaning(formula: &Formula) -> u16 {
    let holds = |row: &u16| formula.eval(|atom| row >> (atom.as_bytes()[0] - b'a') & 1 == 1);
    (0..16).filter(holds).map(|row| 1 << row).sum()
}

fn solver() -> Box<dyn Solver> {
    Backend::Cdcl.solver()
}

#[test]
fn every_cell_is_the_value_of_its_heading() {
    for formula in samples(100) {
        let table = TruthTable::new(std::slice::from_ref(&formula)).unwrap();
        assert!(table.columns().contains(&formula));
        assert_eq!(table.rows().count(), 1 << formula.atoms().len());
        for row in table.rows() {
            let cells = || table.columns().iter().zip(row.iter().copied());
            let value = |atom: &str| cells().any(|(c, value)| value && c.as_atom() == Some(atom));
            assert!(cells().all(|(column, cell)| column.eval(value) == cell), "{formula}");
        }
    }
}

#[test]
fn every_step_keeps_the_meaning_and_the_last_is_in_form() {
    for formula in samples(400) {
        for form in [Form::Nnf, Form::Cnf, Form::Dnf] {
            let steps = convert(&formula, form).unwrap();
            assert_eq!(steps.is_empty(), form.admits(&formula));
            for step in &steps {
                assert_eq!(meaning(&step.formula), meaning(&formula), "{}: {formula}", step.law);
            }
            assert!(steps.last().is_none_or(|step| form.admits(&step.formula)), "{formula}");
        }
    }
}

#[test]
fn forms_are_recognised() {
    for (text, expected) in [
        ("~p", [true, true, true]),
        ("p & (q & ~r)", [true, true, true]),
        ("p & (q | ~r)", [true, true, false]),
        ("p | q & r", [true, false, true]),
        ("p & (q | r & s)", [true, false, false]),
        ("~~p", [false; 3]),
        ("~(p | q)", [false; 3]),
        ("p -> q", [false; 3]),
    ] {
        let formula = text.parse().unwrap();
        assert_eq!([Form::Nnf, Form::Cnf, Form::Dnf].map(|f| f.admits(&formula)), expected);
    }
}

#[test]
fn minimal_forms_match_the_cheapest_of_all_unions_of_terms() {
    let literals = |code: usize| {
        (0..4).filter_map(move |i| match code / 3usize.pow(i as u32) % 3 {
            0 => None,
            1 => Some(Formula::atom(ATOMS[i])),
            _ => Some(!Formula::atom(ATOMS[i])),
        })
    };
    let term = |code| Formula::all(literals(code));
    let terms: Vec<_> = (0..81).map(|c| (meaning(&term(c)), literals(c).count())).collect();
    let mut cheapest = vec![(99, 0); 1 << 16];
    cheapest[0] = (0, 0);
    for rows in 0..1 << 16 {
        let (count, length) = cheapest[rows];
        for &(more, added) in &terms {
            let union = &mut cheapest[rows | usize::from(more)];
            *union = (*union).min((count + 1, length + added));
        }
    }
    let minterms: Vec<Formula> = (0..81).filter(|&c| terms[c].1 == 4).map(term).collect();
    for rows in (1..u16::MAX).step_by(53) {
        let formula = Formula::any(minterms.iter().filter(|m| meaning(m) & rows != 0).cloned());
        for (form, sign, covered) in [(Form::Dnf, '|', rows), (Form::Cnf, '&', !rows)] {
            let result =
                minimal(&formula, &Formula::constant(false), form, &Interrupt::new()).unwrap();
            assert!(form.admits(&result) && meaning(&result) == rows, "{result}");
            let text = result.to_string();
            let cost = (text.split(sign).count(), text.matches(char::is_alphabetic).count());
            assert_eq!(cost, cheapest[usize::from(covered)], "{text}");
        }
    }
}

#[test]
fn counts_models_and_definitions_agree_with_evaluation() {
    for formula in samples(300) {
        let count = meaning(&formula).count_ones() as usize >> (4 - formula.atoms().len());
        let (subject, engine) = (Subject::Formula(formula.clone().into()), &Engine::default());
        assert_eq!(
            json!(formulas::count(&subject, &[], engine).unwrap())["count"],
            count.to_string()
        );
        let listed = json!(formulas::models(&ModelsRequest::new(subject.clone()), engine).unwrap());
        let models = listed["models"].as_array().unwrap();
        assert_eq!(models.len(), count);
        let settled = json!(formulas::settle(&subject, engine).unwrap());
        assert_eq!(settled["consistent"], count > 0);
        for (atom, value) in settled["atoms"].as_object().into_iter().flatten() {
            let first = models[0][atom].as_bool();
            assert_eq!(
                value.as_bool(),
                first.filter(|_| models.iter().all(|m| m[atom].as_bool() == first))
            );
        }

        let Definitions { names, definitions, top, cnf, .. } = Definitions::new(&formula);
        let mut solver = solver();
        sat_core::ClauseSink::add_cnf(&mut solver, &cnf);
        let vars: Vec<_> = sat_core::Var::first(names.len()).collect();
        let found: Vec<_> =
            sat_core::reason::Models::new(&mut solver, &[], &vars).flatten().collect();
        assert_eq!(found.len(), count, "{formula}");
        for lits in found {
            let value =
                |atom: &str| names.iter().zip(&lits).any(|(n, l)| n == atom && l.is_positive());
            assert!(formula.eval(value) && top.eval(value), "{formula}");
            assert!(definitions.iter().all(|(var, d)| d.eval(value) == value(&names[var.index()])));
        }
    }
}

#[test]
fn entailments_name_premises_of_which_none_is_spare() {
    let sampled: Vec<Formula> = samples(1000).collect();
    for group in sampled.chunks(5) {
        let (goal, premises) = (&group[0], &group[1..]);
        let rows = |chosen: &[usize]| chosen.iter().fold(!0, |all, &i| all & meaning(&premises[i]));
        let request = ArgumentRequest::Parsed(Argument::new(premises, goal));
        let reply = formulas::entails(&request, &Engine::default()).unwrap();
        if let Some(model) = reply.answer().countermodel() {
            assert!(premises.iter().all(|p| model.satisfies(p)) && !model.satisfies(goal));
            continue;
        }
        let answer = json!(reply);
        let numbers = answer["premises"].as_array().unwrap().iter();
        let needed: Vec<usize> =
            numbers.map(|number| number.as_u64().unwrap() as usize - 1).collect();
        assert_eq!(answer["consistent"], rows(&[0, 1, 2, 3]) != 0);
        let allowed = if answer["consistent"] == true { meaning(goal) } else { 0 };
        assert_eq!(rows(&needed) & !allowed, 0);
        for spare in 0..needed.len() {
            assert_ne!(rows(&[&needed[..spare], &needed[spare + 1..]].concat()) & !allowed, 0);
        }
    }
}

#[test]
fn deep_formulas_are_converted_or_refused() {
    let chain = |sign: &str| -> Formula {
        (0..30_000).map(|i| format!("p{i}")).collect::<Vec<_>>().join(sign).parse().unwrap()
    };
    assert!(Form::Cnf.admits(&convert(&chain(" -> "), Form::Cnf).unwrap()[0].formula));
    assert_eq!(convert(&chain(" <-> "), Form::Nnf), Err(FormError::TooLarge(Form::Nnf)));
}
