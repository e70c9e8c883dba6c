//! Reading a column of truth values, alone or in a whole table.

use casefile_io::Engine;
use sat_core::Formula;

use super::prose::{is_in, require_no_hedge, words};
use super::{Judgement, Marked, Undecided, unclear, wrong};
use crate::exercises::solve::column;
use crate::formulas::tables::signs;
use crate::input::notation::Dialect;
use crate::semantics::order::sorted_atoms;
use crate::semantics::wording::atom;

const BARS: [char; 4] = ['|', '│', '‖', '\t'];

pub(super) fn truth_value(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "t" | "true" | "1" | "⊤" => Some(true),
        "f" | "false" | "0" | "⊥" => Some(false),
        _ => None,
    }
}

/// The words of a line of a table. A ruled line has none.
pub(super) fn cells(line: &str) -> Vec<&str> {
    let is_gap =
        |c: char| c.is_whitespace() || BARS.contains(&c) || ",;:.()[]{}*$&\\/=→".contains(c);
    let is_rule = |cell: &&str| cell.chars().all(|c| "-+─┼_^>–—".contains(c));
    line.split(is_gap).filter(|cell| !is_rule(cell)).collect()
}

/// The values of a line that has nothing else, as `T F` or `TF`.
fn values(line: &str) -> Option<Vec<bool>> {
    let of_cell = |cell: &str| match truth_value(cell) {
        Some(value) => Some(vec![value]),
        None => cell
            .split('-')
            .flat_map(|run| run.chars())
            .map(|c| truth_value(&c.to_string()))
            .collect(),
    };
    let cells = cells(line).into_iter().filter(|cell| *cell != "and");
    Some(cells.map(of_cell).collect::<Option<Vec<_>>>()?.concat())
        .filter(|values| !values.is_empty())
}

/// The lines of values in an answer, and the heading over the first.
#[derive(Default)]
struct Grid<'a> {
    heading: &'a str,
    rows: Vec<Vec<bool>>,
}

fn read_grid<'a>(answer: &'a str, atoms: &[&str]) -> Result<Grid<'a>, Undecided> {
    require_no_hedge(answer)?;
    let mut grid = Grid::default();
    for line in answer.lines().filter(|line| !cells(line).is_empty()) {
        match values(line)
            .or_else(|| values_in_sentence(line))
            .or_else(|| values_of_case(line, atoms))
        {
            Some(row) => grid.rows.push(row),
            None if words(line).iter().any(|word| {
                is_in("not nope nah opposite reverse reversed except instead", &word.lower)
            }) && !line.contains(BARS) =>
            {
                return unclear("the words beside the values may change their meaning");
            }
            None if grid.rows.is_empty() => grid.heading = line,
            None => {}
        }
    }
    Ok(grid)
}

/// The values in "The last column is T F T T." or "T F T T (last column)".
fn values_in_sentence(line: &str) -> Option<Vec<bool>> {
    const AROUND: &str = "the last final main column col is are answer ans result values i get got so my it reads \
                          top to bottom from gives therefore think thanks s";
    let is_around =
        |word: &&str| is_in(AROUND, &word.to_lowercase()) || word.to_lowercase() == "it's";
    let before_reason = line.split(" because ").next().unwrap_or(line).trim_end_matches('!');
    let rest: Vec<&str> =
        cells(before_reason).into_iter().filter(|word| !is_around(word)).collect();
    values(&rest.join(" ")).filter(|values| values.len() > 1)
}

/// The values in "p = T, q = F: T", if the atoms come in their order.
fn values_of_case(line: &str, atoms: &[&str]) -> Option<Vec<bool>> {
    let cells = cells(line);
    let (result, case) = cells.split_last().filter(|(_, case)| case.len() == 2 * atoms.len())?;
    let of_atom =
        |(pair, atom): (&[&str], &&str)| if pair[0] == *atom { truth_value(pair[1]) } else { None };
    case.chunks(2).zip(atoms).map(of_atom).chain([truth_value(result)]).collect()
}

