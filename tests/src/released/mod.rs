//! Records what a release offers, and holds a later build to it. See `tests/released/README.md`.

mod cases;
mod matching;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use cases::Outcome;

const OUTCOMES: &str = "outcomes.jsonl";

/// The folder that holds one release's cases, files and records.
pub struct Release(pub PathBuf);

impl Release {
    /// Writes the records, from the released programs in the folder `programs`.
    pub fn record(&self, programs: &Path) -> Result<()> {
        let mut lines = String::new();
        for group in cases::read(&self.0)? {
            for outcome in group.run(&self.0, programs)? {
                lines += &format!("{}\n", serde_json::to_string(&outcome)?);
            }
        }
        Ok(fs::write(self.0.join(OUTCOMES), lines)?)
    }

    /// Runs every case with the programs in `programs`, and describes each broken promise. A case
    /// may differ only if it is marked as changed, in words that `changelog` has.
    pub fn broken_by(&self, programs: &Path, changelog: &str) -> Result<Vec<String>> {
        let mut records = self.records()?;
        let mut broken = Vec::new();
        for group in cases::read(&self.0)? {
            for actual in group.run(&self.0, programs)? {
                let command = &actual.command;
                let recorded = records
                    .remove(command)
                    .with_context(|| format!("`{command}` is not recorded, or is listed twice"))?;
                let comparison = actual.keeps(&recorded, &group.leeway);
                if let Err(fault) = judge(comparison, group.change.as_deref(), changelog) {
                    broken.push(format!("{command}\n    {fault}"));
                }
            }
        }
        ensure!(records.is_empty(), "recorded cases were removed: {:?}", records.keys());
        Ok(broken)
    }

    /// The recorded outcomes, by their commands.
    fn records(&self) -> Result<BTreeMap<String, Outcome>> {
        let path = self.0.join(OUTCOMES);
        let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let mut records = BTreeMap::new();
        for line in text.lines() {
            let outcome: Outcome =
                serde_json::from_str(line).with_context(|| format!("bad record {line}"))?;
            records.insert(outcome.command.clone(), outcome);
        }
        Ok(records)
    }
}

/// A case must be as it was recorded, or else differ and be marked with a `change` of the changelog.
fn judge(comparison: Result<()>, change: Option<&str>, changelog: &str) -> Result<()> {
    let Some(change) = change else { return comparison };
    // The changelog's lines may break anywhere.
    let unbroken = |text: &str| text.split_whitespace().collect::<String>();
    let is_logged = !change.is_empty() && unbroken(changelog).contains(&unbroken(change));
    ensure!(is_logged, "CHANGELOG.md does not say \"{change}\"");
    ensure!(comparison.is_err(), "it is marked as changed, but is as it was recorded");
    Ok(())
}

/// Runs the Rust programs of the release's docs as tests.
#[cfg(doctest)]
#[doc = include_str!("../../released/5ed2533/programs.md")]
struct DocumentedPrograms;

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::judge;

    #[test]
    fn a_mark_excuses_only_a_real_change_that_is_in_the_changelog() {
        let changelog = "- A cut file is\n  an error.";
        let differs = || Err(anyhow!("the exit status is 1, not 10"));
        assert!(judge(Ok(()), None, changelog).is_ok());
        assert!(judge(differs(), None, changelog).is_err());
        assert!(judge(differs(), Some("cut file is an error"), changelog).is_ok());
        assert!(judge(differs(), Some("long file is an error"), changelog).is_err());
        assert!(judge(differs(), Some(""), changelog).is_err());
        assert!(judge(Ok(()), Some("cut file is an error"), changelog).is_err());
    }
}
