//! Random programs without variables, against the definition of an answer set by brute force.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use logic_programs::Limits;
use logic_programs::asp::{Costs, GroundProgram, Listing, Program, Task, Trace, Transition};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use sat_core::Backend;

const ATOMS: u32 = 6;

/// The atoms that hold, as bits.
type Set = u32;

#[derive(Clone, Copy)]
struct Literal {
    atom: u32,
    nots: usize,
}

enum Part {
    Literal(Literal),
    Conditional(Literal, Literal),
    Aggregate {
        negated: bool,
        function: &'static str,
        elements: Vec<(i32, i32, Literal)>,
        relation: &'static str,
        bound: i32,
    },
}

enum Head {
    Never,
    Atom(u32),
    Choice(u32, u32),
    /// Literals, some with a condition.
    Disjunction(Vec<(Literal, Option<Literal>)>),
    Cost {
        weight: i32,
        priority: usize,
    },
}

struct Rule(Head, Vec<Part>);

impl Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}p{}", "not ".repeat(self.nots), self.atom)
    }
}

impl Literal {
    fn random(rng: &mut Rng) -> Literal {
        Literal {
            atom: rng.random_range(0..ATOMS),
            nots: [0, 0, 0, 0, 1, 1, 2][rng.random_range(0..7)],
        }
    }

    /// In the reduct by `candidate`, only a plain atom looks at what has been `derived`.
    fn holds(self, derived: Set, candidate: Set) -> bool {
        let set = if self.nots == 0 { derived } else { candidate };
        (set >> self.atom & 1 == 1) != (self.nots == 1)
    }
}

impl Part {
    fn random(rng: &mut Rng) -> Part {
        match rng.random_range(0..10) {
            0 => Part::Conditional(Literal::random(rng), Literal::random(rng)),
            1 | 2 => Part::Aggregate {
                negated: rng.random_bool(0.3),
                function: ["count", "sum", "sum+", "min", "max"][rng.random_range(0..5)],
                elements: (0..rng.random_range(0..5))
                    .map(|_| {
                        (rng.random_range(-2..4), rng.random_range(0..2), Literal::random(rng))
                    })
                    .collect(),
                relation: ["<", "<=", "=", "!=", ">=", ">"][rng.random_range(0..6)],
                bound: rng.random_range(-1..4),
            },
            _ => Part::Literal(Literal::random(rng)),
        }
    }

    fn text(&self) -> String {
        match self {
            Part::Literal(literal) => literal.to_string(),
            Part::Conditional(then, given) => format!("{then} : {given}"),
            Part::Aggregate { negated, function, elements, relation, bound } => {
                let elements = Vec::from_iter(
                    elements.iter().map(|(weight, tag, it)| format!("{weight},{tag} : {it}")),
                );
                format!(
                    "{}#{function} {{ {} }} {relation} {bound}",
                    if *negated { "not " } else { "" },
                    elements.join("; ")
                )
            }
        }
    }

    /// Whether `derived` satisfies its reduct by `candidate`, as Ferraris defines that.
    fn holds(&self, derived: Set, candidate: Set) -> bool {
        self.holds_in(candidate, candidate) && self.holds_in(derived, candidate)
    }

    fn holds_in(&self, derived: Set, candidate: Set) -> bool {
        match self {
            Part::Literal(literal) => literal.holds(derived, candidate),
            Part::Conditional(then, given) => {
                !given.holds(derived, candidate) || then.holds(derived, candidate)
            }
            Part::Aggregate { negated, function, elements, relation, bound } => {
                let derived = if *negated { candidate } else { derived };
                let tuples: BTreeSet<_> = elements
                    .iter()
                    .filter(|it| it.2.holds(derived, candidate))
                    .map(|it| (it.0, it.1))
                    .collect();
                let weights = tuples.iter().map(|tuple| tuple.0);
                let value = match *function {
                    "count" => tuples.len() as i32,
                    "sum" => weights.sum(),
                    "sum+" => weights.filter(|&weight| weight > 0).sum(),
                    "min" => weights.min().unwrap_or(i32::MAX),
                    _ => weights.max().unwrap_or(i32::MIN),
                };
                let sign = if value < *bound {
                    '<'
                } else if value > *bound {
                    '>'
                } else {
                    '='
                };
                let holds = if *relation == "!=" { sign != '=' } else { relation.contains(sign) };
                holds != *negated
            }
        }
    }
}

