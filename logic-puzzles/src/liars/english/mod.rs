//! Puzzles in English. Every sentence is understood in exactly one way, or refused.

mod frames;
mod grammar;
mod lexicon;
mod meaning;
mod parser;
mod pattern;
mod scene;
mod speech;
mod tokens;

use super::{MOST_STATEMENTS, Puzzle};
use crate::TextError;
use scene::Scene;
use tokens::{Token, span_of};

const MOST_BYTES: usize = 100_000;
/// Words and punctuation marks in a sentence that is parsed; an introduction may have more.
const LONGEST_STATEMENT: usize = 120;
const LONGEST_SENTENCE: usize = 500;

pub fn read(text: &str) -> Result<Puzzle, TextError> {
    let whole = |message: String| TextError::new(text, 0..0, message);
    if text.len() > MOST_BYTES {
        return Err(whole(format!("a puzzle in English has at most {MOST_BYTES} bytes")));
    }
    let tokens = tokens::tokenize(text)?;
    let sentences = tokens::sentences(&tokens);
    check_lengths(text, &sentences, LONGEST_SENTENCE)?;
    let (scene, spoken) = Scene::read(text, &tokens, &sentences)?;
    check_lengths(text, &spoken, LONGEST_STATEMENT)?;
    let statements = speech::statements(&scene, &spoken)?;
    if statements.len() > MOST_STATEMENTS {
        return Err(whole(format!("the limit is {MOST_STATEMENTS} statements")));
    }
    if scene.people.is_empty() {
        return Err(whole(
            "the puzzle names nobody; write, say, `A says, \"B is a knave.\"`".to_owned(),
        ));
    }
    let role_names = scene.role_names(&tokens);
    Ok(Puzzle {
        people: scene.people,
        possible_spies: Vec::new(),
        atoms: Vec::new(),
        statements,
        role_names,
    })
}

fn check_lengths(text: &str, sentences: &[&[Token]], limit: usize) -> Result<(), TextError> {
    match sentences.iter().find(|sentence| sentence.len() > limit) {
        Some(sentence) => {
            let message = format!("this sentence has over {limit} words and marks; split it");
            Err(TextError::new(text, span_of(sentence), message))
        }
        None => Ok(()),
    }
}
