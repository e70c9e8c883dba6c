//! Lists the commands, flags and values that the programs' help offers.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use casefile_runner::Run;

const PROGRAMS: [&str; 3] = ["clue", "dimacs", "logic"];
/// In clap's help, a line indented further than this continues the entry above it.
const ENTRY_INDENT: usize = 6;

/// A line for each command, each spelling of a flag, and each listed value.
pub fn offered(programs: &Path) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for program in PROGRAMS {
        walk(programs, &[program], &mut lines)?;
    }
    Ok(lines)
}

fn walk(programs: &Path, words: &[&str], lines: &mut Vec<String>) -> Result<()> {
    let command = words.join(" ");
    let help = Run::of(Command::new(programs.join(words[0])).args(&words[1..]).arg("-h"), b"")?;
    ensure!(help.status == 0, "`{command} -h` failed: {}", help.err);
    lines.push(command.clone());
    for Entry { heading, text } in entries(&help.out) {
        let name = text.split(' ').next().unwrap_or_default();
        if heading == "Commands:" && name != "help" {
            walk(programs, &[words, &[name]].concat(), lines)?;
        } else if heading == "Arguments:" {
            let values = listed(&text, "[possible values: ");
            lines.extend(values.map(|value| format!("{command} {value}")));
        } else if name.starts_with('-') && !heading.starts_with("Example") {
            lines.extend(flag_forms(&text).iter().map(|form| format!("{command} {form}")));
        }
    }
    Ok(())
}

/// One command, argument or flag of a help page, joined into one line.
struct Entry<'a> {
    heading: &'a str,
    text: String,
}

fn entries(help: &str) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut heading = "";
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        let indent = line.len() - line.trim_start().len();
        if indent == 0 {
            heading = line;
        } else if indent <= ENTRY_INDENT {
            entries.push(Entry { heading, text: line.trim().to_owned() });
        } else if let Some(entry) = entries.last_mut() {
            entry.text += &format!(" {}", line.trim());
        }
    }
    entries
}

/// The ways to write the flag of an entry such as `-n, --models <N>  Stop after…`.
fn flag_forms(entry: &str) -> Vec<String> {
    let mut words = entry.split(' ').peekable();
    let mut names = Vec::new();
    while let Some(name) = words.next_if(|word| word.starts_with('-')) {
        // A flag with an optional value, as in `--quiet[=<N>...]`, can stand alone.
        let name = name.split_once('[').map_or(name, |(alone, _)| alone);
        names.push(name.trim_end_matches([',', '.']));
    }
    let takes_value = words.next().is_some_and(|word| word.starts_with('<'));
    names.extend(listed(entry, "[alias: ").chain(listed(entry, "[aliases: ")));
    let mut forms = Vec::new();
    for name in names {
        forms.push(if takes_value { format!("{name} VALUE") } else { name.to_owned() });
        forms.extend(listed(entry, "[possible values: ").map(|value| format!("{name} {value}")));
    }
    forms
}

/// The items of the bracketed list that starts with `opening`.
fn listed<'a>(entry: &'a str, opening: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let list = entry.split_once(opening).and_then(|(_, rest)| rest.split(']').next());
    list.into_iter().flat_map(|list| list.split(", "))
}
