//! Records what a release offers, and holds a later build to it. See `tests/released/README.md`.

mod cases;
mod interface;
mod matching;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use cases::Outcome;

const INTERFACE: &str = "interface.txt";
const OUTCOMES: &str = "outcomes.jsonl";

/// The folder that holds one release's cases, files and records.
pub struct Release(pub PathBuf);

impl Release {
    /// Writes the records, from the released programs in the folder `programs`.
    pub fn record(&self, programs: &Path) -> Result<()> {
        fs::write(self.0.join(INTERFACE), interface::offered(programs)?.join("\n") + "\n")?;
        let mut lines = String::new();
        for group in cases::read(&self.0)? {
            for outcome in group.run(&self.0, programs)? {
                lines += &format!("{}\n", outcome.to_json());
            }
        }
        Ok(fs::write(self.0.join(OUTCOMES), lines)?)
    }

    /// The recorded commands, flags and values that the programs in `programs` lack.
    pub fn missing_from(&self, programs: &Path) -> Result<Vec<String>> {
        let offered: BTreeSet<String> = interface::offered(programs)?.into_iter().collect();
        let recorded = self.read(INTERFACE)?;
        Ok(recorded.lines().filter(|line| !offered.contains(*line)).map(str::to_owned).collect())
    }

    /// Runs every case with the programs in `programs`, and describes each broken promise.
    pub fn broken_by(&self, programs: &Path) -> Result<Vec<String>> {
        let mut records = BTreeMap::new();
        for line in self.read(OUTCOMES)?.lines() {
            let outcome = Outcome::from_json(line).with_context(|| format!("bad record {line}"))?;
            records.insert(outcome.command.clone(), outcome);
        }
        let mut broken = Vec::new();
        for group in cases::read(&self.0)? {
            for actual in group.run(&self.0, programs)? {
                let command = &actual.command;
                let recorded = records
                    .remove(command)
                    .with_context(|| format!("`{command}` is not recorded, or is listed twice"))?;
                if let Err(difference) = actual.keeps(&recorded, &group.leeway) {
                    broken.push(format!("{command}\n    {difference}"));
                }
            }
        }
        ensure!(records.is_empty(), "recorded cases were removed: {:?}", records.keys());
        Ok(broken)
    }

    fn read(&self, name: &str) -> Result<String> {
        let path = self.0.join(name);
        let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        ensure!(!text.is_empty(), "{} is empty", path.display());
        Ok(text)
    }
}
