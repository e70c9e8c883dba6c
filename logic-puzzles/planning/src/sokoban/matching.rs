//! The cheapest way to give each box its own storage square (the Hungarian method). Its cost is a
//! lower bound on the pushes that remain, and one push lowers it by at most one.

/// Stands for "cannot get there". Sums of these do not overflow.
pub(super) const UNREACHABLE: i32 = 1 << 20;

/// Rows are boxes, and columns are storage squares.
#[derive(Clone, Default)]
pub(super) struct Matching {
    /// By column. An extra one at the end is where each search starts.
    rows: Vec<Option<usize>>,
    row_prices: Vec<i32>,
    column_prices: Vec<i32>,
    // Scratch space, by column.
    slack: Vec<i32>,
    came_from: Vec<usize>,
    is_reached: Vec<bool>,
}

impl Matching {
    /// `costs` gives the cost of each column for a row.
    pub fn solve<'a>(&mut self, size: usize, costs: &impl Fn(usize) -> &'a [i32]) {
        self.rows = vec![None; size + 1];
        self.row_prices = vec![0; size];
        self.column_prices = vec![0; size + 1];
        (0..size).for_each(|row| self.assign(row, costs));
    }

    /// The cost after a change to one `row` of the matching `before`.
    pub fn cost_after<'a>(
        &mut self,
        before: &Matching,
        row: usize,
        costs: &impl Fn(usize) -> &'a [i32],
    ) -> i32 {
        self.rows.clear();
        self.rows.extend(before.rows.iter().map(|held| held.filter(|&held| held != row)));
        self.row_prices.clone_from(&before.row_prices);
        self.column_prices.clone_from(&before.column_prices);
        self.assign(row, costs);
        self.cost(costs)
    }

    pub fn cost<'a>(&self, costs: &impl Fn(usize) -> &'a [i32]) -> i32 {
        let pairs = self.rows.iter().zip(0..self.row_prices.len());
        pairs.filter_map(|(row, column)| Some(costs((*row)?)[column])).sum()
    }

    /// Finds the cheapest way to shift rows along so that the unmatched `row` gets a column.
    fn assign<'a>(&mut self, row: usize, costs: &impl Fn(usize) -> &'a [i32]) {
        let start = self.row_prices.len();
        self.slack.clear();
        self.slack.resize(start + 1, i32::MAX);
        self.is_reached.clear();
        self.is_reached.resize(start + 1, false);
        self.came_from.resize(start + 1, start);
        self.rows[start] = Some(row);
        self.column_prices[start] = 0;
        let mut column = start;
        while let Some(row) = self.rows[column] {
            self.is_reached[column] = true;
            let mut least = i32::MAX;
            let mut nearest = start;
            for (other, cost) in
                costs(row).iter().enumerate().filter(|&(other, _)| !self.is_reached[other])
            {
                let reduced = cost - self.row_prices[row] - self.column_prices[other];
                if reduced < self.slack[other] {
                    self.slack[other] = reduced;
                    self.came_from[other] = column;
                }
                if self.slack[other] < least {
                    least = self.slack[other];
                    nearest = other;
                }
            }
            for other in 0..=start {
                match self.rows[other] {
                    Some(row) if self.is_reached[other] => {
                        self.row_prices[row] += least;
                        self.column_prices[other] -= least;
                    }
                    _ => self.slack[other] -= least,
                }
            }
            column = nearest;
        }
        while column != start {
            self.rows[column] = self.rows[self.came_from[column]];
            column = self.came_from[column];
        }
    }
}
