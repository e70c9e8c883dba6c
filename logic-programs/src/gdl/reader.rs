//! Reading KIF and the infix notation into the same trees.

use casefile_io::Normalised;

use crate::Error;
use crate::cursor::Cursor;
use crate::error::Place;
use crate::limits::NESTING;

/// A word with its arguments. Connectives are the words `<=`, `and`, `or` and `not`.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub word: String,
    pub is_variable: bool,
    pub args: Vec<Tree>,
    pub place: Place,
}

impl Tree {
    fn connective(word: &str, args: Vec<Tree>, place: Place) -> Tree {
        Tree { word: word.to_owned(), is_variable: false, args, place }
    }
}

/// The sentences of `source`. It is KIF if it starts with a bracket, which no infix rule does.
pub(super) fn read(source: &str) -> Result<Vec<Tree>, Error> {
    let source = Normalised::new(source);
    let mut reader = Reader {
        cursor: Cursor::new(&source, 0),
        previous: Place::default(),
        is_kif: true,
        depth: 0,
    };
    reader.skip();
    reader.is_kif = reader.cursor.peek() == Some('(');
    let mut sentences = Vec::new();
    while reader.cursor.peek().is_some() {
        sentences.push(if reader.is_kif { reader.list(None)? } else { reader.rule()? });
    }
    Ok(sentences)
}

const IF: [&str; 7] = ["<==", "<=", ":-", "<-", "⇐", "←", "⟸"];
const AND: [&str; 6] = ["∧", "&&", "&", "/\\", "^", ","];
const OR: [&str; 4] = ["∨", "||", "|", "\\/"];
const NOT: [&str; 5] = ["~", "¬", "∼", "\\+", "!"];
const DISTINCT: [&str; 4] = ["!=", "≠", "\\==", "\\="];

/// The cursor always stands at a token, or at the end.
struct Reader<'a> {
    cursor: Cursor<'a>,
    previous: Place,
    is_kif: bool,
    depth: usize,
}

fn in_infix_word(next: char) -> bool {
    next.is_alphanumeric() || next == '_' || next == '\''
}

