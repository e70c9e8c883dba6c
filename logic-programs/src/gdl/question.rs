//! Questions about knowledge, in a little English.
//!
//! ```text
//! claim := part { and part } { or … }
//! part  := not part | ( claim ) | [does] ROLE [does not] know(s) [that | whether | if] part | FLUENT
//! ```

use itertools::Itertools;

use super::{Game, Role, typed};
use crate::Error;
use crate::limits::NESTING;

const VERBS: &[&str] = &["know", "knows", "does", "doesn't"];
const AND: &[&str] = &["and", "&", "∧"];
const OR: &[&str] = &["or", "|", "∨"];

pub(super) enum Claim {
    Fluent(usize),
    Terminal,
    Not(Box<Claim>),
    Joined { is_and: bool, parts: Vec<Claim> },
    Knows { role: Role, whether: bool, what: Box<Claim> },
}

impl Claim {
    pub fn reading(&self, game: &Game) -> String {
        let part = |claim: &Claim| match claim {
            Claim::Fluent(_) | Claim::Terminal => claim.reading(game),
            _ => format!("({})", claim.reading(game)),
        };
        match self {
            Claim::Fluent(fluent) => game.fluents[*fluent].text.clone(),
            Claim::Terminal => "terminal".to_owned(),
            Claim::Not(negated) => format!("not {}", part(negated)),
            Claim::Joined { is_and, parts } => {
                parts.iter().map(part).join(if *is_and { " and " } else { " or " })
            }
            Claim::Knows { role, whether, what } => {
                format!(
                    "{} knows {} {}",
                    game.players[role.0].name,
                    if *whether { "whether" } else { "that" },
                    part(what)
                )
            }
        }
    }
}

pub(super) fn parse(question: &str, game: &Game) -> Result<Claim, Error> {
    let question = casefile_io::normalised(question);
    let text = question.trim().trim_end_matches(['?', '.']).replace('’', "'");
    let mut tokens = tokens(&text);
    tokens.reverse();
    let mut parser = Parser { game, tokens, depth: 0, is_in_knows: false };
    let claim = parser.joined(false)?;
    if parser.tokens.is_empty() {
        Ok(claim)
    } else {
        Err(parser.expected("`and`, `or` or the end"))
    }
}

/// Words and signs. A word keeps the arguments that follow it without a space.
fn tokens(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    let mut word = String::new();
    let mut depth = 0usize;
    for next in text.chars() {
        let opens_arguments = next == '(' && !word.is_empty() && !is_keyword(&word);
        if depth > 0 || opens_arguments || !(next.is_whitespace() || "()~¬&|∧∨".contains(next))
        {
            depth = depth + usize::from(next == '(') - usize::from(next == ')');
            word.push(next);
        } else {
            tokens.extend([std::mem::take(&mut word), next.to_string()]);
        }
    }
    tokens.push(word);
    tokens.retain(|token| !token.trim().is_empty());
    tokens
}

fn is_keyword(token: &str) -> bool {
    let keywords = ["and", "or", "not", "know", "knows", "that", "whether", "if", "is", "holds"];
    keywords.iter().any(|keyword| token.eq_ignore_ascii_case(keyword)) || "()~¬&|∧∨".contains(token)
}

struct Parser<'g> {
    game: &'g Game,
    /// The next one is last.
    tokens: Vec<String>,
    depth: usize,
    /// Inside what someone knows, with no bracket since.
    is_in_knows: bool,
}

