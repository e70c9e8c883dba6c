//! Runs every `console` block of the README and the manual, and compares what it prints.
//!
//! The blocks of a page run in order, in one empty folder. A line of `...` stands for any lines.
//! `BLESS=1 cargo test --workspace --test manual` writes the real output into the pages.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use casefile_runner::Run;
use casefile_tests::{files_in, programs_folder};

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

fn run(command: &str, folder: &Path) -> String {
    let path =
        format!("{}:{}", programs_folder().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(folder).env("PATH", path);
    Run::of(&mut shell, b"").unwrap().out
}

/// The page as it should be, and how many commands it has.
fn corrected(page: &str) -> (String, usize) {
    let folder = tempfile::tempdir().unwrap();
    let (mut lines, mut result, mut commands, mut in_block) =
        (page.lines().peekable(), String::new(), 0, false);
    while let Some(line) = lines.next() {
        result += &format!("{line}\n");
        in_block = line == "```console" || in_block && line != "```";
        let Some(mut command) = line.strip_prefix("$ ").filter(|_| in_block).map(str::to_owned)
        else {
            continue;
        };
        while command.contains("<<'END'") && !command.ends_with("\nEND") {
            let line = lines.next().expect("a here-document ends with END");
            command += &format!("\n{line}");
            result += &format!("{line}\n");
        }
        let expected: Vec<&str> =
            std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("$ ") && *line != "```"))
                .collect();
        let output = run(&command, folder.path());
        let actual: Vec<&str> = output.lines().map(str::trim_end).collect();
        // `...` must not hide a command that has stopped working.
        let hides_failure = actual.iter().any(|line| {
            (line.starts_with("error") || line.contains("not found")) && !expected.contains(line)
        });
        let shown = if matches(&expected, &actual) && !hides_failure { expected } else { actual };
        result.extend(shown.iter().map(|line| format!("{line}\n")));
        commands += 1;
    }
    (result, commands)
}

#[test]
fn the_manual_shows_what_the_programs_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (mut commands, mut stale) = (0, Vec::new());
    for path in
        files_in(&root.join("docs"), ".md").unwrap().into_iter().chain([root.join("README.md")])
    {
        let page = std::fs::read_to_string(&path).unwrap();
        let (wanted, count) = corrected(&page);
        commands += count;
        if wanted != page && std::env::var_os("BLESS").is_some() {
            std::fs::write(&path, wanted).unwrap();
        } else if let Some((number, (shown, printed))) =
            page.lines().zip(wanted.lines()).enumerate().find(|(_, (a, b))| a != b)
        {
            stale.push(format!(
                "{}:{}\n  shown:   {shown}\n  printed: {printed}",
                path.display(),
                number + 1
            ));
        }
    }
    assert!(commands > 0 && stale.is_empty(), "{}", stale.join("\n"));
}
