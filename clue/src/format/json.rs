//! JSON values that remember where they stand, so that every error has a place.

use std::fmt;

use casefile_io::{list, nearest};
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
    // A file that is valid as it stands keeps its notes letter for letter.
    match top(text) {
        Ok(node) => interpret(node),
        Err(_) => super::read_normalised(text, |text| read_as_pasted(text, interpret)),
    }
}

fn top(document: &str) -> Result<Node<'_>, serde_json::Error> {
    Ok(Node { document, text: serde_json::from_str::<&RawValue>(document)?.get() })
}

/// The same for text that may have been through a word processor.
fn read_as_pasted<T>(
    text: &str,
    interpret: fn(Node) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    let error = match top(text) {
        Ok(node) => return interpret(node),
        Err(error) => error,
    };
    // Each replacement has the length of what it replaces, so places stay right.
    if let Ok(node) = top(&text.replace('“', "  \"").replace('”', "\"  ")) {
        return interpret(node);
    }
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(&text[text.len()..]);
    let at = line.floor_char_boundary(error.column().saturating_sub(1));
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let advice = if error.is_eof() {
        "the file seems cut short"
    } else {
        "look for a missing or extra quote, comma or bracket"
    };
    Err(ParseError::at(text, &line[at..at], format!("this is not valid JSON ({cause}); {advice}")))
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