impl Parser<'_> {
    fn is_ahead(&self, distance: usize, words: &[&str]) -> bool {
        let token = self.tokens.iter().rev().nth(distance);
        token.is_some_and(|token| words.iter().any(|word| token.eq_ignore_ascii_case(word)))
    }

    fn eat(&mut self, words: &[&str]) -> bool {
        self.is_ahead(0, words) && self.tokens.pop().is_some()
    }

    fn expected(&self, what: &str) -> Error {
        let found = self.tokens.last().map_or("its end".to_owned(), |token| format!("`{token}`"));
        Error::request(format!("expected {what} in the question, found {found}"))
            .advise("ask as in \"does bob know whether alice knows p?\"")
    }

    fn joined(&mut self, is_and: bool) -> Result<Claim, Error> {
        let mut parts = Vec::new();
        while parts.is_empty() || self.eat(if is_and { AND } else { OR }) {
            parts.push(if is_and { self.part()? } else { self.joined(true)? });
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Claim::Joined { is_and, parts } })
    }

    fn part(&mut self) -> Result<Claim, Error> {
        if self.depth >= NESTING {
            return Err(Error::request(format!("the question is nested more than {NESTING} deep")));
        }
        self.depth += 1;
        self.eat(&["does", "is"]);
        self.eat(&["the"]);
        let claim = if self.eat(&["not", "~", "¬"]) {
            Claim::Not(Box::new(self.part()?))
        } else if self.eat(&["("]) {
            let outer = std::mem::take(&mut self.is_in_knows);
            let claim = self.joined(false)?;
            self.is_in_knows = outer;
            if !self.eat(&[")"]) {
                return Err(self.expected("`)`"));
            }
            claim
        } else if self.is_ahead(1, VERBS) || self.is_ahead(1, &["not"]) {
            self.knows()?
        } else {
            self.fluent()?
        };
        self.depth -= 1;
        Ok(claim)
    }

    fn knows(&mut self) -> Result<Claim, Error> {
        let role = self.game.role(&self.tokens.pop().unwrap_or_default())?;
        if self.game.players[role.0].is_chance() {
            return Err(Error::request("`random` is chance, and knows nothing"));
        }
        self.eat(&["does"]);
        let is_denied = self.eat(&["not", "doesn't"]);
        if !self.eat(&["know", "knows"]) {
            return Err(self.expected("`know`"));
        }
        let whether = !self.eat(&["that"]) && self.eat(&["whether", "if"]);
        if whether && self.is_ahead(0, &["or"]) && self.is_ahead(1, &["not"]) {
            self.tokens.truncate(self.tokens.len() - 2);
        }
        let is_bracketed = self.is_ahead(0, &["("]);
        let is_nested = std::mem::replace(&mut self.is_in_knows, true);
        let claim = Claim::Knows { role, whether, what: Box::new(self.part()?) };
        self.is_in_knows = is_nested;
        let goes_on_with_knower = (2..=3).any(|distance| self.is_ahead(distance, VERBS));
        if (self.is_ahead(0, AND) || self.is_ahead(0, OR))
            && (is_nested || !(is_bracketed || goes_on_with_knower))
        {
            return Err(Error::request("it is unclear how far `knows` reaches")
                .advise("write `bob knows (p or q)` or `(bob knows p) or q`"));
        }
        Ok(if is_denied { Claim::Not(Box::new(claim)) } else { claim })
    }

    fn fluent(&mut self) -> Result<Claim, Error> {
        let mut words = std::iter::from_fn(|| self.tokens.pop_if(|token| !is_keyword(token)));
        let written = words.join(" ");
        let text = written.strip_suffix(" true").unwrap_or(&written);
        let text =
            text.strip_prefix("true(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
        let fluents = || self.game.fluents.iter().map(|fluent| fluent.text.as_str());
        let claim = match typed::find(text, fluents()) {
            Some(fluent) => Claim::Fluent(fluent),
            None if text.is_empty() => return Err(self.expected("a fluent")),
            None if text.eq_ignore_ascii_case("terminal") => Claim::Terminal,
            None => {
                let near = casefile_io::nearest(text, fluents());
                let shown = if near.is_empty() { fluents().take(5).collect() } else { near };
                return Err(Error::request(format!(
                    "`{text}` is never a fluent of this game, whose fluents include {}",
                    casefile_io::list(shown, "and")
                )));
            }
        };
        if self.is_ahead(0, &["is"]) && self.is_ahead(1, &["true", "false"]) {
            let is_false = self.is_ahead(1, &["false"]);
            self.tokens.truncate(self.tokens.len() - 2);
            return Ok(if is_false { Claim::Not(Box::new(claim)) } else { claim });
        }
        self.eat(&["holds"]);
        Ok(claim)
    }
}
