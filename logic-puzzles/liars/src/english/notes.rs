//! The readings that were chosen where English allows others, to be shown with the answer.

use casefile_io::list;

use super::attribution::Turn;
use super::dialogue::Source;
use super::formulas::{Grain, Version};
use super::layout::{Run, Token};
use super::scene::Scene;
use super::words::forms;

/// A note, and whether a speaker's words call for it.
type Note = (fn(&[Token]) -> bool, &'static str);

const OF_SPEECH: &[Note] = &[
    (
        |it| it.has("or") && !it.has_phrase("not_both|or_more|or_fewer|or_less"),
        "\"Or\" is inclusive: one, the other or both.",
    ),
    (|it| it.has("unless"), "\"Unless\" is an inclusive \"or\"."),
    (
        |it| it.has("if") && !it.has_phrase("$iff"),
        "\"If P then Q\" is false only when P is true and Q is false.",
    ),
    (
        |it| {
            (1..it.len()).any(|at| {
                it.is_at(at, "said|says|told|claimed|claims")
                    && !it[..at].has("when|what|whatever|everything")
            })
        },
        "Inside a claim, \"X said that P\" is read as \"X would say that P\".",
    ),
    (|it| it.has("i") && it.has_phrase("know_that"), "\"I know that P\" is read as P."),
    (
        |it| it.has_phrase("there_is_one|there_are_two|there_are_three"),
        "\"There is one\" is read as exactly one.",
    ),
    (
        |it| it.has("sky|grass|snow|pigs|moon|earth|water"),
        "Well-known truths and absurdities are read as true and false.",
    ),
];

const OF_FACTS: &[Note] = &[
    (
        |it| {
            (0..it.len()).any(|at| {
                forms::number(&it[at].word).is_some()
                    && it.is_at(at + 1, "of|$be")
                    && !it.is_before(
                        at,
                        "exactly|only|just|least|most|the|these|than|precisely|each|other",
                    )
            })
        },
        "The narrator's bare numbers, as in \"one of them\", are exact.",
    ),
    (
        |it| it.has_phrase("only_the"),
        "\"Only the guilty lie\", and the like, also says that they do.",
    ),
];

pub fn notes(version: &Version, turns: &[Turn]) -> Vec<String> {
    let is_fact = |span: &std::ops::Range<usize>| {
        version.entries.iter().any(|it| it.speaker.is_none() && span.contains(&it.span.start))
    };
    let (mut said, mut told): (Vec<&[Token]>, Vec<&[Token]>) = (Vec::new(), Vec::new());
    for turn in turns {
        match turn {
            Turn::Said(utterance) => said.push(&utterance.words),
            Turn::Told(narration) if is_fact(&narration.span) => told.push(&narration.tokens),
            _ => {}
        }
    }
    let called_for = |table: &'static [Note], all: &[&[Token]]| -> Vec<String> {
        table
            .iter()
            .filter(|note| all.iter().any(|it| note.0(it)))
            .map(|note| note.1.to_owned())
            .collect()
    };
    let mut notes = [called_for(OF_SPEECH, &said), called_for(OF_FACTS, &told)].concat();
    if said.iter().any(|it| it.has("we|us")) && version.scene.cast.len() > 1 {
        notes.push(format!("\"We\" and \"us\" are {}.", everyone(&version.scene)));
    }
    let is_own =
        |it: &&Turn| matches!(it, Turn::Said(said) if !said.is_direct && said.words.has("he|she"));
    if turns.iter().any(|turn| is_own(&turn)) {
        notes.push(
            "In \"X says that he ...\", \"he\" is X, unless the name rules that out.".to_owned(),
        );
    }
    if turns.iter().any(|it| matches!(it, Turn::Told(told) if told.source == Source::Authority && is_fact(&told.span))) {
        notes.push("Whoever sets the puzzle, or looks into the case, is believed.".to_owned());
    }
    notes.extend(namesakes(&version.scene));
    if version.grain == Grain::Whole {
        notes.push("All that someone says at one time is one statement.".to_owned());
    }
    if !version.further.is_empty() {
        notes.push(
            "Claims about other matters are further atoms, which may be true or false.".to_owned(),
        );
    }
    for (number, entry) in (1..).zip(&version.entries) {
        if let [_, others @ ..] = &entry.readings[..]
            && !others.is_empty()
            && version.faults.is_empty()
        {
            let others = list(others.iter().map(|other| format!("`{other}`")), "or");
            notes.push(format!(
                "Statement {number} may also mean {others}. The answer is the same."
            ));
        }
    }
    notes
}

/// Someone who never speaks, and whose name is much like another's, may be a slip.
fn namesakes(scene: &Scene) -> Vec<String> {
    let cast = &scene.cast;
    let is_near = |one: &str, other: &str| {
        let is_word = one.len().min(other.len()) > 2
            && !one.ends_with(|c: char| c.is_ascii_digit())
            && !one.contains(' ');
        one != other
            && is_word
            && (strsim::damerau_levenshtein(one, other) == 1
                || one.starts_with(other)
                || other.starts_with(one))
    };
    let silent =
        cast.people().into_iter().filter(|it| !cast.is_closed && !scene.speakers.contains(it));
    let note = |name: &str| {
        let other = cast.members().map(|it| cast.name(it)).find(|other| is_near(name, other))?;
        Some(format!("{name} and {other} are two people."))
    };
    silent.filter_map(|member| note(cast.name(member))).collect()
}

fn everyone(scene: &Scene) -> String {
    let speakers = scene.speakers.first().map_or(Vec::new(), |&first| scene.cast.peers(first));
    list(speakers.into_iter().map(|member| scene.cast.name(member)), "and")
}
