//! Typing an entry.
//!
//! A name is taken as soon as its first letters are enough, so a turn needs few keys. People also
//! type names out, and then the spare letters must not spill into the next part. So every reading
//! of the keys so far is kept alive; the one that takes them as new names is shown, until it fails.
//! Someone who types spaces means each word as one name, and then that reading is shown.

use super::draft::{Context, Draft, Kind, Part, Value};
use super::{Edit, Target};
use crate::Event;

const MOST_READINGS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub draft: Draft,
    pub part: Part,
    /// The letters typed for `part` so far.
    pub typed: String,
    /// The rest of the name that was just taken.
    spare: String,
    /// The last key was one of a name's spare letters.
    spelling_out: bool,
    /// What was taken since the last space.
    taken: Vec<Value>,
}

#[derive(Clone)]
pub(in crate::session) struct Form {
    pub target: Target,
    /// Never empty; the first is shown.
    readings: Vec<Reading>,
    is_spaced: bool,
    /// A key that fits nothing.
    pub refused: Option<char>,
}

/// A label as it is typed: in lower case, without spaces.
pub fn letters(label: &str) -> String {
    label
        .chars()
        .filter(|c| !c.is_whitespace() && !"-.'".contains(*c))
        .flat_map(char::to_lowercase)
        .collect()
}

impl Reading {
    /// The options that `typed` starts, each with its remaining letters. If it starts none, those
    /// with a later word that it starts.
    pub fn matches(&self, typed: &str, context: Context) -> Vec<(Value, String)> {
        let options = self.draft.options(self.part, context);
        let matching = |later_words: bool| -> Vec<(Value, String)> {
            let rest = |value: Value| {
                let label = value.label(context.game);
                // `?missed` and its like answer to their sign alone, or spare letters would pick them.
                let gaps = label
                    .match_indices([' ', '-'])
                    .filter(|_| later_words && !label.starts_with(['?', '+']))
                    .map(|(at, _)| at + 1);
                [0].into_iter().chain(gaps).find_map(|at| {
                    Some((value, letters(&label[at..]).strip_prefix(typed)?.to_owned()))
                })
            };
            options.iter().filter_map(|&value| rest(value)).collect()
        };
        let first_words = matching(false);
        if first_words.is_empty() { matching(true) } else { first_words }
    }

    /// Takes `value` and moves to the next part that is open. If none is, it rests on the next
    /// part, where a foregone answer can still be overruled.
    fn take(&mut self, value: Value, context: Context) {
        self.draft.choose(self.part, value, context);
        self.taken.push(value);
        self.typed.clear();
        let parts = self.draft.parts(context);
        let later =
            &parts[parts.iter().position(|&part| part == self.part).map_or(0, |at| at + 1)..];
        // Whether a fact is "has" or "lacks" is always worth asking.
        let is_fact = !matches!(self.draft.kind(), Kind::Suggests | Kind::Accuses);
        let is_open = |part: &&Part| {
            self.draft.value(**part, context).is_none()
                || **part == Part::Kind && is_fact && self.part == Part::Player
        };
        self.part = *later
            .iter()
            .find(is_open)
            .or(parts.iter().find(is_open))
            .or(later.first())
            .unwrap_or(&self.part);
    }

    /// This reading with `key` as part of a new name, if it can be.
    fn with_letter(&self, key: char, context: Context) -> Option<Reading> {
        let typed = self.typed.clone() + &letters(&key.to_string());
        let mut next = Reading { typed, spare: String::new(), spelling_out: false, ..self.clone() };
        match &self.matches(&next.typed, context)[..] {
            [] => {
                let position = (key.to_digit(10)? as usize + 9) % 10;
                next.take(*self.draft.options(self.part, context).get(position)?, context);
            }
            [(only, rest)] => {
                next.take(*only, context);
                next.spare = rest.clone();
            }
            _ => {}
        }
        Some(next)
    }

    fn with_spare_letter(&self, key: char) -> Option<Reading> {
        let spare = self.spare.strip_prefix(&letters(&key.to_string()))?.to_owned();
        Some(Reading { spare, spelling_out: true, ..self.clone() })
    }

    /// Orders readings of one word: the fewest names first, and half a second word last.
    fn strain(&self) -> (bool, usize, bool) {
        let stops_in_later_word =
            self.taken.is_empty() && self.spelling_out && !self.spare.is_empty();
        (stops_in_later_word, self.taken.len(), !self.spelling_out)
    }

    /// The spare letters outlive a space only where the name has one.
    fn end_word(&mut self, context: Context) {
        if let Some(value) = std::mem::take(&mut self.taken).pop() {
            let label = value.label(context.game);
            if !label.match_indices(' ').any(|(at, _)| letters(&label[at..]) == self.spare) {
                self.spare.clear();
            }
        }
        self.spelling_out = false;
    }

