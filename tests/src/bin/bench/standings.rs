//! The tables that compare solvers: the first one against the best of the others.

use std::collections::BTreeSet;

/// Of the families, sorted by name, one in this many is put aside from tuning.
const FAMILIES_PER_ASIDE: usize = 3;

pub struct Run {
    /// Whether it is satisfiable. `None` if the solver gave no answer in time.
    pub answer: Option<bool>,
    /// Twice the cap if there is no answer, as PAR-2 counts it.
    pub seconds: f64,
    pub megabytes: f64,
}

pub struct Instance {
    pub name: String,
    pub family: String,
    /// `None` if no solver gave one.
    pub answer: Option<bool>,
    /// By solver, and then by seed.
    pub runs: Vec<Vec<Run>>,
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let logarithms: Vec<f64> = values.map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

fn answer_name(answer: Option<bool>) -> &'static str {
    match answer {
        Some(true) => "SAT",
        Some(false) => "UNSAT",
        None => "?",
    }
}

impl Instance {
    fn mean(&self, solver: usize, measure: fn(&Run) -> f64) -> f64 {
        geometric_mean(self.runs[solver].iter().map(measure))
    }

    /// The first solver's measure over the least of the others'.
    fn ratio(&self, measure: fn(&Run) -> f64) -> f64 {
        let others = (1..self.runs.len()).map(|solver| self.mean(solver, measure));
        self.mean(0, measure) / others.fold(f64::INFINITY, f64::min)
    }

    fn is_solved_by(&self, solver: usize) -> bool {
        self.runs[solver].iter().all(|run| run.answer.is_some())
    }

    pub fn print_row(&self) {
        let cell = |solver: usize| {
            let megabytes = self.mean(solver, |run| run.megabytes);
            let mark = if self.is_solved_by(solver) { "" } else { " (unsolved)" };
            format!("{:.2} s, {megabytes:.0} MB{mark}", self.mean(solver, |run| run.seconds))
        };
        let cells: Vec<String> = (0..self.runs.len()).map(cell).collect();
        let name = self.name.split(".cnf").next().unwrap_or(&self.name);
        println!("| {name} | {} | {} |", answer_name(self.answer), cells.join(" | "));
    }
}

pub fn print_heading(solvers: &[&str]) {
    println!("| instance | answer | {} |", solvers.join(" | "));
    println!("|---|---|{}", "--:|".repeat(solvers.len()));
}

/// Instances that no solver finished are left out.
pub fn print_summary(solvers: &[&str], instances: &[Instance]) {
    let columns: Vec<String> =
        solvers.iter().map(|name| format!("{name}: solved, PAR-2")).collect();
    println!("\n| group | instances | time ratio | memory ratio | {} |", columns.join(" | "));
    println!("|---|--:|--:|--:|{}", "--:|".repeat(solvers.len()));
    let families: BTreeSet<&str> = instances.iter().map(|instance| &*instance.family).collect();
    let aside: BTreeSet<&str> =
        families.iter().copied().skip(FAMILIES_PER_ASIDE - 1).step_by(FAMILIES_PER_ASIDE).collect();
    let print = |title: &str, belongs: &dyn Fn(&Instance) -> bool| {
        let solved = instances.iter().filter(|instance| instance.answer.is_some());
        print_group(title, &solved.filter(|instance| belongs(instance)).collect::<Vec<_>>());
    };
    print("all", &|_| true);
    for answer in [Some(false), Some(true)] {
        print(answer_name(answer), &|instance| instance.answer == answer);
        for (is_aside, part) in [(false, "tuned on"), (true, "put aside")] {
            print(&format!("{}, {part}", answer_name(answer)), &|instance| {
                instance.answer == answer && aside.contains(&*instance.family) == is_aside
            });
        }
    }
    for family in families {
        let mark = if aside.contains(family) { " (put aside)" } else { "" };
        print(&format!("{family}{mark}"), &|instance| instance.family == family);
    }
}

fn print_group(title: &str, group: &[&Instance]) {
    let Some(first) = group.first() else { return };
    let ratio = |measure| geometric_mean(group.iter().map(|instance| instance.ratio(measure)));
    let cell = |solver: usize| {
        let solved = group.iter().filter(|instance| instance.is_solved_by(solver)).count();
        let seconds = group.iter().map(|instance| instance.mean(solver, |run| run.seconds));
        format!("{solved}, {:.2} s", seconds.sum::<f64>() / group.len() as f64)
    };
    let cells: Vec<String> = (0..first.runs.len()).map(cell).collect();
    let time = ratio(|run| run.seconds);
    let memory = ratio(|run| run.megabytes);
    println!("| {title} | {} | {time:.3} | {memory:.2} | {} |", group.len(), cells.join(" | "));
}
