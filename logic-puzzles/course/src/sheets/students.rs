//! Students' names: a class list, and finding a student in it.

use casefile_io::{CommandError, Diagnostic, Source, normalised, without_comment};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Student;

const MAX_STUDENTS: usize = 2_000;
const LONGEST_FILE_NAME: usize = 60;

/// A name on each line, with `#` comments.
pub fn read_names(source: &Source) -> Result<Vec<String>, CommandError> {
    let refuse = |line: &str, cause: &str, advice: &str| {
        Err(Diagnostic::new(cause).advise(advice).at(&source.text, line).in_source(source).into())
    };
    let mut names = Vec::new();
    let mut seen = FxHashSet::default();
    for line in source.text.lines().map(without_comment).filter(|line| !line.is_empty()) {
        let mut words = name_words(line);
        words.sort();
        if words.is_empty() {
            return refuse(line, "this is no name", "write a student's name on each line");
        } else if !seen.insert(words.concat())
            || !seen.insert(format!("/{}", file_name(line).to_lowercase()))
        {
            return refuse(line, "two students have this name", "add a number to one");
        } else if names.len() == MAX_STUDENTS {
            return refuse(
                line,
                &format!("the limit is {MAX_STUDENTS} students"),
                "split the class",
            );
        }
        names.push(normalised(line).into_owned());
    }
    if names.is_empty() {
        refuse(&source.text, "there is no name here", "write one on each line")
    } else {
        Ok(names)
    }
}

/// The words of a name in small letters, without their punctuation.
fn name_words(name: &str) -> Vec<String> {
    let name = normalised(name).to_lowercase();
    let words = name
        .split([' ', ',', '_', '\t'])
        .map(|word| word.chars().filter(|c| c.is_alphanumeric()).collect());
    words.filter(|word: &String| !word.is_empty()).collect()
}

/// The one student who is called `name`. The family name may come first, and spaces do not count.
pub fn find<'a>(students: &'a [Student], name: &str) -> Option<&'a Student> {
    let wanted = name_words(name).concat();
    let is_called = |student: &&Student| {
        let words = name_words(&student.name);
        (0..words.len()).any(|split| [&words[split..], &words[..split]].concat().concat() == wanted)
    };
    students.iter().filter(is_called).exactly_one().ok()
}

/// The name that a student wrote above their answers, as `Name: Ada`.
pub fn signature(text: &str) -> Option<&str> {
    let fields = text.lines().filter_map(|line| line.split_once(':'));
    let mut names = fields
        .filter(|(field, _)| field.trim_matches(['*', '#', ' ']).eq_ignore_ascii_case("name"));
    names.next().map(|(_, name)| name.trim_matches(['*', ' ']))
}

/// `name` as it can stand in a path on any system.
pub(crate) fn file_name(name: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || " -_()".contains(c) { c } else { '_' };
    let name: String = normalised(name).chars().map(safe).take(LONGEST_FILE_NAME).collect();
    if name.trim().is_empty() { "_".to_owned() } else { name.trim().to_owned() }
}