impl Reader<'_> {
    fn skip(&mut self) {
        loop {
            self.cursor.skip_spaces();
            let starts_line = self.cursor.here().line > self.previous.line;
            match self.cursor.peek() {
                Some('%' | '#') if starts_line || !self.is_kif => self.cursor.skip_line(),
                Some(';') if starts_line || self.is_kif => self.cursor.skip_line(),
                _ => return,
            }
        }
    }

    fn finish_token(&mut self, start: Place) {
        self.previous = start.to(self.cursor.here());
        self.skip();
    }

    fn eat(&mut self, spellings: &[&str]) -> bool {
        let start = self.cursor.here();
        let found = spellings.iter().any(|spelling| self.cursor.eat(spelling));
        if found {
            self.finish_token(start);
        }
        found
    }

    /// Eats a connective written as a word, in any letter case.
    fn eat_word(&mut self, word: &str) -> bool {
        let next = self.cursor.rest().split(|next| !in_infix_word(next)).next().unwrap_or_default();
        next.eq_ignore_ascii_case(word) && self.eat(&[next])
    }

    fn expected(&self, what: &str) -> Error {
        match self.cursor.peek() {
            None => self.previous.error(format!("the text ends here, but {what} must follow")),
            Some(';') => self
                .cursor
                .next_place()
                .error("`;` could mean \"or\" or start a comment")
                .advise("write `|` for one and `%` for the other"),
            Some(next) => self.cursor.next_place().error(match next {
                ')' if self.depth == 0 => "this bracket closes nothing".to_owned(),
                _ if in_infix_word(next) => format!("expected {what} before this word"),
                _ => format!("expected {what}, found `{}`", next.escape_debug()),
            }),
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth >= NESTING {
            return Err(self.previous.error(format!(
                "brackets and negations are nested more than {NESTING} deep here"
            )));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn word(&mut self) -> Result<Tree, Error> {
        let start = self.cursor.here();
        let has_mark = self.cursor.eat("?");
        let word = if self.is_kif {
            self.cursor.take_while(|next| {
                !next.is_whitespace() && !next.is_control() && !"();,".contains(next)
            })
        } else {
            self.cursor.take_while(in_infix_word)
        };
        if word.is_empty() {
            return Err(self.expected("a name"));
        }
        self.finish_token(start);
        let is_variable = has_mark
            || (!self.is_kif
                && word.starts_with(|first: char| first.is_uppercase() || first == '_'));
        let word = if self.is_kif { word.to_lowercase() } else { word.to_owned() };
        let word = if has_mark { format!("?{word}") } else { word };
        Ok(Tree { word, is_variable, args: Vec::new(), place: self.previous })
    }

    /// A KIF expression inside the sentence that opens at `sentence`.
    fn list(&mut self, sentence: Option<Place>) -> Result<Tree, Error> {
        if !self.eat(&["("]) {
            return self.word();
        }
        let opening = self.previous;
        let unclosed = || sentence.unwrap_or(opening).error("this bracket is never closed");
        self.nested(|this| {
            let mut tree = this.word()?;
            if tree.word == "<=" && sentence.is_some() {
                return Err(unclosed());
            }
            while !this.eat(&[")"]) {
                this.cursor.peek().ok_or_else(unclosed)?;
                tree.args.push(this.list(sentence.or(Some(opening)))?);
            }
            Ok(Tree { place: opening.to(this.previous), ..tree })
        })
    }

    /// A rule ends where no connective carries it on.
    fn rule(&mut self) -> Result<Tree, Error> {
        let head = self.term()?;
        let start = head.place;
        if !self.eat(&IF) {
            self.eat(&["."]);
            return Ok(head);
        }
        let body = self.disjunction()?;
        let place = start.to(self.previous);
        if !self.eat(&["."])
            && self.cursor.peek().is_some()
            && self.cursor.here().line == self.previous.line
        {
            return Err(self.expected("∧, ∨ or the end of the line"));
        }
        Ok(Tree::connective("<=", vec![head, body], place))
    }

    fn chain(
        &mut self,
        word: &str,
        symbols: &[&str],
        part: fn(&mut Self) -> Result<Tree, Error>,
    ) -> Result<Tree, Error> {
        let start = self.cursor.here();
        let mut parts = vec![part(self)?];
        while self.eat(symbols) || self.eat_word(word) {
            parts.push(part(self)?);
        }
        Ok(Tree::connective(word, parts, start.to(self.previous)))
    }

    fn disjunction(&mut self) -> Result<Tree, Error> {
        self.chain("or", &OR, |this| this.chain("and", &AND, Self::literal))
    }

    fn literal(&mut self) -> Result<Tree, Error> {
        let start = self.cursor.here();
        if self.eat(&NOT) || self.eat_word("not") {
            let negated = self.nested(Self::literal)?;
            return Ok(Tree::connective("not", vec![negated], start.to(self.previous)));
        }
        if self.eat(&["("]) {
            return self.bracketed(Self::disjunction);
        }
        let term = self.term()?;
        if !self.eat(&DISTINCT) {
            return Ok(term);
        }
        let other = self.term()?;
        Ok(Tree::connective("distinct", vec![term, other], start.to(self.previous)))
    }

    /// What follows an opening bracket, and its closing one.
    fn bracketed<T>(&mut self, inside: fn(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let opening = self.previous;
        self.nested(|this| {
            let content = inside(this)?;
            if this.eat(&[")"]) {
                return Ok(content);
            }
            let is_missing_comma = this.cursor.here().line == this.previous.line
                && this.cursor.peek().is_some_and(in_infix_word);
            Err(if is_missing_comma {
                this.expected("`,`, a connective or `)`")
            } else {
                opening.error("this bracket is never closed")
            })
        })
    }

    fn term(&mut self) -> Result<Tree, Error> {
        let mut tree = self.word()?;
        if self.eat(&["("]) {
            tree.args = self.bracketed(|this| {
                let mut args = vec![this.term()?];
                while this.eat(&[","]) {
                    args.push(this.term()?);
                }
                Ok(args)
            })?;
            tree.place = tree.place.to(self.previous);
        }
        Ok(tree)
    }
}
