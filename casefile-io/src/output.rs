//! Writing files without losing any. An output replaces only an earlier output of its kind, never
//! an input, and takes its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use same_file::Handle;

/// How much of an existing file is read to tell its kind.
const SAMPLE_BYTES: u64 = 1 << 20;
/// A longer chain of symbolic links is taken for a loop, as on Linux.
const MAX_LINKS: usize = 40;

/// The outputs that are being written, for [`discard_unfinished`].
static UNFINISHED: Mutex<Vec<Weak<Draft>>> = Mutex::new(Vec::new());

/// A file that was not written. Whatever had its name is unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// The program reads this file.
    #[error("{}: this is an input; give the {kind} another name", path.display())]
    IsInput {
        /// The output's name.
        path: PathBuf,
        /// What the output is, such as "proof".
        kind: &'static str,
    },
    /// The file holds something else.
    #[error(
        "{}: this file exists and is not an earlier {kind}; choose another name, or delete it first",
        path.display()
    )]
    OtherKind {
        /// The output's name.
        path: PathBuf,
        /// What the output is.
        kind: &'static str,
    },
    /// The system refused.
    #[error("{}: cannot write the {kind}: {cause}", path.display())]
    Io {
        /// The output's name.
        path: PathBuf,
        /// What the output is.
        kind: &'static str,
        /// The system's reason.
        cause: io::Error,
    },
}

/// A place where an output may go. A command with several outputs checks them all before it
/// writes any.
///
/// ```
/// use casefile_io::output::Destination;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("marks.csv");
/// let is_marks = |start: &[u8]| start.starts_with(b"student,mark");
/// Destination::check(&path, "list of marks", &[], is_marks)?.write(b"student,mark\nAnn,3\n")?;
/// assert!(Destination::check(&path, "list of marks", &[], is_marks).is_ok());
/// assert!(Destination::check(&path, "sheet", &[], |start| start.starts_with(b"1.")).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    kind: &'static str,
    route: Route,
}

/// How the bytes reach their place.
#[derive(Clone, Copy, Debug)]
enum Route {
    /// Through a temporary file in the same folder, which is renamed at the end.
    Rename,
    /// Into an empty file. Whoever made it may hold it open, and would miss a new file of its name.
    Fill,
    /// Into a device or a pipe, from which nothing can be taken back.
    Stream,
    /// Into the file that standard output is redirected to, sharing its position.
    Stdout,
}

impl Destination {
    /// Checks that a `kind` of output, such as "proof", may go to `path`, and changes nothing.
    ///
    /// An existing file must be empty, or `is_earlier` must accept its first mebibyte. It must not
    /// be one of the `inputs` under any name; `-` among them is standard input. A symbolic link
    /// stays, and the file that it points to is written.
    pub fn check(
        path: &Path,
        kind: &'static str,
        inputs: &[&Path],
        is_earlier: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Destination, OutputError> {
        let path = path.to_owned();
        let failed = |cause| OutputError::Io { path: path.clone(), kind, cause };
        let metadata = match fs::metadata(&path) {
            Ok(metadata) => metadata,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Destination { path, kind, route: Route::Rename });
            }
            Err(error) => return Err(failed(error)),
        };
        if metadata.is_dir() {
            return Err(failed(io::ErrorKind::IsADirectory.into()));
        }
        if !metadata.is_file() {
            return Ok(Destination { path, kind, route: Route::Stream });
        }
        let existing = Handle::from_path(&path).map_err(failed)?;
        if inputs.iter().any(|input| input_handle(input).as_ref() == Some(&existing)) {
            return Err(OutputError::IsInput { path, kind });
        }
        if Handle::stdout().is_ok_and(|stdout| stdout == existing) {
            return Ok(Destination { path, kind, route: Route::Stdout });
        }
        let mut start = Vec::new();
        existing.as_file().take(SAMPLE_BYTES).read_to_end(&mut start).map_err(failed)?;
        if !start.is_empty() && !is_earlier(&start) {
            return Err(OutputError::OtherKind { path, kind });
        }
        // Renaming would get round a file's protection against writing.
        if metadata.permissions().readonly() {
            return Err(failed(io::ErrorKind::PermissionDenied.into()));
        }
        let route = if start.is_empty() { Route::Fill } else { Route::Rename };
        Ok(Destination { path, kind, route })
    }

    /// Writes the whole output.
    pub fn write(&self, bytes: &[u8]) -> Result<(), OutputError> {
        let mut output = self.open()?;
        output.write_all(bytes).map_err(|cause| self.error(cause))?;
        output.finish()
    }

    /// Starts an output that is written bit by bit.
    pub fn open(&self) -> Result<Output, OutputError> {
        let draft = Arc::new(self.draft().map_err(|cause| self.error(cause))?);
        let mut unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
        unfinished.retain(|draft| draft.strong_count() > 0);
        unfinished.push(Arc::downgrade(&draft));
        Ok(Output { destination: self.clone(), draft })
    }

    /// The error for a write to this place that failed.
    pub fn error(&self, cause: io::Error) -> OutputError {
        OutputError::Io { path: self.path.clone(), kind: self.kind, cause }
    }

    fn draft(&self) -> io::Result<Draft> {
        let in_place = || File::options().append(true).open(&self.path);
        let (file, pending) = match self.route {
            Route::Stream => (in_place()?, None),
            Route::Stdout => (Handle::stdout()?.as_file().try_clone()?, None),
            Route::Fill => (File::options().write(true).open(&self.path)?, Some(Pending::Filled)),
            Route::Rename => {
                let target = follow_links(&self.path);
                let folder = target.parent().unwrap_or(Path::new(""));
                // Unlike tempfile's own files, this gets the permissions of any new file.
                let (file, temporary) = tempfile::Builder::new()
                    .prefix(".unfinished-")
                    .make_in(folder, |name| File::create_new(name))?
                    .into_parts();
                if let Ok(earlier) = fs::metadata(&target) {
                    file.set_permissions(earlier.permissions())?;
                }
                (file, Some(Pending::Rename { temporary, target }))
            }
        };
        Ok(Draft { file, pending: Mutex::new(pending) })
    }
}

