//! A resolution proof of every entailment, replayed with truth tables and sets of strings.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use casefile_tests::read_table;
use sat_core::Formula;

use crate::{Checked, Tally, run_program};

pub fn entailments(folder: &Path, tally: &mut Tally) -> Result<()> {
    let empty = tempfile::NamedTempFile::new()?;
    for row in read_table(&folder.join("pelletier.tsv"))? {
        tally.check(&format!("proof of Pelletier {}", row[0]), || replay(empty.path(), &row[1]));
    }
    for row in &read_table(&folder.join("expected.tsv"))?[1..] {
        let kb = folder.join(&row[0]);
        let atoms = |column: usize| row.get(column).into_iter().flat_map(|c| c.split_whitespace());
        for goal in atoms(2).map(str::to_owned).chain(atoms(3).map(|atom| format!("~{atom}"))) {
            tally.check(&format!("proof of {goal} from {}", row[0]), || replay(&kb, &goal));
        }
        for goal in atoms(4).flat_map(|atom| [atom.to_owned(), format!("~{atom}")]) {
            tally.check(&format!("no proof of {goal} from {}", row[0]), || {
                let answer = run_program("logic", &[&"prove", &kb, &goal, &"--json"])?
                    .json_with_status(0)?;
                ensure!(answer["proved"] == false, "{answer}");
                Ok(())
            });
        }
    }
    Ok(())
}

fn replay(kb: &Path, goal: &str) -> Result<()> {
    let text = std::fs::read_to_string(kb)?;
    let answer = run_program("logic", &[&"prove", &kb, &goal, &"--json"])?.json_with_status(0)?;
    let mut clauses: Vec<BTreeSet<String>> = Vec::new();
    for step in answer["steps"].as_array().context("no steps")? {
        let clause: BTreeSet<String> = serde_json::from_value(step["clause"].clone())?;
        let from: Vec<usize> = serde_json::from_value(step["from"].clone())?;
        if let [left, right] = from[..] {
            let parent = |number: usize| clauses.get(number - 1).context("a later step is cited");
            let (left, right) = (parent(left)?, parent(right)?);
            let gives = |pivot: &String| {
                let opposite = pivot.strip_prefix('~').map_or(format!("~{pivot}"), str::to_owned);
                let (mut left, mut right) = (left.clone(), right.clone());
                left.remove(pivot) && right.remove(&opposite) && &left | &right == clause
            };
            ensure!(left.iter().any(gives), "not a resolvent: {step}");
        } else {
            let source: Formula = match step["line"].as_u64() {
                Some(line) => {
                    let line = text.lines().nth(line as usize - 1).context("no such line")?;
                    line.split('#').next().unwrap_or(line).parse()?
                }
                None => !goal.parse::<Formula>()?,
            };
            let lits = clause.iter().map(|lit| lit.parse()).collect::<Result<Vec<Formula>, _>>()?;
            ensure!(from.is_empty() && is_valid(&source.implies(Formula::any(lits))), "{step}");
        }
        clauses.push(clause);
    }
    ensure!(answer["proved"] == true && clauses.last().is_some_and(BTreeSet::is_empty), "{answer}");
    Ok(())
}

fn is_valid(formula: &Formula) -> bool {
    let atoms = formula.atoms();
    let column = |name: &str| atoms.iter().take_while(|&&atom| atom != name).count();
    (0..1u64 << atoms.len()).all(|row| formula.eval(|name| row >> column(name) & 1 == 1))
}
