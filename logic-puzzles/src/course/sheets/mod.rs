//! Sheets of exercises, their keys, and marking the answers.

mod file;
pub mod grading;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;

use super::exercises::{Exercise, Level, Topic};
use super::reply::Reply;
use crate::{CommandError, Engine};

/// An easy topic has only so many different questions.
const REDRAWS: usize = 50;

/// A request for [`sheet`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SheetRequest {
    level: Level,
    topics: Vec<Topic>,
    count: usize,
}

impl SheetRequest {
    /// One question on each topic.
    pub fn new(level: Level) -> SheetRequest {
        SheetRequest { level, topics: Vec::new(), count: 1 }
    }

    /// Only these topics, in the order of a course; all of them if none is given.
    #[must_use]
    pub fn with_topics(self, topics: impl IntoIterator<Item = Topic>) -> SheetRequest {
        SheetRequest { topics: topics.into_iter().collect(), ..self }
    }

    /// This many questions on each topic.
    #[must_use]
    pub fn with_count(self, count: usize) -> SheetRequest {
        SheetRequest { count, ..self }
    }
}

/// A sheet of exercises. It serialises as the questions file that [`Sheet::read`] reads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    pub(crate) title: String,
    pub(crate) exercises: Vec<Exercise>,
}

/// Makes a sheet of different exercises, which depends only on the request and the engine's seed.
pub fn sheet(request: &SheetRequest, engine: &Engine) -> Result<Reply<Sheet>, CommandError> {
    let SheetRequest { level, topics, count } = request;
    let seed = engine.seed().unwrap_or(0);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut exercises: Vec<Exercise> = Vec::new();
    for &topic in Topic::ALL.iter().filter(|topic| topics.is_empty() || topics.contains(topic)) {
        for _ in 0..*count {
            engine.interrupt().check()?;
            let fresh = (0..REDRAWS)
                .filter_map(|_| Exercise::generate(topic, *level, rng.random()).ok())
                .find(|new| !exercises.contains(new));
            exercises.push(fresh.ok_or_else(|| too_few(topic))?);
        }
    }
    let level_number = match level {
        Level::Easy => 1,
        Level::Medium => 2,
        Level::Hard => 3,
    };
    let title = format!("Logic exercises, level {level_number}, seed {seed}");
    Ok(Reply::new(Sheet { title, exercises }, Vec::new()))
}

fn too_few(topic: Topic) -> CommandError {
    let topic = topic.name();
    CommandError::limit(format!("there are not enough different {topic} questions; ask for fewer"))
}

/// A right answer to each question of a sheet, with the working.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Key {
    pub(crate) title: String,
    pub(crate) solutions: Vec<Solution>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Solution {
    pub answer: String,
    #[serde(skip)]
    pub is_formula: bool,
    pub working: Vec<String>,
}

/// Answers the questions of `sheet`.
pub fn key(sheet: &Sheet, engine: &Engine) -> Result<Reply<Key>, CommandError> {
    let mut solutions = Vec::new();
    for exercise in &sheet.exercises {
        engine.interrupt().check()?;
        solutions.push(Solution {
            answer: exercise.answer().map_err(CommandError::limit)?,
            is_formula: matches!(exercise, Exercise::Rewrite(..)),
            working: exercise.working().map_err(CommandError::limit)?,
        });
    }
    Ok(Reply::new(Key { title: format!("{}: key", sheet.title), solutions }, Vec::new()))
}
