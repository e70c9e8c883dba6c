//! Diagnostics as a terminal shows them, with their advice in terms of flags and commands.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use sat_core::formula::Notation;

use crate::{Advice, Alternative, Diagnostic, Excerpt, Setting, printable};

/// How a rendered [`Diagnostic`] is headed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is used, but may hold a slip.
    Warning,
    /// Something that may explain the answer.
    Note,
    /// A limit was reached. The caller supplies the heading.
    Limit,
}

/// The message, then the line with the place marked under it, then any readings to choose from.
pub fn render(diagnostic: &Diagnostic, severity: Severity) -> String {
    let (level, heading) = match severity {
        Severity::Error => (Level::ERROR, "error: "),
        Severity::Warning => (Level::WARNING, "warning: "),
        Severity::Note => (Level::NOTE, "note: "),
        Severity::Limit => (Level::ERROR.no_name(), ""),
    };
    let title = diagnostic.place() + &message(diagnostic);
    let (Some(number), Some(excerpt)) = (diagnostic.line, diagnostic.excerpt()) else {
        return format!("{heading}{title}");
    };
    let Excerpt { before, marked, after, .. } = excerpt;
    let line = format!("{before}{marked}{after}");
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(&line).line_start(number).annotation(mark);
    let mut rendered = Renderer::plain().render(&[level.primary_title(title).element(snippet)]);
    rendered.extend(diagnostic.alternatives().map(offer));
    rendered
}

/// The cause and all the advice, on one line.
pub fn message(diagnostic: &Diagnostic) -> String {
    diagnostic.message_with(|advice| match advice {
        Advice::Command { command, effect } => Some(format!("`{command}` {effect}")),
        Advice::Setting { name, value: None, effect } => Some(format!("`--{name}` {effect}")),
        Advice::Setting { name, value: Some(value), effect } => {
            let dashes = if name.len() == 1 { "-" } else { "--" };
            Some(format!("`{dashes}{name} {value}` {effect}"))
        }
        Advice::Raise(limit) => Some(format!("raise --{limit}")),
        Advice::Notation(names) => {
            let flags = names.iter().map(|name| format!("`--notation {name}`"));
            Some(format!("or use {}", crate::list(flags, "or")))
        }
        Advice::General(_) | Advice::Choose(_) => None,
    })
}

fn offer(alternative: &Alternative) -> String {
    let mut lines = format!("\nIf {}:", alternative.meaning());
    for formula in &alternative.formulas {
        let written = formula.display(Notation::Ascii).textbook().to_string();
        lines += &format!("\n  read as  {}", printable(&written));
    }
    if let Some(result) = &alternative.result {
        lines += &format!("\n  result   {}", printable(result));
    }
    let conventions = alternative.conventions;
    let way = match alternative.setting {
        Setting::Request => format!("--notation {conventions}"),
        Setting::Sheet => format!("the line `Notation: {conventions}` at the top of the sheet"),
        Setting::Repl => format!("the command `notation {conventions}`"),
    };
    lines + &format!("\n  choose it with {way}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    #[test]
    fn a_span_past_the_end_or_inside_a_character_is_rendered() {
        let source = Source::new("f", "é\nü");
        assert!(render(&source.locate(1..99, "odd"), Severity::Error).contains("line 1, column 1"));
        assert!(
            render(&source.locate(99..99, "odd"), Severity::Error).contains("line 2, column 2")
        );
    }

    #[test]
    fn only_a_terminal_is_told_of_flags() {
        let diagnostic =
            Diagnostic::new("too many").advise("ask for fewer").advise(Advice::Raise("limit"));
        assert_eq!(message(&diagnostic), "too many; ask for fewer; raise --limit");
        assert_eq!(diagnostic.message(), "too many; ask for fewer");
    }
}
