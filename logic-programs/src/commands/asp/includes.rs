//! `#include`: finding and reading the files that a program names.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use casefile_io::{CommandError, Source};

use super::Request;
use crate::Diagnostic;
use crate::asp::Program;

/// The same for every way to name a file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Request {
    /// Adds to the sources each file that they `#include`, through `read`. A source's name is taken
    /// for its path. A file is sought beside the one that names it, and then in the current folder.
    ///
    /// Each is read once, so a cycle is only worth a warning.
    pub fn read_includes<E: Display>(
        &mut self,
        mut read: impl FnMut(&Path) -> Result<String, E>,
    ) -> Result<Vec<Diagnostic>, CommandError> {
        let mut known: HashSet<PathBuf> =
            self.sources.iter().map(|source| identity(Path::new(&source.name))).collect();
        let mut warnings = Vec::new();
        let mut next = 0;
        while let Some(source) = self.sources.get(next).cloned() {
            next += 1;
            if !source.text.contains("include") {
                continue;
            }
            let alone = std::slice::from_ref(&source);
            let folder = Path::new(&source.name).parent().unwrap_or(Path::new(""));
            for (name, place) in Program::new()
                .add_including(&source.text)
                .map_err(|error| error.in_sources(alone))?
            {
                let beside = folder.join(&name);
                let path = if !beside.exists() && Path::new(&name).exists() {
                    name.into()
                } else {
                    beside
                };
                if !known.insert(identity(&path)) {
                    let note = place
                        .say("this file is already part of the program, and is not read again");
                    warnings.push(note.in_source(&source));
                    continue;
                }
                let text = read(&path).map_err(|cause| {
                    place
                        .error(format!("cannot include {}: {cause}", path.display()))
                        .in_sources(alone)
                })?;
                self.sources.push(Source::new(path.display().to_string(), text));
            }
        }
        self.has_includes_read = true;
        Ok(warnings)
    }
}
