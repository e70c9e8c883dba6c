//! JSON values that remember where they stand, so that every error has a place.

use std::fmt;

use casefile_io::{is_blank, list, nearest};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::ParseError;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    document: &'a str,
    text: &'a str,
}

/// Parses `text` and hands its top value to `interpret`.
pub(super) fn read<T>(
    text: &str,
    interpret: fn(Node) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    let content = text.trim_matches(is_blank);
    match serde_json::from_str::<&RawValue>(content) {
        Ok(value) => interpret(Node { document: text, text: value.get() }),
        Err(error) => Err(syntax_error(text, content, &error)),
    }
}

/// Places an error in `content`, which is a slice of `document`, and names its likely cause.
fn syntax_error(document: &str, content: &str, error: &serde_json::Error) -> ParseError {
    let line = content.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(content);
    let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let cause = match rest.chars().next() {
        _ if error.is_eof() => "the file seems cut short".to_owned(),
        Some('“' | '”' | '„') => {
            "it has curly quotes, as a word processor writes them; replace them with \"".to_owned()
        }
        Some(blank) if is_blank(blank) && !blank.is_ascii() => format!(
            "it has a special or invisible space (U+{:04X}); replace those with plain spaces",
            u32::from(blank)
        ),
        _ => "look for a missing, extra or curly quote, or a comma or bracket".to_owned(),
    };
    ParseError::at(document, &rest[..0], format!("this is not valid JSON: {cause}"))
}

impl<'a> Node<'a> {
    pub fn error(self, message: impl ToString) -> ParseError {
        ParseError::at(self.document, self.text, message)
    }

    /// Gives an error this value's place.
    pub fn check<T>(self, result: Result<T, impl ToString>) -> Result<T, ParseError> {
        result.map_err(|error| self.error(error))
    }

    pub fn parse<T: Deserialize<'a>>(self, expected: &str) -> Result<T, ParseError> {
        serde_json::from_str(self.text).map_err(|_| self.error(format!("expected {expected}")))
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    pub fn string(self) -> Result<String, ParseError> {
        self.parse("a name in double quotes")
    }

    pub fn boolean(self) -> Result<bool, ParseError> {
        self.parse("true or false")
    }

    pub fn each<T>(
        self,
        read: impl FnMut(Node<'a>) -> Result<T, ParseError>,
    ) -> Result<Vec<T>, ParseError> {
        let items: Vec<&RawValue> = self.parse("a list in square brackets")?;
        items.into_iter().map(|item| Node { text: item.get(), ..self }).map(read).collect()
    }

    pub fn object(self) -> Result<Object<'a>, ParseError> {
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
    pub fn allow_only(self, known: &[&str]) -> Result<Object<'a>, ParseError> {
        for (index, (key, value)) in self.fields.iter().enumerate() {
            if !known.contains(&key.as_str()) {
                let near = nearest(key, known.iter().copied());
                let expected = list(if near.is_empty() { known } else { &near }, "or");
                return Err(value.error(format!("unknown field {key:?}; expected {expected}")));
            } else if self.fields[..index].iter().any(|(other, _)| other == key) {
                return Err(value.error(format!("the field {key:?} is given twice; keep one")));
            }
        }
        Ok(self)
    }

    /// A field that is null counts as missing.
    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Result<T, ParseError>,
    ) -> Result<Option<T>, ParseError> {
        let field = self.fields.iter().find(|(other, value)| other == key && !value.is_null());
        field.map(|&(_, value)| read(value)).transpose()
    }

    pub fn get(&self, key: &str) -> Result<Node<'a>, ParseError> {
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
