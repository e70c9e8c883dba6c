//! Recognising that some of a variable's clauses define it as a function of others.

use crate::{Lit, Var};

pub(super) const TABLE_INPUTS: usize = 3;
/// With more short clauses than this on one side, no small definition is looked for.
const MAX_SHORT_CLAUSES: usize = 12;
/// Nor with more clauses of any length than this.
const MAX_CLAUSES: usize = 48;

/// For each input, the rows of a truth table in which it is true.
pub(super) const INPUT_ROWS: [u8; TABLE_INPUTS] = [0b1010_1010, 0b1100_1100, 0b1111_0000];

/// A function of up to three variables, which covers xor, if-then-else and majority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Table {
    /// Sorted, the missing ones last.
    pub inputs: [Option<Var>; TABLE_INPUTS],
    pub true_rows: u8,
}

/// One way in which a variable's clauses define it.
pub(super) enum Gate<'a> {
    /// The literal `output` is true exactly if the other literals of `clause` are false.
    And {
        output: Lit,
        clause: &'a [Lit],
    },
    Table(Table),
}

impl Gate<'_> {
    /// Whether `clause`, which has the gate's variable `var`, is part of the definition.
    pub fn has(&self, var: Var, clause: &[Lit]) -> bool {
        match self {
            Gate::And { clause: long, .. } => {
                let is_converse =
                    clause.len() == 2 && clause.iter().all(|&lit| long.contains(&!lit));
                is_converse || std::ptr::eq(clause, *long)
            }
            Gate::Table(table) => forcing_rows(&table.inputs, var, clause).is_some(),
        }
    }
}

/// The gates that define `var`, given its positive and its negative clauses. "And" gates come first.
/// `marks` is scratch space by literal, all false.
pub(super) fn all_gates<'a>(
    var: Var,
    [positive, negative]: &[Vec<&'a [Lit]>; 2],
    marks: &mut [bool],
) -> impl Iterator<Item = Gate<'a>> {
    let mut ands = Vec::new();
    for (output, with, against) in
        [(var.positive(), positive, negative), (var.negative(), negative, positive)]
    {
        let mut found = conjunctions(output, with, against, marks);
        found.sort_by_key(|&index| with[index].len());
        ands.extend(found.into_iter().map(|index| Gate::And { output, clause: with[index] }));
    }
    // Tables are dearer to find, so they wait until they are asked for.
    let tables = std::iter::once_with(move || tables(var, positive, negative));
    ands.into_iter().chain(tables.flatten().map(Gate::Table))
}

/// The sorted set of `vars`, if they are few enough.
pub(super) fn input_set(
    vars: impl IntoIterator<Item = Var>,
) -> Option<[Option<Var>; TABLE_INPUTS]> {
    let mut inputs = [None; TABLE_INPUTS];
    for var in vars {
        *inputs.iter_mut().find(|slot| slot.is_none_or(|other| other == var))? = Some(var);
    }
    inputs.sort_unstable_by_key(|input| (input.is_none(), *input));
    Some(inputs)
}

/// The rows in which `lit` is true; `None` if its variable is no input.
pub(super) fn rows_of(inputs: &[Option<Var>; TABLE_INPUTS], lit: Lit) -> Option<u8> {
    let rows = INPUT_ROWS[inputs.iter().position(|&input| input == Some(lit.var()))?];
    Some(if lit.is_positive() { rows } else { !rows })
}

/// The rows in which `clause` forces its literal of `output`; `None` if it has other variables.
fn forcing_rows(inputs: &[Option<Var>; TABLE_INPUTS], output: Var, clause: &[Lit]) -> Option<u8> {
    clause
        .iter()
        .filter(|lit| lit.var() != output)
        .try_fold(u8::MAX, |rows, &lit| Some(rows & rows_of(inputs, !lit)?))
}

/// The small functions that `output` is defined as by its `positive` and `negative` clauses.
fn tables(output: Var, positive: &[&[Lit]], negative: &[&[Lit]]) -> Vec<Table> {
    let mut found: Vec<Table> = Vec::new();
    let short = |clauses: &[&[Lit]]| {
        clauses.iter().filter(|clause| (3..=TABLE_INPUTS + 1).contains(&clause.len())).count()
    };
    if [positive, negative]
        .iter()
        .any(|side| !(2..=MAX_SHORT_CLAUSES).contains(&short(side)) || side.len() > MAX_CLAUSES)
    {
        return found;
    }
    // Two clauses of a gate name all of its inputs.
    for (index, first) in positive.iter().enumerate().filter(|(_, clause)| clause.len() > 2) {
        for second in positive[..index].iter().filter(|clause| clause.len() > 2) {
            let Some(inputs) = input_set(
                first.iter().chain(*second).map(|lit| lit.var()).filter(|&var| var != output),
            ) else {
                continue;
            };
            let forced = |clauses: &[&[Lit]]| {
                clauses
                    .iter()
                    .filter_map(|clause| forcing_rows(&inputs, output, clause))
                    .fold(0, |all, rows| all | rows)
            };
            // It is a definition if every row forces exactly one value.
            if found.iter().all(|table| table.inputs != inputs)
                && forced(positive) == !forced(negative)
            {
                found.push(Table { inputs, true_rows: forced(positive) });
            }
        }
    }
    found
}

/// The indices of those of `with_output` that make `output` an "and": their other literals are
/// the negated inputs, and `against`, the clauses with `!output`, say that it implies each input.
/// `marks` is scratch space by literal, all false.
fn conjunctions(
    output: Lit,
    with_output: &[&[Lit]],
    against: &[&[Lit]],
    marks: &mut [bool],
) -> Vec<usize> {
    let implied = || {
        against
            .iter()
            .filter(|clause| clause.len() == 2)
            .map(|clause| if clause[0] == !output { clause[1] } else { clause[0] })
    };
    implied().for_each(|lit| marks[lit.index()] = true);
    let defines = |&index: &usize| {
        with_output[index].iter().all(|&lit| lit == output || marks[(!lit).index()])
    };
    let found = (0..with_output.len()).filter(defines).collect();
    implied().for_each(|lit| marks[lit.index()] = false);
    found
}
