//! Circuits that search alone does not finish, with their clauses and variables shuffled.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::cdcl::{Options, Setting, Stats, Technique};
use sat_core::solvers::Portfolio;
use sat_core::{Answer, Cdcl, ClauseSink, Cnf, Lit, Solver, Var};

type Adder = fn(&mut Cnf, [Lit; 3]) -> [Lit; 2];

/// A gate with a clause for each row of its truth table.
fn table(cnf: &mut Cnf, inputs: &[Lit], function: impl Fn(u32) -> bool) -> Lit {
    let output = cnf.new_lit();
    for row in 0..1u32 << inputs.len() {
        let differs = inputs.iter().zip(0..).map(|(lit, bit)| lit.negated_if(row >> bit & 1 == 1));
        cnf.add_clause(&differs.chain([output.negated_if(!function(row))]).collect::<Vec<_>>());
    }
    output
}

fn and(cnf: &mut Cnf, a: Lit, b: Lit) -> Lit {
    let output = cnf.new_lit();
    for clause in [&[!output, a][..], &[!output, b], &[output, !a, !b]] {
        cnf.add_clause(clause);
    }
    output
}

fn adder_of_tables(cnf: &mut Cnf, inputs: [Lit; 3]) -> [Lit; 2] {
    let sum = table(cnf, &inputs, |row| row.count_ones() % 2 == 1);
    [sum, table(cnf, &inputs, |row| row.count_ones() > 1)]
}

fn adder_of_ands(cnf: &mut Cnf, [a, b, c]: [Lit; 3]) -> [Lit; 2] {
    let mut half_adder = |a: Lit, b: Lit| {
        let both = and(cnf, a, b);
        let neither = and(cnf, !a, !b);
        [and(cnf, !both, !neither), both]
    };
    let [partial, first_carry] = half_adder(a, b);
    let [sum, second_carry] = half_adder(partial, c);
    [sum, !and(cnf, !first_carry, !second_carry)]
}

/// Each output is forced only with the help of the other in half of the rows.
fn joint_adder(cnf: &mut Cnf, inputs: [Lit; 3]) -> [Lit; 2] {
    let outputs = [cnf.new_lit(), cnf.new_lit()];
    for row in 0..8u32 {
        let differs = inputs.iter().zip(0..).map(|(lit, bit)| lit.negated_if(row >> bit & 1 == 1));
        let mut right = [0, 1].map(|bit| outputs[bit].negated_if(row.count_ones() >> bit & 1 == 0));
        right.rotate_left(row as usize % 2);
        cnf.add_clause(&differs.clone().chain([right[0]]).collect::<Vec<_>>());
        cnf.add_clause(&differs.chain([!right[0], right[1]]).collect::<Vec<_>>());
    }
    outputs
}

fn word(cnf: &mut Cnf, bits: usize) -> Vec<Lit> {
    (0..bits).map(|_| cnf.new_lit()).collect()
}

/// The low half of `a * b + addend`.
fn multiply_add(cnf: &mut Cnf, a: &[Lit], b: &[Lit], addend: &[Lit], adder: Adder) -> Vec<Lit> {
    let mut total = addend.to_vec();
    for (shift, &factor) in b.iter().enumerate() {
        let mut carry = addend[shift];
        for (bit, sum) in total.iter_mut().skip(shift).enumerate() {
            let product = and(cnf, a[bit], factor);
            [*sum, carry] = adder(cnf, [*sum, product, carry]);
        }
    }
    total
}

/// Two forms of a circuit, and for each output a literal that says that they differ there.
fn miter(bits: usize) -> (Cnf, Vec<Lit>) {
    let mut cnf = Cnf::new();
    let [a, b, addend] = [(); 3].map(|()| word(&mut cnf, bits));
    let [one, other] = [adder_of_tables, adder_of_ands]
        .map(|adder| multiply_add(&mut cnf, &a, &b, &addend, adder));
    let differ = |(x, y)| table(&mut cnf, &[x, y], |row| row.count_ones() == 1);
    let differences = one.into_iter().zip(other).map(differ).collect();
    (cnf, differences)
}

fn shuffled(cnf: &Cnf, seed: u64) -> Cnf {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut names: Vec<Lit> =
        Var::first(cnf.var_count()).map(|var| var.lit(rng.random())).collect();
    names.shuffle(&mut rng);
    let rename = |lit: &Lit| names[lit.var().index()].negated_if(!lit.is_positive());
    let mut clauses: Vec<Vec<Lit>> =
        cnf.clauses().map(|clause| clause.iter().map(rename).collect()).collect();
    clauses.shuffle(&mut rng);
    clauses.into_iter().collect()
}

