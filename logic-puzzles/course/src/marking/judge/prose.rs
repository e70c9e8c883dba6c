//! Telling what an answer claims from the reasons and courtesies around it.

use itertools::Itertools;

use super::{Undecided, unclear};

const GREETINGS: &str =
    "thanks thank thx cheers regards best kind sincerely yours bye sent hope have";
const COURTESIES: &str =
    "thanks thank thx ty you cheers regards best bye hi hello dear prof professor very much";
const MAX_LINES_OF_A_GREETING: usize = 5;
const MAX_WORDS_OF_A_GREETING: usize = 8;

/// Words with which a student doubts an answer, or takes it back.
const HEDGES: &str = "? maybe perhaps possibly might unsure idk dunno actually wait sorry oops kidding jk \
                      scratch ignore edit correction wrong incorrect mistake ps";
const STARTS_REASON: &str = "because since as cause cuz bc coz due by using via";
/// These start a reason only at the start of a sentence. Elsewhere they set a condition.
const STARTS_CASE: &str =
    "if when whenever suppose supposing assume assuming then for otherwise unless provided except";
const STARTS_CONCLUSION: &str = "so therefore thus hence ∴";
const STARTS_CONTRAST: &str = "but however although though";

/// Whether `word` is one of the words of `list`.
pub fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// `answer` without Markdown's emphasis, a copy of the lines `question`, and a closing greeting.
/// Its lines keep their indentation.
pub fn without_trimmings(answer: &str, question: &[String]) -> String {
    let squeezed = |line: &str| line.split_whitespace().join(" ");
    let plain = answer.replace("**", "").replace("__", "");
    let lines = plain.lines().filter(|line| !line.trim_start().starts_with("```"));
    let mut lines: Vec<String> = lines.map(|line| line.replace('`', "")).collect();
    for copied in question {
        let Some(first) = lines.iter().position(|line| !line.trim().is_empty()) else { break };
        if squeezed(&lines[first]) != squeezed(copied) {
            break;
        }
        lines.drain(..=first);
    }
    let filled = (0..lines.len()).filter(|&at| !lines[at].trim().is_empty());
    let last_ones: Vec<usize> = filled.skip(1).collect();
    let last_ones = &last_ones[last_ones.len().saturating_sub(MAX_LINES_OF_A_GREETING)..];
    if let Some(&start) = last_ones.iter().find(|&&at| is_closing(&lines[at..])) {
        lines.truncate(start);
    }
    lines.join("\n")
}

/// Whether `lines` are a greeting and a signature, with no second thoughts.
fn is_closing(lines: &[String]) -> bool {
    let is_short = |line: &String| {
        let words = words(line);
        let is_innocent = |word: &Word| {
            !is_in(HEDGES, &word.lower) && !is_in("answer not ~ & | -> =", &word.lower)
        };
        words.iter().filter(|word| word.is_alphabetic()).count() <= MAX_WORDS_OF_A_GREETING
            && words.iter().all(is_innocent)
    };
    let greets = words(&lines[0])
        .iter()
        .find(|word| word.is_alphabetic())
        .is_some_and(|word| is_in(GREETINGS, &word.lower));
    greets && lines.iter().all(is_short)
}

/// A word, a number or a sign.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub written: String,
    /// In small letters. Each connective has one spelling, and a line's end is a full stop.
    pub lower: String,
}

impl Word {
    fn new(written: &str, lower: &str) -> Word {
        Word { written: written.to_owned(), lower: lower.to_owned() }
    }

    pub fn is_alphabetic(&self) -> bool {
        self.lower.starts_with(char::is_alphabetic)
    }
}

/// Longer spellings come before their prefixes. An empty meaning drops the sign.
const SIGNS: &[(&[&str], &str)] = &[
    (&["e.g.", "E.g.", "i.e.", "I.e."], ","),
    (&["<->", "<=>", "↔", "≡", "->", "=>", "→", "⊃", "⇒"], "->"),
    (&[":=", "==", "=", "↦"], "="),
    (&["/\\", "&&", "&", "∧", "^"], "&"),
    (&["\\/", "||", "|", "∨"], "|"),
    (&["--", "- ", "–", "—", ";"], ";"),
    (&["! ", "!\n", "!!", "\n", "…"], "."),
    (&["~", "¬", "!", "-"], "~"),
    (&["["], "("),
    (&["]"], ")"),
    (&["*", "_", "\"", "“", "”", "'", "’", "‘", "$", ">", "•", "{", "}"], ""),
];

