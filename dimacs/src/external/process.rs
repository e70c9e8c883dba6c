//! Running another program so that nothing of it outlives the call.
//!
//! Destructors do not run when a process exits at a limit, dies of a signal or aborts, and a
//! library may not claim the signal handlers. So on Unix the cleaning is left to a second process,
//! the *supervisor*. It leads the process group in which the program runs, and waits for the end
//! of a pipe that only we hold. The system closes that pipe however we end.

use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus};

use tempfile::NamedTempFile;

/// A temporary file and a process group, which both go when this is dropped or our process ends.
pub(super) struct Job {
    /// `None` on a system with no POSIX shell. There only a drop cleans up.
    supervisor: Option<Child>,
    program: Option<Child>,
    input: NamedTempFile,
}

impl Job {
    /// A job with an empty input file, and no program yet.
    pub fn new() -> io::Result<Job> {
        let folder = std::env::temp_dir();
        // It starts first, so that the file is never without it.
        let mut supervisor = supervisor::start(&folder);
        let input = tempfile::Builder::new().prefix("casefile-").suffix(".cnf").tempfile_in(folder);
        let input = input.inspect_err(|_| dismiss(&mut supervisor))?;
        let name = input.path().file_name().unwrap_or_default().display();
        let line = format!("{name}\n");
        let mut job = Job { supervisor, program: None, input };
        if let Some(pipe) = job.supervisor.as_mut().and_then(|child| child.stdin.as_mut()) {
            pipe.write_all(line.as_bytes())?;
        }
        Ok(job)
    }

    pub fn input(&self) -> &NamedTempFile {
        &self.input
    }

    pub fn start(&mut self, command: &mut Command) -> io::Result<()> {
        if let Some(leader) = &self.supervisor {
            supervisor::join_group(leader, command);
        }
        self.program = Some(command.spawn()?);
        Ok(())
    }

    /// How the program ended; `None` if it has not.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.program.as_mut().map_or(Ok(None), Child::try_wait)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        dismiss(&mut self.supervisor);
        if let Some(program) = &mut self.program {
            let _ = program.kill();
            let _ = program.wait();
        }
    }
}

/// Returns once the supervisor has cleaned up. Waiting for a child closes its pipe.
fn dismiss(supervisor: &mut Option<Child>) {
    if let Some(supervisor) = supervisor {
        let _ = supervisor.wait();
    }
}

#[cfg(unix)]
mod supervisor {
    use std::io::Read;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command, Stdio};

    /// It ignores the signals that a whole group may get, says that it is ready, learns the name
    /// of the file in the folder `$1`, and waits. `kill` with 0 ends its group, and so itself.
    const SCRIPT: &str = r#"
        trap '' HUP INT QUIT PIPE TERM TSTP TTIN TTOU
        echo
        read -r name && { read -r rest; command -p rm -f -- "$1/$name"; }
        kill -s KILL 0
    "#;

    /// It shares our standard error, so whoever reads that to its end has waited for it too.
    pub fn start(folder: &Path) -> Option<Child> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", SCRIPT, "casefile-supervisor"]).arg(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        let mut child = command.spawn().ok()?;
        let is_ready = child.stdout.take().is_some_and(|mut out| out.read_exact(&mut [0]).is_ok());
        if !is_ready {
            let _ = child.wait();
            return None;
        }
        Some(child)
    }

    pub fn join_group(leader: &Child, command: &mut Command) {
        command.process_group(leader.id().cast_signed());
    }
}

#[cfg(not(unix))]
mod supervisor {
    use std::path::Path;
    use std::process::{Child, Command};

    pub fn start(_: &Path) -> Option<Child> {
        None
    }

    pub fn join_group(_: &Child, _: &mut Command) {}
}