/// The other techniques that merge variables are off.
fn options() -> Options {
    Options::default().without(Technique::Sweep).without(Technique::Congruence)
}

fn solve(cnf: &Cnf, options: Options) -> (Answer, Stats) {
    let (answer, mut work) = Portfolio::new(1, options).solve_once(cnf);
    (answer, work.remove(0))
}

#[test]
fn sweeping_refutes_a_miter_without_search() {
    let (mut cnf, differences) = miter(20);
    cnf.add_clause(&differences);
    for seed in 0..3 {
        let (answer, stats) = solve(&shuffled(&cnf, seed), options());
        assert!(answer.is_unsat());
        assert_eq!(stats.conflicts, 0);
    }
}

#[test]
fn a_sweep_in_short_turns_gets_there_whatever_search_removes() {
    let (mut cnf, differences) = miter(14);
    cnf.add_clause(&differences);
    let short_turns = options()
        .interval_scale(0.02)
        .set(Setting::CircuitHeadStart, 2000.0)
        .set(Setting::CircuitReward, 0.0);
    let (answer, stats) = solve(&shuffled(&cnf, 0), short_turns);
    assert!(answer.is_unsat());
    assert!(stats.eliminated > 0 && stats.merged > 200, "{stats:?}");
}

#[test]
fn an_incremental_solver_sweeps_and_keeps_every_model() {
    let (cnf, differences) = miter(16);
    let mut solver = Cdcl::with_options(options());
    solver.add_cnf(&cnf);
    for &difference in differences.iter().rev() {
        assert!(solver.solve_assuming(&[difference]).is_unsat());
    }
    assert!(solver.stats().merged > 0);
    let inputs: Vec<Lit> = Var::first(48).map(|var| var.lit(var.index() % 3 == 0)).collect();
    let model = solver.solve_assuming(&inputs).into_model().unwrap().unwrap();
    model.check(cnf.clauses(), &inputs).unwrap();
}

#[test]
fn simulation_finds_where_two_circuits_differ() {
    let (mut cnf, differences) = miter(20);
    let inputs = Var::first(6).map(Var::positive).collect::<Vec<_>>();
    let rare = table(&mut cnf, &inputs, |row| row == 0b10_1101);
    cnf.add_clause(&[&differences[..], &[rare]].concat());
    let cnf = shuffled(&cnf, 0);
    let (answer, stats) = solve(&cnf, options().without(Technique::Lucky));
    answer.into_model().unwrap().unwrap().check(cnf.clauses(), &[]).unwrap();
    assert_eq!(stats.conflicts, 0);
}

#[test]
fn every_pattern_is_tried_through_gates_with_two_outputs() {
    const BITS: usize = 12;
    let mut circuit = Cnf::new();
    let key = word(&mut circuit, BITS);
    let mut state = key.clone();
    for round in 0..30 {
        let adder: Adder = if round % 2 == 0 { joint_adder } else { adder_of_tables };
        state.rotate_left(5);
        let mut carry = key[(round + 7) % BITS];
        for bit in 0..BITS {
            let operand = key[(bit + round + 1) % BITS].negated_if((bit + round) % 3 == 0);
            if [operand, carry].iter().all(|lit| lit.var() != state[bit].var())
                && operand.var() != carry.var()
            {
                [state[bit], carry] = adder(&mut circuit, [state[bit], operand, carry]);
            }
        }
    }
    let mut evaluator = Cdcl::new();
    evaluator.add_cnf(&circuit);
    let secret: Vec<Lit> = key.iter().map(|lit| lit.negated_if(lit.index() % 6 == 0)).collect();
    let values = evaluator.solve_assuming(&secret).into_model().unwrap().unwrap();
    state.iter().for_each(|&lit| circuit.add_clause(&[lit.negated_if(!values.holds(lit))]));
    let cnf = shuffled(&circuit, 0);
    let (answer, stats) = solve(&cnf, options().without(Technique::Lucky));
    answer.into_model().unwrap().unwrap().check(cnf.clauses(), &[]).unwrap();
    assert_eq!((stats.enumerated, stats.conflicts), (1, 0));
}