/// `None` for what is not a regular file: opening a named pipe to compare it would block.
fn input_handle(input: &Path) -> Option<Handle> {
    if input == Path::new("-") {
        Handle::stdin().ok()
    } else if input.is_file() {
        Handle::from_path(input).ok()
    } else {
        None
    }
}

/// Where `path` leads, even if no file is there yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

/// An output that is being written, without buffering. Dropping it before
/// [`finish`](Output::finish) leaves the destination as it was.
#[derive(Debug)]
#[must_use]
pub struct Output {
    destination: Destination,
    draft: Arc<Draft>,
}

#[derive(Debug)]
struct Draft {
    file: File,
    /// `None` once the draft is finished or discarded, and for a stream.
    pending: Mutex<Option<Pending>>,
}

/// What is still to be kept or taken back.
#[derive(Debug)]
enum Pending {
    Rename { temporary: tempfile::TempPath, target: PathBuf },
    Filled,
}

impl Draft {
    fn take_pending(&self) -> Option<Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn discard(&self) {
        // A temporary file deletes itself when it is dropped.
        if let Some(Pending::Filled) = self.take_pending() {
            let _ = self.file.set_len(0);
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.discard();
    }
}

impl Output {
    /// Takes back what has been written, unless it went to a device or a pipe.
    pub fn clear(&mut self) -> Result<(), OutputError> {
        if matches!(self.destination.route, Route::Stream | Route::Stdout) {
            return Ok(());
        }
        let mut file = &self.draft.file;
        file.set_len(0).and_then(|()| file.rewind()).map_err(|cause| self.destination.error(cause))
    }

    /// Gives the output its name. Call it only if every write succeeded.
    pub fn finish(self) -> Result<(), OutputError> {
        let Some(Pending::Rename { temporary, target }) = self.draft.take_pending() else {
            return Ok(());
        };
        temporary.persist(target).map_err(|refusal| self.destination.error(refusal.error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&self.draft.file).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        (&self.draft.file).flush()
    }
}

/// Takes back every output that is not finished, for a program that exits without unwinding.
pub(crate) fn discard_unfinished() {
    let unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
    for draft in unfinished.iter().filter_map(Weak::upgrade) {
        draft.discard();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report_at(path: &Path, inputs: &[&Path]) -> Result<Destination, OutputError> {
        Destination::check(path, "report", inputs, |start| start.starts_with(b"report"))
    }

    fn text(path: &Path) -> String {
        fs::read_to_string(path).unwrap()
    }

    #[test]
    fn only_an_earlier_output_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        for content in ["report 1", "report 2", "my notes"] {
            report_at(&path, &[]).unwrap().write(content.as_bytes()).unwrap();
            assert_eq!(text(&path), content);
        }
        assert!(matches!(report_at(&path, &[]), Err(OutputError::OtherKind { .. })));
        assert!(matches!(report_at(folder.path(), &[]), Err(OutputError::Io { .. })));
    }

    #[test]
    fn an_input_is_not_replaced_under_another_name() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("in");
        let alias = folder.path().join("alias");
        fs::write(&input, "report").unwrap();
        fs::hard_link(&input, &alias).unwrap();
        assert!(matches!(report_at(&alias, &[&input]), Err(OutputError::IsInput { .. })));
    }

    #[test]
    fn an_unfinished_output_leaves_no_trace() {
        for earlier in [None, Some(""), Some("report 1")] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("out");
            if let Some(earlier) = earlier {
                fs::write(&path, earlier).unwrap();
            }
            let mut output = report_at(&path, &[]).unwrap().open().unwrap();
            output.write_all(b"half a rep").unwrap();
            drop(output);
            assert_eq!(fs::read_to_string(&path).ok().as_deref(), earlier);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), earlier.iter().count());
        }
    }

    #[test]
    fn whoever_holds_an_empty_file_open_sees_the_output() {
        let held = tempfile::NamedTempFile::new().unwrap();
        report_at(held.path(), &[]).unwrap().write(b"report").unwrap();
        assert_eq!(io::read_to_string(held).unwrap(), "report");
    }

    #[cfg(unix)]
    #[test]
    fn links_permissions_and_devices_stay() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        let target = folder.path().join("target");
        symlink("target", &link).unwrap();
        report_at(&link, &[]).unwrap().write(b"report 1").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        report_at(&link, &[]).unwrap().write(b"report 2").unwrap();
        assert!(link.is_symlink());
        assert_eq!(text(&target), "report 2");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(matches!(report_at(&link, &[]), Err(OutputError::Io { .. })));
        assert!(matches!(report_at(Path::new("/dev/null"), &[]).unwrap().route, Route::Stream));
    }
}
