//! `logic hanoi`.

use std::io::Write;

use casefile_io::cli::Failure;
use casefile_io::count_of;
use logic_puzzles::hanoi::Towers;
use serde_json::json;

use crate::context::Context;
use crate::planning::{Drawing, Planned, Planning};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  logic hanoi --disks 3\n  logic hanoi --pegs 4 --start 1,3,3,2 --goal 4,4,4,4"
)]
pub struct Arguments {
    /// How many disks
    #[arg(long, value_name = "N", required_unless_present_any = ["start", "goal"])]
    disks: Option<u16>,
    /// How many pegs
    #[arg(long, default_value_t = 3, value_name = "N")]
    pegs: usize,
    /// The peg of each disk at the start, smallest disk first [default: all on 1]
    #[arg(long, value_name = "PEGS", value_delimiter = ',', num_args = 1..)]
    start: Option<Vec<usize>>,
    /// The peg of each disk at the end, smallest disk first [default: all on 2]
    #[arg(long, value_name = "PEGS", value_delimiter = ',', num_args = 1..)]
    goal: Option<Vec<usize>>,
    #[command(flatten)]
    planning: Planning,
    #[command(flatten)]
    drawing: Drawing,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let listed = self.start.as_ref().or(self.goal.as_ref()).map(Vec::len);
        let disks = self.disks.map(usize::from).or(listed).unwrap_or(0);
        if listed.is_some_and(|listed| listed != disks) {
            let disks = count_of(disks, "disk");
            return Err(Failure::input(format!(
                "--start and --goal must list a peg each for {disks}"
            )));
        }
        let start = self.start.unwrap_or_else(|| vec![1; disks]);
        let goal = self.goal.unwrap_or_else(|| vec![2; disks]);
        let towers = Towers::new(self.pegs, start, goal).map_err(Failure::input)?;
        let broken = || Failure::stopped("the solver's answer breaks the rules");
        let moves = match self.planning.solve(&towers.problem(), "move", context)? {
            Planned::Shortest(plan) => plan.moves,
            // Every position can be reached from every other.
            Planned::Impossible => return Err(broken()),
            Planned::Written => return Ok(()),
        };
        let positions = towers.replay(&moves).ok_or_else(broken)?;
        let pairs = moves.iter().map(|step| [step.from, step.to]);
        if context.json {
            return context.write_json(&json!({ "moves": Vec::from_iter(pairs) }));
        }
        let words: Vec<String> = pairs.map(|[from, to]| format!("{from}>{to}")).collect();
        writeln!(context, "Solved in {}, proved the fewest.", count_of(moves.len(), "move"))?;
        words.chunks(16).try_for_each(|line| writeln!(context, "{}", line.join(" ")))?;
        let captions = (1..).zip(&words).map(|(number, word)| format!("{number}. {word}"));
        let captions = std::iter::once("start".to_owned()).chain(captions);
        let pictures =
            captions.zip(&positions).map(|(caption, now)| caption + &draw(now, self.pegs));
        self.drawing.show(pictures, context)
    }
}

/// Each line starts with its line break.
fn draw(position: &[usize], pegs: usize) -> String {
    let (disks, width) = (position.len(), 2 * position.len() - 1);
    let cell = |peg: usize, height: usize| {
        let disk = (0..disks).rev().filter(|&disk| position[disk] == peg).nth(height);
        format!("{:^width$}", disk.map_or("|".to_owned(), |disk| "=".repeat(2 * disk + 1)))
    };
    let line = |height| (1..=pegs).map(|peg| cell(peg, height)).collect::<Vec<_>>().join(" ");
    (0..disks).rev().map(|height| "\n".to_owned() + &line(height)).collect()
}
