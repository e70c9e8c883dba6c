//! Exact weighted set cover, by branch and bound.

use sat_core::{Interrupt, Unknown};

/// The search gives up once the tables that it has looked at have this many entries in all.
const MAX_WORK: usize = 30_000_000;

/// A choice in the making. Each row lists, in order, the columns that could still cover it.
#[derive(Clone)]
struct Partial {
    rows: Vec<Vec<usize>>,
    chosen: Vec<usize>,
}

/// The cheapest set of columns that has one from each of `rows`, which are sorted and not empty.
pub fn cheapest_cover(
    rows: Vec<Vec<usize>>,
    costs: &[u64],
    interrupt: &Interrupt,
) -> Result<Vec<usize>, Unknown> {
    let mut best = Vec::new();
    let mut best_cost = u64::MAX;
    let mut work = 0;
    let mut pending = vec![Partial { rows, chosen: Vec::new() }];
    while let Some(mut partial) = pending.pop() {
        loop {
            interrupt.check()?;
            let before = partial.entries();
            work += before + costs.len();
            if work > MAX_WORK {
                return Err(Unknown::SearchLimit);
            }
            partial.take_essential_columns();
            partial.drop_dominated_rows(costs.len());
            partial.drop_dominated_columns(costs);
            if partial.entries() == before {
                break;
            }
        }
        let bound = partial.lower_bound(costs);
        if bound >= best_cost {
            continue;
        }
        let Some(column) = partial.promising_column(costs.len()) else {
            (best, best_cost) = (partial.chosen, bound);
            continue;
        };
        // No row has a single column now, so leaving one out leaves every row coverable.
        let mut without = partial.clone();
        without.rows.iter_mut().for_each(|row| row.retain(|&other| other != column));
        partial.take(column);
        pending.extend([without, partial]);
    }
    Ok(best)
}

fn is_subset(small: &[usize], large: &[usize]) -> bool {
    small.len() <= large.len() && small.iter().all(|item| large.binary_search(item).is_ok())
}

impl Partial {
    fn entries(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// The rows that each column covers.
    fn columns(&self, count: usize) -> Vec<Vec<usize>> {
        let mut columns = vec![Vec::new(); count];
        for (index, row) in self.rows.iter().enumerate() {
            row.iter().for_each(|&column| columns[column].push(index));
        }
        columns
    }

    fn take(&mut self, column: usize) {
        self.chosen.push(column);
        self.rows.retain(|row| row.binary_search(&column).is_err());
    }

    fn take_essential_columns(&mut self) {
        while let Some(row) = self.rows.iter().find(|row| row.len() == 1) {
            self.take(row[0]);
        }
    }

    /// Drops each row that is covered whenever another is, and sorts the rest shortest first.
    fn drop_dominated_rows(&mut self, column_count: usize) {
        self.rows.sort_by_key(Vec::len);
        let columns = self.columns(column_count);
        let mut redundant = vec![false; self.rows.len()];
        for (index, row) in self.rows.iter().enumerate() {
            for &later in columns[row[0]].iter().filter(|&&other| other > index) {
                redundant[later] = redundant[later] || is_subset(row, &self.rows[later]);
            }
        }
        let mut redundant = redundant.into_iter();
        self.rows.retain(|_| redundant.next() == Some(false));
    }

    /// Drops each column whose rows another covers at no greater cost.
    fn drop_dominated_columns(&mut self, costs: &[u64]) {
        let columns = self.columns(costs.len());
        let mut redundant = vec![false; costs.len()];
        for (column, covered) in columns.iter().enumerate() {
            let Some(&first) = covered.first() else { continue };
            redundant[column] = self.rows[first].iter().any(|&other| {
                other != column
                    && !redundant[other]
                    && costs[other] <= costs[column]
                    && is_subset(covered, &columns[other])
            });
        }
        self.rows.iter_mut().for_each(|row| row.retain(|&column| !redundant[column]));
    }

    /// The cost so far, plus a column for each of some rows that share none.
    fn lower_bound(&self, costs: &[u64]) -> u64 {
        let mut used = vec![false; costs.len()];
        let mut bound = self.chosen.iter().map(|&column| costs[column]).sum();
        for row in &self.rows {
            if row.iter().all(|&column| !used[column]) {
                row.iter().for_each(|&column| used[column] = true);
                bound += row.iter().map(|&column| costs[column]).min().unwrap_or(0);
            }
        }
        bound
    }

    /// Of the columns of the shortest row, the one that does most for rows with few choices.
    fn promising_column(&self, column_count: usize) -> Option<usize> {
        let mut merit = vec![0; column_count];
        for row in &self.rows {
            row.iter().for_each(|&column| merit[column] += 1_000_000 / row.len());
        }
        self.rows.first()?.iter().copied().max_by_key(|&column| merit[column])
    }
}
