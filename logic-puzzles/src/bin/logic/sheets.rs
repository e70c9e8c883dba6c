//! `logic exercises`: its flags, and the folder that it writes.

use std::path::{Path, PathBuf};

use casefile_io::cli::{Failure, note};
use casefile_io::output::Destination;
use clap::builder::PossibleValuesParser;
use logic_puzzles::course::deduction::Rules;
use logic_puzzles::course::exercises::{Level, Topic};
use logic_puzzles::course::sheets::{Sheet, SheetRequest, questions_file};
use logic_puzzles::course::{Format, Render};
use logic_puzzles::{Engine, Source, course};

use crate::context::Context;
use crate::replies::show;

/// The file in a sheet's folder that `logic grade` reads.
const QUESTIONS_FILE: &str = "questions.json";

/// Reads a typed sheet or a questions file, given itself or its folder.
pub fn read_sheet(path: &Path, engine: &Engine) -> Result<Sheet, Failure> {
    let file = if path.is_dir() { path.join(QUESTIONS_FILE) } else { path.to_owned() };
    Ok(Sheet::read(&Source::read(&file)?, engine)?)
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  logic exercises --level 2 --seed 7 --out week3\n  \
    logic exercises --from sheet.txt --students class.txt --out week4")]
pub struct Arguments {
    /// A topic to include; the first seven if none is given
    #[arg(long = "topic", value_name = "TOPIC", ignore_case = true, value_parser = PossibleValuesParser::new(Topic::ALL.iter().map(|topic| topic.name())))]
    topics: Vec<String>,
    /// 1 is the easiest, 3 the hardest
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=3))]
    level: u8,
    /// Questions for each topic
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=200))]
    count: u16,
    /// The rules that deductions may use: all, basic, or a list such as 'basic, MT'
    #[arg(long, default_value_t, allow_hyphen_values = true)]
    rules: Rules,
    /// Take the questions of this sheet, and check them
    #[arg(long, value_name = "SHEET", conflicts_with_all = ["topics", "level", "count", "rules"])]
    from: Option<PathBuf>,
    /// Make a different sheet for each name in this file
    #[arg(long, value_name = "FILE", requires = "out")]
    students: Option<PathBuf>,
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
        let reply = course::sheets::sheet(&self.request(engine)?, engine)?;
        let sheet = reply.answer();
        if let Some(folder) = &self.out {
            write_folder(folder, sheet, self.format, engine)?;
        } else if !context.json && sheet.personal_sheets().next().is_some() {
            return Err(Failure::input("each student has their own sheet; write them with --out"));
        }
        if context.json {
            context.write_json(&reply)
        } else if self.out.is_some() {
            Ok(())
        } else if self.key {
            show(&course::sheets::key(sheet, engine)?, self.format, context)
        } else {
            show(&reply, self.format, context)
        }
    }

    fn request(&self, engine: &Engine) -> Result<SheetRequest, Failure> {
        let students = self.students.as_deref().map(Source::read).transpose()?;
        if let Some(path) = &self.from {
            return Ok(SheetRequest::like(read_sheet(path, engine)?).with_students(students));
        }
        let level = Level::numbered(self.level);
        let topics = self.topics.iter().map(|name| name.parse());
        let topics: Vec<Topic> = topics.collect::<Result<_, _>>()?;
        let request = SheetRequest::new(level).with_topics(topics).with_count(self.count.into());
        Ok(request.with_rules(self.rules).with_students(students))
    }
}

/// Writes nothing if that would replace a different sheet.
fn write_folder(
    folder: &Path,
    sheet: &Sheet,
    format: Format,
    engine: &Engine,
) -> Result<(), Failure> {
    let named = |place: &Path, name: &str| place.join(format!("{name}.{}", format.extension()));
    let personal = sheet.personal_sheets();
    let mut pages: Vec<_> = personal
        .map(|(name, own)| {
            (named(&folder.join("sheets"), &name), named(&folder.join("keys"), &name), own)
        })
        .collect();
    let is_personal = !pages.is_empty();
    if !is_personal {
        pages.push((named(folder, "sheet"), named(folder, "key"), sheet.clone()));
    }
    let mut files = Vec::new();
    for (sheet_path, key_path, own) in pages {
        let mut sheet_page = Vec::new();
        let mut key_page = Vec::new();
        own.render(format, &mut sheet_page)?;
        course::sheets::key(&own, engine)?.answer().render(format, &mut key_page)?;
        files.extend([(sheet_path, sheet_page), (key_path, key_page)]);
    }
    let mut questions = Vec::new();
    questions_file(sheet, &mut questions)?;
    files.push((folder.join(QUESTIONS_FILE), questions));
    let mut checked = Vec::new();
    for (path, bytes) in &files {
        // Another sheet's files are needed to mark its answers, so only the same ones are replaced.
        let is_same = |_: &[u8]| std::fs::read(path).is_ok_and(|earlier| earlier == *bytes);
        checked.push((path, Destination::check(path, "copy of this sheet", &[], is_same)?, bytes));
    }
    for (path, destination, bytes) in checked {
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).map_err(|error| Failure::in_file(parent, error))?;
        destination.write(bytes)?;
        if parent == folder {
            note(&format!("wrote {}", path.display()));
        }
    }
    if is_personal {
        note(&format!("wrote each student's sheet and key under {}", folder.display()));
    }
    Ok(())
}
