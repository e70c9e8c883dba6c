//! `dimacs solve`.

use std::io::Write;

use casefile_io::cli::{self, Common, Failure, Watchdog};
use sat_core::{Answer, Backend};

use crate::formula::FormulaFile;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dimacs solve problem.cnf --time-limit 60")]
pub struct Arguments {
    #[command(flatten)]
    file: FormulaFile,
    /// The solver: cdcl, dpll, walksat, novelty, varisat or splr
    #[arg(long, default_value_t, value_name = "NAME")]
    backend: Backend,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut dyn Write) -> Result<u8, Failure> {
        let interrupt = common.interrupt();
        let watchdog = Watchdog::start(interrupt.clone(), |_| {
            let _ = writeln!(std::io::stdout(), "s UNKNOWN");
            0
        });
        let formula = self.file.read(&[])?;
        let mut solver = self.backend.seeded_solver(common.seed.unwrap_or(0));
        solver.set_interrupt(interrupt);
        solver.add_cnf(&formula.cnf);
        let answer = solver.solve();
        drop(watchdog);
        match answer {
            Answer::Sat(model) => {
                if let Some(index) = formula.cnf.first_falsified(&model) {
                    return Err(Failure::input(format!(
                        "the solver's model makes clause {} false",
                        index + 1
                    )));
                }
                writeln!(out, "s SATISFIABLE")?;
                casefile_dimacs::write_values(out, formula.values(&model))?;
                Ok(10)
            }
            Answer::Unsat(_) => {
                writeln!(out, "s UNSATISFIABLE")?;
                Ok(20)
            }
            Answer::Unknown(why) => {
                cli::note(&format!("stopped: {why}"));
                writeln!(out, "s UNKNOWN")?;
                Ok(0)
            }
        }
    }
}