pub fn words(text: &str) -> Vec<Word> {
    let text = format!("{}\n", text.replace('’', "'"));
    let mut words = Vec::<Word>::new();
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        let sign = SIGNS.iter().find_map(|(spellings, meaning)| {
            Some((spellings.iter().find(|&spelling| rest.starts_with(spelling))?, meaning))
        });
        let length = match sign {
            Some((spelling, _)) => spelling.len(),
            None if first.is_alphanumeric() => {
                rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())
            }
            None => first.len_utf8(),
        };
        let (written, after) = rest.split_at(length);
        let lower = sign.map_or_else(
            || written.trim_end_matches('_').to_lowercase(),
            |(_, meaning)| (*meaning).to_owned(),
        );
        rest = after;
        if let Some(stem) = lower.strip_suffix('n')
            && after.starts_with("'t")
        {
            rest = &after["'t".len()..];
            words.extend([
                Word::new(stem, if stem == "ca" { "can" } else { stem }),
                Word::new("not", "not"),
            ]);
        } else if is_in("cannot cant isnt arent doesnt dont", &lower) {
            words.extend([Word::new("can", "can"), Word::new("not", "not")]);
        } else if !lower.trim().is_empty() {
            words.push(Word::new(written.trim_end_matches('_'), &lower));
        }
    }
    words
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Claim,
    /// It explains a claim, or argues from a supposition.
    Reason,
    /// It limits the claim before it, as in "yes, if p is true".
    Condition,
}

/// A sentence, or a part of one.
#[derive(Debug)]
pub struct Passage {
    pub role: Role,
    pub words: Vec<Word>,
}

impl Passage {
    pub fn has_any(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_in(list, &word.lower))
    }
}

/// Refuses an answer that its writer doubts or takes back.
pub(super) fn require_no_hedge(text: &str) -> Result<(), Undecided> {
    let words = words(text);
    let is_phrase = |pair: &[Word]| {
        let pair = format!("{} {}", pair[0].lower, pair[1].lower);
        ["not sure", "i mean", "i meant", "not know", "no idea", "i guess", "or not", "never mind"]
            .contains(&pair.as_str())
    };
    // Markdown strikes out a word between two `~~`. A double negation has no letter before it.
    let is_struck_out =
        text.match_indices("~~").skip(1).any(|(at, _)| text[..at].ends_with(char::is_alphanumeric));
    if words.iter().any(|word| is_in(HEDGES, &word.lower))
        || words.windows(2).any(is_phrase)
        || is_struck_out
    {
        return unclear("the answer is hedged, or a part of it is taken back");
    }
    Ok(())
}

pub(super) fn passages(text: &str) -> Result<Vec<Passage>, Undecided> {
    require_no_hedge(text)?;
    let mut passages = vec![Passage { role: Role::Claim, words: Vec::new() }];
    let mut starts_sentence = true;
    let mut role = Role::Claim;
    for word in words(text) {
        let lower = word.lower.as_str();
        let is_in_claim = role == Role::Claim;
        let next = match lower {
            "." | ";" => Some(Role::Claim),
            ":" if is_in_claim => Some(Role::Claim),
            "then" if role == Role::Condition => {
                // "If p then q" is a whole thought, and limits nothing.
                passages.last_mut().into_iter().for_each(|last| last.role = Role::Reason);
                Some(Role::Reason)
            }
            _ if is_in(STARTS_CONCLUSION, lower) || is_in(STARTS_CONTRAST, lower) => {
                Some(Role::Claim)
            }
            _ if is_in_claim && is_in(STARTS_REASON, lower) => Some(Role::Reason),
            _ if is_in_claim && is_in(STARTS_CASE, lower) => {
                Some(if starts_sentence || is_in("then for", lower) {
                    Role::Reason
                } else {
                    Role::Condition
                })
            }
            _ => None,
        };
        starts_sentence = matches!(lower, "." | ";" | ":") || starts_sentence && next.is_some();
        match (next, passages.last_mut()) {
            (None, Some(last)) => last.words.push(word),
            _ => {
                role = next.unwrap_or(role);
                passages.push(Passage { role, words: Vec::new() });
            }
        }
    }
    let is_courtesy = |word: &Word| is_in(COURTESIES, &word.lower) || is_in(", ( )", &word.lower);
    passages.retain(|passage| !passage.words.iter().all(is_courtesy));
    Ok(passages)
}