fn random_program(rng: &mut Rng, with_costs: bool) -> (Vec<Rule>, String) {
    let mut text = String::new();
    let rules = (0..rng.random_range(1..12)).map(|number| {
        let head = match rng.random_range(0..if with_costs { 14 } else { 10 }) {
            0 => Head::Never,
            1..=3 => Head::Choice(rng.random_range(0..ATOMS), rng.random_range(0..ATOMS)),
            4..=8 => Head::Atom(rng.random_range(0..ATOMS)),
            9 => Head::Disjunction(
                (0..rng.random_range(1..5))
                    .map(|_| {
                        (Literal::random(rng), rng.random_bool(0.3).then(|| Literal::random(rng)))
                    })
                    .collect(),
            ),
            _ => Head::Cost {
                weight: rng.random_range(-3..6) * [1, 1, 401][rng.random_range(0..3)],
                priority: rng.random_range(0..2),
            },
        };
        let least = usize::from(!matches!(head, Head::Choice(..) | Head::Disjunction(_)));
        let body: Vec<Part> =
            (0..rng.random_range(least..least + 2)).map(|_| Part::random(rng)).collect();
        let written = Vec::from_iter(body.iter().map(Part::text)).join("; ");
        text += &match &head {
            Head::Disjunction(elements) => {
                let shown = elements.iter().map(|(literal, given)| {
                    given.map_or(literal.to_string(), |given| format!("{literal} : {given}"))
                });
                format!("{} :- {written}.\n", Vec::from_iter(shown).join("; "))
            }
            Head::Never => format!(":- {written}.\n"),
            Head::Atom(atom) => format!("p{atom} :- {written}.\n"),
            Head::Choice(a, b) => format!("{{ p{a}; p{b} }} :- {written}.\n"),
            Head::Cost { weight, priority } => {
                format!(":~ {written}. [{weight}@{priority}, {number}]\n")
            }
        };
        Rule(head, body)
    });
    (rules.collect(), text)
}

fn is_answer_set(rules: &[Rule], candidate: Set) -> bool {
    let head_holds = |head: &Head, derived: Set| match head {
        Head::Never => false,
        Head::Atom(atom) => derived >> atom & 1 == 1,
        Head::Choice(a, b) => (candidate & !derived) & (1 << a | 1 << b) == 0,
        Head::Disjunction(elements) => elements.iter().any(|&(literal, given)| match given {
            Some(given) => {
                given.holds(candidate, candidate)
                    && Part::Conditional(literal, given).holds(derived, candidate)
            }
            None => literal.holds(derived, candidate),
        }),
        Head::Cost { .. } => true,
    };
    let satisfies_reduct = |derived: Set| {
        rules.iter().all(|Rule(head, body)| {
            head_holds(head, derived) || !body.iter().all(|part| part.holds(derived, candidate))
        })
    };
    satisfies_reduct(candidate)
        && !(0..candidate).any(|smaller| smaller & !candidate == 0 && satisfies_reduct(smaller))
}

fn cost(rules: &[Rule], set: Set) -> [i32; 2] {
    let mut cost = [0; 2];
    for Rule(head, _) in rules.iter().filter(|rule| rule.1.iter().all(|part| part.holds(set, set)))
    {
        if let Head::Cost { weight, priority } = head {
            cost[1 - priority] += weight;
        }
    }
    cost
}

fn as_set(atoms: &[impl AsRef<str>]) -> Set {
    atoms.iter().map(|atom| 1 << atom.as_ref()[1..].parse::<u32>().unwrap()).sum()
}

