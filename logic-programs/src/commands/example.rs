//! The built-in programs and games.

use std::fmt::{self, Display};

use casefile_io::{CommandError, list};
use serde::Serialize;

use crate::EXAMPLES;

/// One example, or the list of them. It displays as the command's text.
#[derive(Clone, Debug, Serialize)]
pub struct Reply(Content);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Content {
    Index { examples: Vec<Entry> },
    One { name: &'static str, text: &'static str },
}

#[derive(Clone, Debug, Serialize)]
struct Entry {
    name: &'static str,
    summary: &'static str,
}

/// The example called `name`, in any letter case and with any extension; for `None`, the list.
pub fn show(name: Option<&str>) -> Result<Reply, CommandError> {
    let Some(name) = name else {
        let entries =
            EXAMPLES.iter().map(|example| Entry { name: example.name, summary: example.summary });
        return Ok(Reply(Content::Index { examples: entries.collect() }));
    };
    let Some(example) = EXAMPLES.iter().find(|example| stem(example.name) == stem(name)) else {
        let names = list(EXAMPLES.iter().map(|example| stem(example.name)), "and");
        return Err(CommandError::request(format!("there is no example `{name}`"))
            .advise(format!("there are {names}")));
    };
    Ok(Reply(Content::One { name: example.name, text: example.text }))
}

fn stem(name: &str) -> String {
    name.split('.').next().unwrap_or_default().to_lowercase()
}

impl Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Content::Index { examples } => examples
                .iter()
                .try_for_each(|example| writeln!(out, "{:16} {}", example.name, example.summary)),
            Content::One { text, .. } => out.write_str(text),
        }
    }
}