pub(super) fn mark(formula: &Formula, answer: &str, engine: &Engine) -> Marked {
    let expected = column(formula)?;
    let atoms = sorted_atoms(formula);
    let mut grid = read_grid(answer, &atoms)?;
    let wanted = format!("expected {} values, each T or F", expected.len());
    // A whole table may be followed by its last column once more.
    let restated =
        grid.rows.len() == expected.len() + 1 && grid.rows[expected.len()].len() == expected.len();
    let restated = restated.then(|| grid.rows.pop()).flatten();
    let listed = grid.rows.concat();
    // A whole table may stand on one line.
    if grid.rows.len() == 1
        && listed.len() == expected.len() * (atoms.len() + 1)
        && !atoms.is_empty()
    {
        grid.rows = listed.chunks(atoms.len() + 1).map(<[bool]>::to_vec).collect();
    }
    let given = if listed.len() == expected.len() {
        if listed != expected && listed.iter().rev().eq(&expected) {
            return unclear("the column is right only if it is read from all false up to all true");
        }
        listed
    } else if grid.rows.len() == expected.len() {
        grid.column(formula, &atoms, engine)?
    } else if listed.len() < expected.len() && values(answer).is_some() {
        return wrong(wanted);
    } else {
        return unclear(wanted);
    };
    if restated.is_some_and(|restated| restated != given) {
        return unclear("the table and the column after it disagree");
    }
    let Some(row) = given.iter().zip(&expected).position(|(given, expected)| given != expected)
    else {
        return Ok(Judgement::Right);
    };
    let is_false = |index: usize| row >> (atoms.len() - 1 - index) & 1 == 1;
    let literal = |(index, name): (usize, &&str)| {
        format!("{}{}", if is_false(index) { "~" } else { "" }, atom(name))
    };
    let case: Vec<String> = atoms.iter().enumerate().map(literal).collect();
    wrong(format!(
        "row {} is wrong: when {}, the formula is {}",
        row + 1,
        case.join(", "),
        expected[row]
    ))
}

impl Grid<'_> {
    /// The formula's values, from the row where all `atoms` are true down.
    fn column(
        &self,
        formula: &Formula,
        atoms: &[&str],
        engine: &Engine,
    ) -> Result<Vec<bool>, Undecided> {
        let width = self.rows[0].len();
        if width <= atoms.len() || self.rows.iter().any(|row| row.len() != width) {
            return unclear(
                "the rows of the table do not all have a value for each atom and the formula",
            );
        }
        let headed: Vec<&str> = cells(self.heading).into_iter().take(atoms.len()).collect();
        let place_of = |name: &&str| {
            headed
                .iter()
                .position(|each| each == name)
                .or_else(|| headed.iter().position(|each| each.eq_ignore_ascii_case(name)))
        };
        let places: Option<Vec<usize>> = atoms.iter().map(place_of).collect();
        let places = places.unwrap_or_else(|| (0..atoms.len()).collect());
        let own = self.own_column(formula, atoms.len(), engine)?;
        let mut column = vec![None; self.rows.len()];
        for row in &self.rows {
            let number =
                places.iter().fold(0, |number, &place| 2 * number + usize::from(!row[place]));
            column[number] = Some(row[own]);
        }
        let column: Option<Vec<bool>> = column.into_iter().collect();
        column
            .map_or_else(|| unclear("the first columns of the table do not give each row once"), Ok)
    }

    /// Which column is the formula's.
    fn own_column(
        &self,
        formula: &Formula,
        atom_count: usize,
        engine: &Engine,
    ) -> Result<usize, Undecided> {
        let width = self.rows[0].len();
        let last = width - 1;
        let others = width - atom_count;
        let dialect = Dialect::for_answer(engine.conventions(), formula.atoms());
        let is_formula =
            |text: &str| dialect.parse(&text.replace("\\|", "|")).as_ref() == Some(formula);
        let heading = self.heading.trim().trim_end_matches(BARS);
        let starts =
            heading.match_indices(|c: char| c.is_whitespace() || BARS.contains(&c) || c == ':');
        let before_formula = starts
            .map(|(at, gap)| heading.split_at(at + gap.len()))
            .find(|(_, rest)| is_formula(rest));
        // With only atoms before the formula, further values stand under its signs.
        let is_spread = before_formula.is_some_and(|(before, _)| cells(before).len() == atom_count);
        let all_signs = signs(formula);
        let connectives: Vec<_> =
            all_signs.iter().filter(|sign| sign.part.as_atom().is_none()).collect();
        let under = match others {
            1 => return Ok(last),
            _ if others == all_signs.len() => {
                all_signs.iter().position(|sign| sign.part == formula)
            }
            _ if others == connectives.len() => {
                connectives.iter().position(|sign| sign.part == formula)
            }
            _ => None,
        };
        let is_named_last = cells(heading).last().is_some_and(|word| {
            is_in("result whole formula answer final all", &word.to_lowercase())
        });
        let agrees =
            |under: usize| self.rows.iter().all(|row| row[atom_count + under] == row[last]);
        match under {
            Some(under) if is_spread => Ok(atom_count + under),
            _ if is_named_last || before_formula.is_some() && !is_spread => Ok(last),
            under if self.heading.is_empty() && under.is_none_or(agrees) => Ok(last),
            _ => unclear("it is not clear which column of the table is the whole formula's"),
        }
    }
}