fn program(text: &str) -> Program {
    let mut program = Program::new();
    program.add(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    program
}

/// `None` if it has what a trace does not cover.
fn trace(text: &str) -> Option<Trace> {
    let trace = program(text).trace(&Limits::default());
    trace.inspect_err(|error| assert!(error.to_string().contains("do not cover"), "{error}")).ok()
}

fn task(listing: Listing, costs: Costs) -> Task {
    let mut task = Task::default();
    (task.listing, task.costs) = (listing, costs);
    task
}

fn sorted(sets: impl Iterator<Item = Set>) -> Vec<Set> {
    let mut sets: Vec<Set> = sets.collect();
    sets.sort();
    sets
}

fn answer_sets(ground: &GroundProgram) -> Vec<Set> {
    sorted(
        ground
            .search(task(Listing::AnswerSets, Costs::Ignore))
            .map(|answer| as_set(&answer.unwrap().atoms)),
    )
}

#[test]
fn search_trace_and_printing_keep_the_answer_sets() {
    let (mut rng, mut traced, mut with_several) = (Rng::seed_from_u64(1), 0, 0);
    for _ in 0..6_000 {
        let (rules, text) = random_program(&mut rng, false);
        let ground = program(&text).ground(&Limits::default()).unwrap();
        let expected: Vec<Set> =
            (0..1 << ATOMS).filter(|&set| is_answer_set(&rules, set)).collect();
        assert_eq!(answer_sets(&ground), expected, "{text}");

        let plain = ground.search_with(Task::default(), Backend::Dpll.solver());
        assert_eq!(
            sorted(plain.map(|answer| as_set(&answer.unwrap().atoms))),
            expected,
            "by DPLL\n{text}"
        );
        let printed = program(&ground.to_string()).ground(&Limits::default()).unwrap();
        assert_eq!(answer_sets(&printed), expected, "{text}\nprinted as\n{ground}");
        if let Some(trace) = trace(&text) {
            traced += 1;
            let answers = trace.filter(|step| step.transition == Transition::Answer);
            assert_eq!(sorted(answers.map(|step| as_set(&step.state))), expected, "traced\n{text}");
        }
        let last = |listing| {
            ground.search(task(listing, Costs::Improve)).last().map(|it| as_set(&it.unwrap().atoms))
        };
        assert_eq!(last(Listing::Brave), expected.iter().copied().reduce(|a, b| a | b), "{text}");
        assert_eq!(
            last(Listing::Cautious),
            expected.iter().copied().reduce(|a, b| a & b),
            "{text}"
        );
        with_several += usize::from(expected.len() > 1);
    }
    assert!((2_000..5_000).contains(&traced) && with_several > 1_500, "{traced}, {with_several}");
}

#[test]
fn optimal_answer_sets_are_the_cheapest() {
    let (mut rng, mut compared) = (Rng::seed_from_u64(2), 0);
    for _ in 0..4_000 {
        let (rules, text) = random_program(&mut rng, true);
        let ground = program(&text).ground(&Limits::default()).unwrap();
        let Some(ground) = Some(ground).filter(GroundProgram::has_costs) else { continue };
        let mut expected: Vec<Set> =
            (0..1 << ATOMS).filter(|&set| is_answer_set(&rules, set)).collect();
        let least = expected.iter().map(|&set| cost(&rules, set)).min();
        expected.retain(|&set| Some(cost(&rules, set)) == least);

        let costs: Vec<_> = ground
            .search(Task::default())
            .map(|it| cost(&rules, as_set(&it.unwrap().atoms)))
            .collect();
        assert!(
            costs.is_sorted_by(|a, b| a > b) && costs.last() == least.as_ref(),
            "{costs:?}\n{text}"
        );
        let all = ground.search(task(Listing::AnswerSets, Costs::AllOptimal)).map(Result::unwrap);
        assert_eq!(
            sorted(all.filter(|it| it.is_optimal).map(|it| as_set(&it.atoms))),
            expected,
            "{text}"
        );
        compared += 1;
    }
    assert!(compared > 1_500, "{compared}");
}