    /// Takes the name that the typed letters spell, or else the first that they start.
    fn take_typed(&mut self, context: Context) {
        let matches = self.matches(&self.typed, context);
        if let Some((value, _)) =
            matches.iter().find(|(_, rest)| rest.is_empty()).or(matches.first())
        {
            self.take(*value, context);
        }
    }

    /// Goes to the part whose position `wanted` gives from the current one.
    fn shift_part(&mut self, wanted: impl Fn(usize) -> usize, context: Context) {
        let parts = self.draft.parts(context);
        let at = parts.iter().position(|&part| part == self.part).unwrap_or(0);
        self.part = parts[wanted(at).min(parts.len() - 1)];
        self.typed.clear();
    }

    fn cycle_value(&mut self, forward: bool, context: Context) {
        let mut options = self.draft.options(self.part, context);
        if !forward {
            options.reverse();
        }
        let current =
            options.iter().position(|&value| Some(value) == self.draft.value(self.part, context));
        if let Some(&next) = options.iter().cycle().nth(current.map_or(0, |at| at + 1)) {
            self.draft.choose(self.part, next, context);
        }
        self.typed.clear();
    }
}

impl Form {
    pub fn new(target: Target, draft: Draft, part: Part) -> Form {
        let reading = Reading {
            draft,
            part,
            typed: String::new(),
            spare: String::new(),
            spelling_out: false,
            taken: Vec::new(),
        };
        Form { target, readings: vec![reading], is_spaced: false, refused: None }
    }

    pub fn shown(&self) -> &Reading {
        &self.readings[0]
    }

    fn type_letter(&mut self, key: char, context: Context) {
        let mut next: Vec<Reading> = Vec::new();
        for reading in &self.readings {
            // While the cursor rests on a name just taken, its own letters do not start another.
            let rests = reading.draft.event(context).is_some()
                && reading.draft.parts(context).last() == Some(&reading.part)
                && reading.draft.is_chosen(reading.part);
            let mut both = [reading.with_letter(key, context), reading.with_spare_letter(key)];
            if rests
                || both[1]
                    .as_ref()
                    .is_some_and(|spelt| spelt.spare.is_empty() && reading.spelling_out)
            {
                both.reverse();
            }
            next.extend(both.into_iter().flatten());
        }
        next.dedup();
        if self.is_spaced {
            next.sort_by_key(Reading::strain);
        }
        next.truncate(MOST_READINGS);
        if next.is_empty() { self.refused = Some(key) } else { self.readings = next }
    }

    fn type_key(&mut self, key: char, context: Context) {
        if !matches!(key, ' ' | ',') {
            if !letters(&key.to_string()).is_empty() {
                self.type_letter(key, context);
            }
            return;
        }
        self.is_spaced = true;
        self.readings.sort_by_key(Reading::strain);
        self.readings.truncate(1);
        let reading = &mut self.readings[0];
        // A space may also lie inside a name, so it takes only a name that is spelt out.
        if reading.matches(&reading.typed, context).iter().any(|(_, rest)| rest.is_empty()) {
            reading.take_typed(context);
        }
        reading.end_word(context);
    }

    /// Returns the event if the entry is complete and confirmed.
    pub fn apply(&mut self, edit: Edit, context: Context) -> Option<Event> {
        self.refused = None;
        if let Edit::Type(key) = edit {
            self.type_key(key, context);
            return None;
        }
        self.readings.truncate(1);
        let reading = &mut self.readings[0];
        match edit {
            Edit::Confirm if !reading.typed.is_empty() => reading.take_typed(context),
            Edit::Confirm => {
                match (reading.draft.event(context), reading.draft.value(reading.part, context)) {
                    (Some(event), _) => return Some(event),
                    (None, Some(value)) => reading.take(value, context),
                    (None, None) => {}
                }
            }
            Edit::Choose(value)
                if reading.draft.options(reading.part, context).contains(&value) =>
            {
                reading.take(value, context);
            }
            Edit::Focus(part) if reading.draft.parts(context).contains(&part) => {
                reading.part = part;
                reading.typed.clear();
            }
            Edit::Backspace if reading.typed.pop().is_some() => {}
            Edit::Backspace | Edit::PreviousPart => {
                reading.shift_part(|at| at.saturating_sub(1), context);
            }
            Edit::NextPart => reading.shift_part(|at| at + 1, context),
            Edit::FirstPart => reading.shift_part(|_| 0, context),
            Edit::LastPart => reading.shift_part(|_| usize::MAX, context),
            Edit::PreviousValue => reading.cycle_value(false, context),
            Edit::NextValue => reading.cycle_value(true, context),
            Edit::Type(_) | Edit::Choose(_) | Edit::Focus(_) => {}
        }
        reading.spare.clear();
        reading.taken.clear();
        None
    }
}
