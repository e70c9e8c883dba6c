//! The files that a class hands in, as a folder or a zip from Moodle or Canvas has them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Read, Seek};

use casefile_io::{CommandError, Source};

const MAX_FILES: usize = 10_000;
const MAX_FILE_BYTES: u64 = 256 << 10;
const MAX_TOTAL_BYTES: usize = 128 << 20;
const MOODLE_MARK: &str = "_assignsubmission_";
const SYSTEM_FILES: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// How a learning platform knows a student.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Account {
    #[default]
    None,
    /// The participant's number in one assignment.
    Moodle(String),
    Canvas(String),
}

/// What one student handed in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Submission {
    pub(super) student: String,
    pub(super) account: Account,
    /// Each file that is text.
    pub(super) texts: Vec<String>,
    /// Why each other file could not be read.
    pub(super) faults: Vec<String>,
}

impl Submission {
    /// A file of answers, named after its student.
    pub fn new(answers: Source) -> Submission {
        Submission {
            student: answers.name,
            account: Account::None,
            texts: vec![answers.text],
            faults: Vec::new(),
        }
    }

    /// A file that could not be read.
    pub fn unreadable(student: impl Into<String>, cause: impl Display) -> Submission {
        Submission {
            student: student.into(),
            account: Account::None,
            texts: Vec::new(),
            faults: vec![cause.to_string()],
        }
    }
}

/// Gathers files, and finds whose they are.
///
/// There may be 10,000 files of up to 256 KiB each, and 128 MiB in all. A file that is larger, or
/// is not text, leaves only its own student unmarked.
#[derive(Debug, Default)]
pub struct HandedIn {
    /// By the parts of their paths.
    files: BTreeMap<Vec<String>, Result<String, String>>,
    count: usize,
    bytes: usize,
}

impl HandedIn {
    /// Adds the file at `path`, whose folders are separated by `/`.
    pub fn add(
        &mut self,
        path: &str,
        content: Result<impl Read, impl Display>,
    ) -> Result<(), CommandError> {
        self.count += 1;
        if self.count > MAX_FILES || self.bytes > MAX_TOTAL_BYTES {
            return Err(CommandError::limit(format!(
                "the limit is {MAX_FILES} files and {} MiB",
                MAX_TOTAL_BYTES >> 20
            ))
            .advise("mark the class in parts"));
        }
        let parts: Vec<String> = path
            .split(['/', '\\'])
            .filter(|part| !["", ".", ".."].contains(part))
            .map(str::to_owned)
            .collect();
        if parts.is_empty()
            || parts
                .iter()
                .any(|part| part.starts_with('.') || SYSTEM_FILES.contains(&part.as_str()))
        {
            return Ok(());
        }
        let text =
            content.map_err(|cause| cause.to_string()).and_then(|content| self.read(path, content));
        let parts = self.unused_path(parts);
        self.files.insert(parts, text);
        Ok(())
    }

    /// Two files may have one name, as when they come from different folders. The later gets a number.
    fn unused_path(&self, mut parts: Vec<String>) -> Vec<String> {
        if self.files.contains_key(&parts)
            && let Some(file) = parts.last_mut()
        {
            let stem_length = file.rfind('.').unwrap_or(file.len());
            file.insert_str(stem_length, &format!(" ({})", self.count));
            return self.unused_path(parts);
        }
        parts
    }

    fn read(&mut self, path: &str, content: impl Read) -> Result<String, String> {
        let mut bytes = Vec::new();
        let outcome = content.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        self.bytes += bytes.len();
        if outcome.map_err(|cause| cause.to_string())? as u64 > MAX_FILE_BYTES {
            return Err(format!(
                "the file is larger than the limit of {} KiB",
                MAX_FILE_BYTES >> 10
            ));
        }
        let text = casefile_io::decode(&bytes).map_err(|cause| cause.to_string())?;
        let is_html = [".html", ".htm"].iter().any(|ending| path.to_lowercase().ends_with(ending));
        Ok(if is_html { nanohtml2text::html2text(&text).replace('\r', "") } else { text })
    }

    /// Adds the files of a zip archive. Nothing is unpacked to disk.
    pub fn add_zip(&mut self, name: &str, archive: impl Read + Seek) -> Result<(), CommandError> {
        let damaged = |cause| {
            CommandError::request(format!("{name}: {cause}"))
                .advise("download it again, or unpack it and give the folder")
        };
        let mut archive = zip::ZipArchive::new(archive).map_err(damaged)?;
        for index in 0..archive.len() {
            let path =
                archive.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned();
            if !path.ends_with('/') {
                self.add(&path, archive.by_index(index))?;
            }
        }
        Ok(())
    }

    /// One for each student, in the order of their names.
    pub fn submissions(self) -> Vec<Submission> {
        let first = self.files.keys().next().and_then(|parts| parts.first()).cloned();
        let is_inside = |parts: &Vec<String>| parts.len() > 1 && parts.first() == first.as_ref();
        // A folder around everything is nobody's.
        let wrappers = usize::from(self.files.len() > 1 && self.files.keys().all(is_inside));
        let mut students: BTreeMap<(String, Account), Submission> = BTreeMap::new();
        for (parts, text) in self.files {
            let (student, account) = platform_owner(&parts)
                .unwrap_or_else(|| (plain_owner(&parts[wrappers..]), Account::None));
            let empty = Submission {
                student: student.clone(),
                account: account.clone(),
                texts: Vec::new(),
                faults: Vec::new(),
            };
            let submission = students.entry((student, account)).or_insert(empty);
            match text {
                Ok(text) => submission.texts.push(text),
                Err(cause) => submission.faults.push(cause),
            }
        }
        students.into_values().collect()
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Moodle names a folder or a file `Full Name_123_assignsubmission_file_…`. Canvas names a file
/// `familygiven_[LATE_]123_456_own name`, or ends it `_123_text.html`.
fn platform_owner(parts: &[String]) -> Option<(String, Account)> {
    let from_moodle = |part: &String| {
        let (name, id) = part.split_once(MOODLE_MARK)?.0.rsplit_once('_')?;
        is_number(id).then(|| (name.to_owned(), Account::Moodle(id.to_owned())))
    };
    let from_canvas = || {
        let fields: Vec<&str> =
            parts.last()?.split('_').filter(|field| !field.eq_ignore_ascii_case("late")).collect();
        let is_name = |name: &str| name.chars().all(|c| c.is_lowercase() || c == '-');
        match fields[..] {
            [name, id, "text.html" | "link.html"] if is_number(id) => Some((name, id)),
            [name, id, file, _, ..] if is_name(name) && is_number(id) && is_number(file) => {
                Some((name, id))
            }
            _ => None,
        }
    };
    parts.iter().find_map(from_moodle).or_else(|| {
        from_canvas().map(|(name, id)| (name.to_owned(), Account::Canvas(id.to_owned())))
    })
}

/// The name of the file, or of the folder that it is in.
fn plain_owner(parts: &[String]) -> String {
    match parts {
        [file] => file.strip_suffix(".txt").unwrap_or(file).to_owned(),
        _ => parts.first().cloned().unwrap_or_default(),
    }
}
