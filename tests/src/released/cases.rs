//! Reading and running the cases of a release.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use casefile_runner::Run;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::matching::Leeway;

/// A paragraph of a `.cases` file: commands that run in order, in one folder.
#[derive(Default)]
pub struct Group {
    commands: Vec<String>,
    pub leeway: Leeway,
    /// Words of the changelog, if these commands were changed on purpose.
    pub change: Option<String>,
}

/// The groups of all the `.cases` files in the folder `release`.
pub fn read(release: &Path) -> Result<Vec<Group>> {
    let mut groups = Vec::new();
    for path in crate::files_in(release, ".cases")? {
        groups.extend(fs::read_to_string(path)?.split("\n\n").map(Group::parse));
    }
    Ok(groups)
}

impl Group {
    fn parse(paragraph: &str) -> Group {
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect();
        let mut group = Group::default();
        for line in paragraph.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(fields) = line.strip_prefix("shape:") {
                group.leeway.shape = words(fields);
            } else if let Some(fields) = line.strip_prefix("unordered:") {
                group.leeway.unordered = words(fields);
            } else if let Some(change) = line.strip_prefix("changed:") {
                group.change = Some(change.trim().to_owned());
            } else {
                group.commands.push(line.to_owned());
            }
        }
        group
    }

    /// Runs each command as written and with `--json`, each form in its own copy of the files.
    pub fn run(&self, release: &Path, programs: &Path) -> Result<Vec<Outcome>> {
        let (text_folder, json_folder) = (tempfile::tempdir()?, tempfile::tempdir()?);
        copy_folder(&release.join("files"), text_folder.path())?;
        copy_folder(&release.join("files"), json_folder.path())?;
        let outcome = |command: &String| {
            let as_text = run(command, &[], text_folder.path(), programs)?;
            let as_json = run(command, &["--json"], json_folder.path(), programs)?;
            let values = serde_json::Deserializer::from_str(&as_json.out).into_iter();
            anyhow::Ok(Outcome {
                command: command.clone(),
                text_status: as_text.status.into(),
                json_status: as_json.status.into(),
                json: values.collect::<Result<_, _>>().unwrap_or_default(),
            })
        };
        self.commands.iter().map(|line| outcome(line).with_context(|| line.clone())).collect()
    }
}

fn run(line: &str, more: &[&str], folder: &Path, programs: &Path) -> Result<Run> {
    let words = shlex::split(line).context("a quote is not closed")?;
    let (words, input) = match words.as_slice() {
        [words @ .., sign, file] if sign == "<" => (words, fs::read(folder.join(file))?),
        words => (words, Vec::new()),
    };
    let mut command = Command::new(programs.join(&words[0]));
    command.args(&words[1..]).args(more).current_dir(folder);
    // `external:dimacs` must find this build, and nothing may touch the user's own saved games.
    command.env("PATH", env::join_paths([programs])?).env("XDG_DATA_HOME", folder);
    Ok(Run::of(&mut command, &input)?)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for path in crate::files_in(from, "")? {
        let copy = to.join(crate::file_name(&path));
        if path.is_dir() {
            copy_folder(&path, &copy)?;
        } else {
            fs::copy(&path, copy)?;
        }
    }
    Ok(())
}

/// What a script can rely on from one command.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub command: String,
    #[serde(rename = "status")]
    text_status: i64,
    json_status: i64,
    /// The values printed under `--json`; none if the output is not JSON.
    json: Vec<Value>,
}

impl Outcome {
    /// Fails with the first way in which this outcome falls short of the recorded one.
    pub fn keeps(&self, recorded: &Outcome, leeway: &Leeway) -> Result<()> {
        let (old, new) = (recorded.text_status, self.text_status);
        ensure!(old == new, "the exit status is {new}, not {old}");
        let (old, new) = (recorded.json_status, self.json_status);
        ensure!(old == new, "with --json the exit status is {new}, not {old}");
        // A command that printed no JSON may gain some.
        let (old, new) = (recorded.json.len(), self.json.len());
        ensure!(old == 0 || old == new, "it prints {new} JSON values, not {old}");
        recorded.json.iter().zip(&self.json).try_for_each(|(old, new)| leeway.compare(old, new))
    }
}
