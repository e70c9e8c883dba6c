//! `logic exercises`: its flags, and the folder that it writes.

use std::path::{Path, PathBuf};

use casefile_io::cli::{Failure, note};
use clap::builder::PossibleValuesParser;
use logic_puzzles::course::{self, Key, Sheet, SheetRequest};
use logic_puzzles::exercises::{Level, Topic};
use logic_puzzles::render::Format;
use logic_puzzles::render::course::{Render, questions_file};

use crate::context::Context;
use crate::replies::show;

/// The file in a sheet's folder that `logic grade` reads.
pub const QUESTIONS_FILE: &str = "questions.json";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  logic exercises --level 2 --seed 7 --out week3")]
pub struct Arguments {
    /// A topic to include; all of them if none is given
    #[arg(long = "topic", value_name = "TOPIC", ignore_case = true, value_parser = PossibleValuesParser::new(Topic::ALL.iter().map(|topic| topic.name())))]
    topics: Vec<String>,
    /// 1 is the easiest, 3 the hardest
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=3))]
    level: u8,
    /// Questions for each topic
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=200))]
    count: u16,
    /// Print the key instead of the sheet
    #[arg(long, conflicts_with = "out")]
    key: bool,
    /// Write the sheet, the key and questions.json into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How to write them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let engine = &context.engine("making exercises");
        let reply = course::sheet(&self.request()?, engine)?;
        let sheet = reply.answer();
        if let Some(folder) = &self.out {
            write_folder(folder, sheet, course::key(sheet, engine)?.answer(), self.format)?;
        }
        if context.json {
            context.write_json(&reply)
        } else if self.out.is_some() {
            Ok(())
        } else if self.key {
            show(&course::key(sheet, engine)?, self.format, context)
        } else {
            show(&reply, self.format, context)
        }
    }

    fn request(&self) -> Result<SheetRequest, Failure> {
        let level = match self.level {
            1 => Level::Easy,
            2 => Level::Medium,
            _ => Level::Hard,
        };
        let topics = self.topics.iter().map(|name| name.parse());
        let topics: Vec<Topic> = topics.collect::<Result<_, _>>()?;
        Ok(SheetRequest::new(level).with_topics(topics).with_count(self.count.into()))
    }
}

/// Writes nothing if that would replace a different sheet.
fn write_folder(folder: &Path, sheet: &Sheet, key: &Key, format: Format) -> Result<(), Failure> {
    let extension = match format {
        Format::Text => "txt",
        Format::Markdown => "md",
        Format::Latex => "tex",
    };
    let (mut sheet_page, mut key_page, mut questions) = (Vec::new(), Vec::new(), Vec::new());
    sheet.render(format, &mut sheet_page)?;
    key.render(format, &mut key_page)?;
    questions_file(sheet, &mut questions)?;
    let files = [
        (folder.join("sheet").with_extension(extension), sheet_page),
        (folder.join("key").with_extension(extension), key_page),
        (folder.join(QUESTIONS_FILE), questions),
    ];
    for (path, bytes) in &files {
        if std::fs::read(path).is_ok_and(|old| old != *bytes) {
            let cause = "it holds another sheet; choose a new folder, or delete it";
            return Err(Failure::in_file(path, cause));
        }
    }
    std::fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
    for (path, bytes) in &files {
        std::fs::write(path, bytes).map_err(|error| Failure::in_file(path, error))?;
        note(&format!("wrote {}", path.display()));
    }
    Ok(())
}
