//! Liar puzzles on the site's page, where a sentence that is not understood can be given a formula.

use casefile_web_protocol::shown;
use std::num::NonZeroUsize;

use casefile_io::{CommandError, Engine, Source};
use logic_puzzles::liars::command::{self, Request};
use logic_puzzles::liars::{Fault, Reading, Sentence, SentenceKind};
use serde::{Deserialize, Serialize};

const MAX_SOLUTIONS: NonZeroUsize = NonZeroUsize::new(64).unwrap();

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pasted {
    text: String,
    /// A sentence as it stands in the text, and the formula for what it claims.
    formulas: Vec<(String, String)>,
}

impl Pasted {
    fn reading(&self) -> Result<Reading, CommandError> {
        command::read(&Source::new("the puzzle", &self.text))
    }

    fn formula_for(&self, sentence: &Sentence) -> Option<&str> {
        let given =
            self.formulas.iter().find(|(written, _)| *written == self.text[sentence.span.clone()]);
        given.map(|(_, formula)| formula.as_str())
    }

    /// The text itself, or the formal notation if formulas mend all that is at fault in it.
    fn mended(&self, reading: &Reading) -> Source {
        let fill = |fault: &Fault| {
            self.formula_for(
                reading.sentences.iter().find(|sentence| fault.overlaps(&sentence.span))?,
            )
        };
        let is_mended =
            !reading.faults.is_empty() && reading.faults.iter().all(|fault| fill(fault).is_some());
        let text = if is_mended { reading.draft(&self.text, fill) } else { self.text.clone() };
        Source::new("the puzzle", text)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleView {
    /// Together they are the whole text.
    pieces: Vec<Piece>,
    /// What the puzzle lacks.
    gaps: Vec<String>,
    /// What the atoms mean, and the readings that were chosen.
    legend: Vec<String>,
    is_understood: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Piece {
    text: String,
    /// `None` between sentences.
    mark: Option<SentenceMark>,
    /// Its formulas, or why it is not understood.
    detail: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum SentenceMark {
    Read,
    Skipped,
    Unread,
    Mended,
}

fn piece(sentence: &Sentence, reading: &Reading, pasted: &Pasted) -> Piece {
    let (mark, detail) = match (sentence.kind, pasted.formula_for(sentence)) {
        (SentenceKind::Story, _) => (SentenceMark::Skipped, String::new()),
        (SentenceKind::Unread, Some(formula)) => (SentenceMark::Mended, formula.to_owned()),
        (SentenceKind::Unread, None) => {
            let fault = reading.faults.iter().find(|fault| fault.overlaps(&sentence.span));
            (SentenceMark::Unread, fault.map(Fault::message).unwrap_or_default())
        }
        _ => {
            let claims = reading
                .claims_in(sentence)
                .map(|(number, claim)| format!("statement {number}, {}", shown(claim)));
            (SentenceMark::Read, claims.collect::<Vec<_>>().join("; "))
        }
    };
    Piece { text: pasted.text[sentence.span.clone()].to_owned(), mark: Some(mark), detail }
}

pub fn read(pasted: Pasted) -> Result<PuzzleView, CommandError> {
    let reading = pasted.reading()?;
    let between = |text: &str| Piece { text: text.to_owned(), mark: None, detail: String::new() };
    let mut pieces = Vec::new();
    let mut end = 0;
    for sentence in &reading.sentences {
        if sentence.span.start >= end {
            pieces.extend([
                between(&pasted.text[end..sentence.span.start]),
                piece(sentence, &reading, &pasted),
            ]);
            end = sentence.span.end;
        }
    }
    pieces.push(between(&pasted.text[end..]));
    let unplaced = reading
        .faults
        .iter()
        .filter(|fault| !reading.sentences.iter().any(|sentence| fault.overlaps(&sentence.span)));
    let gaps: Vec<String> = unplaced.map(Fault::message).collect();
    let is_understood =
        gaps.is_empty() && pieces.iter().all(|piece| piece.mark != Some(SentenceMark::Unread));
    Ok(PuzzleView { pieces, gaps, legend: reading.legend(), is_understood })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Inquiry {
    pasted: Pasted,
    question: Option<String>,
    proposal: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Paragraphs {
    lines: Vec<String>,
}

fn paragraphs(text: &str) -> Paragraphs {
    Paragraphs { lines: text.trim().lines().map(str::to_owned).collect() }
}

pub fn solve(inquiry: Inquiry) -> Result<Paragraphs, CommandError> {
    let mut request = Request::new(inquiry.pasted.mended(&inquiry.pasted.reading()?));
    request.limit = MAX_SOLUTIONS;
    request.questions.extend(inquiry.question);
    request.proposal = inquiry.proposal;
    Ok(paragraphs(&command::solve(&request, &Engine::default())?.findings()))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Island {
    people: usize,
    seed: u32,
}

pub fn generate(island: Island) -> Result<Paragraphs, CommandError> {
    let engine = Engine::default().with_seed(Some(island.seed.into()));
    Ok(paragraphs(&command::generate(island.people, &engine)?.to_string()))
}
