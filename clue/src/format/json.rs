//! JSON values that remember where they stand, so that every error has a place.

use std::fmt;

use casefile_io::{Diagnostic, is_blank, list, nearest};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::GameError;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    document: &'a str,
    text: &'a str,
}

/// Parses `text` and hands its top value to `interpret`.
pub(super) fn read<T>(
    text: &str,
    interpret: fn(Node) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let content = text.trim_matches(is_blank);
    match serde_json::from_str::<&RawValue>(content) {
        Ok(value) => interpret(Node { document: text, text: value.get() }),
        Err(error) => Err(syntax_error(text, content, &error)),
    }
}

/// Places an error in `content`, which is a slice of `document`, and names its likely cause.
fn syntax_error(document: &str, content: &str, error: &serde_json::Error) -> Diagnostic {
    let line = content.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(content);
    let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let invalid = |why: &str| Diagnostic::new(format!("this is not valid JSON: {why}"));
    let fault = match rest.chars().next() {
        _ if error.is_eof() => invalid("the file seems cut short"),
        Some('“' | '”' | '„') => {
            invalid("it has curly quotes, as a word processor writes them")
                .advise("replace them with \"")
        }
        Some(blank) if is_blank(blank) && !blank.is_ascii() => {
            invalid(&format!("it has a special or invisible space (U+{:04X})", u32::from(blank)))
                .advise("replace those with plain spaces")
        }
        _ => Diagnostic::new("this is not valid JSON")
            .advise("look for a missing, extra or curly quote, or a comma or bracket"),
    };
    fault.at(document, &rest[..0])
}

impl<'a> Node<'a> {
    pub fn error(self, cause: impl fmt::Display) -> Diagnostic {
        Diagnostic::new(cause).at(self.document, self.text)
    }

    /// Gives an error this value's place.
    pub fn check<T>(self, result: Result<T, GameError>) -> Result<T, Diagnostic> {
        result.map_err(|error| Diagnostic::from(error).at(self.document, self.text))
    }

    pub fn parse<T: Deserialize<'a>>(self, expected: &str) -> Result<T, Diagnostic> {
        serde_json::from_str(self.text).map_err(|_| self.error(format!("expected {expected}")))
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    pub fn string(self) -> Result<String, Diagnostic> {
        self.parse("a name in double quotes")
    }

    pub fn boolean(self) -> Result<bool, Diagnostic> {
        self.parse("true or false")
    }

    pub fn each<T>(
        self,
        read: impl FnMut(Node<'a>) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        let items: Vec<&RawValue> = self.parse("a list in square brackets")?;
        items.into_iter().map(|item| Node { text: item.get(), ..self }).map(read).collect()
    }

    pub fn object(self) -> Result<Object<'a>, Diagnostic> {
        let Pairs(pairs) = self.parse("an object in curly brackets")?;
        let field = |(key, value): (String, &'a RawValue)| {
            (key.trim().to_lowercase(), Node { text: value.get(), ..self })
        };
        Ok(Object { node: self, fields: pairs.into_iter().map(field).collect() })
    }
}

pub(super) struct Object<'a> {
    node: Node<'a>,
    fields: Vec<(String, Node<'a>)>,
}

impl<'a> Object<'a> {
    /// Refuses a field that is unknown or repeated: passing over it could lose an observation.
    pub fn allow_only(self, known: &[&str]) -> Result<Object<'a>, Diagnostic> {
        for (index, (key, value)) in self.fields.iter().enumerate() {
            if !known.contains(&key.as_str()) {
                let near = nearest(key, known.iter().copied());
                let expected = list(if near.is_empty() { known } else { &near }, "or");
                let unknown = value.error(format!("unknown field {key:?}"));
                return Err(unknown.advise(format!("expected {expected}")));
            } else if self.fields[..index].iter().any(|(other, _)| other == key) {
                let repeated = value.error(format!("the field {key:?} is given twice"));
                return Err(repeated.advise("keep one"));
            }
        }
        Ok(self)
    }

    /// A field that is null counts as missing.
    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        let field = self.fields.iter().find(|(other, value)| other == key && !value.is_null());
        field.map(|&(_, value)| read(value)).transpose()
    }

    pub fn get(&self, key: &str) -> Result<Node<'a>, Diagnostic> {
        self.optional(key, Ok)?
            .ok_or_else(|| self.node.error(format!("the field {key:?} is missing")))
    }
}

/// An object's fields in order, repeats included.
struct Pairs<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Pairs<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Pairs(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Pairs<'de> {
    type Value = Pairs<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
