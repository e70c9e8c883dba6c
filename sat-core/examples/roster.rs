//! A small roster: solve it, optimise it, and explain why one more request makes it infeasible.

use std::error::Error;
use std::io::{self, Write};

use sat_core::encode::{Cardinality, at_most, exactly};
use sat_core::optimize::{SoftClauses, minimize};
use sat_core::reason::minimal_core;
use sat_core::{Cdcl, ClauseSink, Cnf, Lit, Model};

const STAFF: [&str; 3] = ["Ann", "Bo", "Cy"];
const DAYS: [&str; 4] = ["Monday", "Tuesday", "Wednesday", "Thursday"];
const STAFF_PER_DAY: usize = 2;
const MAX_DAYS_EACH: usize = 3;
/// What it costs to have each person in on each day.
const COSTS: [[u128; DAYS.len()]; STAFF.len()] = [[1, 4, 1, 2], [3, 1, 1, 5], [2, 2, 6, 1]];

fn main() -> Result<(), Box<dyn Error>> {
    report(&mut io::stdout())
}

fn report(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    // Model: `works[person][day]` is true if that person is in on that day.
    let mut rules = Cnf::new();
    let works = STAFF.map(|_| DAYS.map(|_| rules.new_lit()));
    for day in 0..DAYS.len() {
        exactly(&mut rules, &works.map(|week| week[day]), STAFF_PER_DAY, Cardinality::Auto);
    }
    for week in &works {
        at_most(&mut rules, week, MAX_DAYS_EACH, Cardinality::Auto);
    }

    // Solve.
    let any = sat_core::solve(&rules).into_model()?.ok_or("the rules allow no roster")?;
    writeln!(out, "A roster:")?;
    write_roster(out, &works, &any)?;

    // Optimise. A soft clause costs its weight when it is false, so each says "not in that day".
    let mut costs = SoftClauses::new();
    for (&cost, &shift) in COSTS.as_flattened().iter().zip(works.as_flattened()) {
        costs.add(cost, &[!shift])?;
    }
    let best = minimize(&mut solver_for(&rules), &costs, |_, _| {})?.ok_or("no roster")?;
    writeln!(out, "The cheapest, at {}:", costs.cost(&best))?;
    write_roster(out, &works, &best)?;

    // Explain. Requests are assumptions rather than clauses, so that the solver can blame them.
    let [ann, bo, cy] = works;
    let requests = [
        ("Ann is off on Monday", !ann[0]),
        ("Bo is off on Thursday", !bo[3]),
        ("Cy is off on Tuesday", !cy[1]),
        ("Cy is off on Monday", !cy[0]),
    ];
    let assumptions = requests.map(|(_, lit)| lit);
    if let Some(core) = minimal_core(&mut solver_for(&rules), &[], &assumptions)? {
        writeln!(out, "No roster grants all of these:")?;
        for (request, _) in requests.iter().filter(|(_, lit)| core.contains(lit)) {
            writeln!(out, "  {request}")?;
        }
    }
    Ok(())
}

fn solver_for(rules: &Cnf) -> Cdcl {
    let mut solver = Cdcl::new();
    solver.add_cnf(rules);
    solver
}

fn write_roster(
    out: &mut impl Write,
    works: &[[Lit; DAYS.len()]],
    model: &Model,
) -> io::Result<()> {
    for (day, day_name) in DAYS.iter().enumerate() {
        write!(out, "  {day_name}:")?;
        for (name, week) in STAFF.iter().zip(works) {
            if model.holds(week[day]) {
                write!(out, " {name}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

#[test]
fn it_finds_the_cheapest_roster_and_the_two_requests_that_clash() {
    let mut out = Vec::new();
    report(&mut out).unwrap();
    // Leaving out the costliest person of each day keeps everybody within three days.
    let expected = "The cheapest, at 11:
  Monday: Ann Cy
  Tuesday: Bo Cy
  Wednesday: Ann Bo
  Thursday: Ann Cy
No roster grants all of these:
  Ann is off on Monday
  Cy is off on Monday
";
    let out = String::from_utf8(out).unwrap();
    assert!(out.ends_with(expected), "{out}");
}
