//! Fitting text to columns, wide characters included.

pub use casefile_io::clip;
use casefile_io::width;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

/// Lays `items` side by side with `gap` spaces, on as many lines as it takes.
pub fn flow(
    items: impl IntoIterator<Item = Line<'static>>,
    gap: usize,
    indent: usize,
    columns: u16,
) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + gap + item.width() <= usize::from(columns) => {
                line.spans.extend([" ".repeat(gap).into()].into_iter().chain(item.spans))
            }
            Some(_) => {
                lines.push([" ".repeat(indent).into()].into_iter().chain(item.spans).collect())
            }
            None => lines.push(item),
        }
    }
    lines
}

/// Breaks `text` at spaces. Later lines hang under the first, so a paragraph stands out.
pub fn wrap(text: &str, columns: u16) -> Vec<Line<'static>> {
    let indent = text.len() - text.trim_start().len();
    let mut words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
    match words.first_mut() {
        Some(first) => first.insert_str(0, &text[..indent]),
        None => words.push(String::new()),
    }
    flow(words.into_iter().map(Line::from), 1, indent + 2, columns)
}

pub fn heading(title: &str, columns: u16) -> Line<'static> {
    let rule = "─".repeat(usize::from(columns).saturating_sub(width(title) + 1));
    Line::from(vec![title.to_owned().bold(), " ".into(), rule.dim()])
}

/// As many keys as fit, and always the last two.
pub fn keys(keys: &[(&str, &str)], columns: u16) -> Line<'static> {
    let mut keys = keys.to_vec();
    let length = |keys: &[(&str, &str)]| {
        keys.iter().map(|(key, word)| width(key) + width(word) + 3).sum::<usize>()
    };
    while keys.len() > 2 && length(&keys) > usize::from(columns) + 2 {
        keys.remove(keys.len() - 3);
    }
    keys.iter()
        .flat_map(|(key, word)| [key.to_string().bold().cyan(), Span::from(format!(" {word}  "))])
        .collect()
}
