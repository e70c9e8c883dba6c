//! However a program ends, it leaves no process of an `external:` solver and no temporary file.

#![cfg(unix)]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use casefile_tests::programs_folder;

const PATIENCE: Duration = Duration::from_secs(30);

/// Every process of the solver holds the named pipe `alive` open, so its end shows that all have
/// gone. The solver leaves a child behind, and both ignore the polite signals.
const START: &str = "trap '' HUP INT TERM; exec 3>alive; sleep 100 & echo started >&3";
const NEVER_ANSWERS: &str = "wait";
const ANSWERS: &str = "echo s UNSATISFIABLE";

/// A command line of each program that calls the solver.
const QUESTIONS: [&[&str]; 3] =
    [&["dimacs", "one.cnf"], &["logic", "sat", "p | q"], &["clue", "notepad", "game.txt"]];

#[derive(Debug)]
enum Ending {
    Flags(&'static [&'static str]),
    /// Sent to the program's process group, as a terminal does.
    Signals(&'static [&'static str]),
    ClosedPipe,
}

fn leaves_nothing(question: &[&str], ending: &Ending) {
    let program = |name: &str| programs_folder().unwrap().join(name);
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("temporary files")).unwrap();
    fs::write(path("one.cnf"), "p cnf 1 1\n1 0\n").unwrap();
    fs::write(path("game.txt"), casefile_runner::run(program("clue"), &["example"], "").out)
        .unwrap();
    let rest = if matches!(ending, Ending::ClosedPipe) { ANSWERS } else { NEVER_ANSWERS };
    // Only the first call reports, as the pipe is read once.
    let script = format!("if mkdir called; then {START}; fi; {rest}");
    fs::write(path("solver.sh"), script).unwrap();
    assert!(Command::new("mkfifo").arg(path("alive")).status().unwrap().success());

    let mut command = Command::new(program(question[0]));
    command.args(&question[1..]).args(["--backend", "external:sh solver.sh"]);
    if let Ending::Flags(flags) = ending {
        command.args(*flags);
    }
    command.current_dir(folder.path()).env("TMPDIR", path("temporary files")).process_group(0);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    if matches!(ending, Ending::ClosedPipe) {
        drop(child.stdout.take());
    }

    let (report, reports) = mpsc::channel();
    let alive = path("alive");
    std::thread::spawn(move || {
        let mut pipe = BufReader::new(File::open(alive).unwrap());
        pipe.read_line(&mut String::new()).unwrap();
        report.send(()).unwrap();
        pipe.read_to_end(&mut Vec::new()).unwrap();
        report.send(()).unwrap();
    });
    let case = format!("{question:?} ended by {ending:?}");
    assert!(reports.recv_timeout(PATIENCE).is_ok(), "{case}: the solver never started");
    if let Ending::Signals(signals) = ending {
        assert_eq!(fs::read_dir(path("temporary files")).unwrap().count(), 1, "{case}");
        let kills = signals.iter().map(|signal| format!("kill -s {signal} -- -{};", child.id()));
        Command::new("sh").arg("-c").arg(kills.collect::<String>()).output().unwrap();
    }
    assert!(reports.recv_timeout(PATIENCE).is_ok(), "{case}: the solver is still running");
    child.wait_with_output().unwrap();
    assert_eq!(fs::read_dir(path("temporary files")).unwrap().count(), 0, "{case}");
}

fn no_program_leaves_anything(ending: &Ending) {
    QUESTIONS.iter().for_each(|question| leaves_nothing(question, ending));
}

#[test]
fn at_the_time_limit() {
    no_program_leaves_anything(&Ending::Flags(&["--time-limit", "2"]));
}

/// Under a memory limit the watchdog gives the work no time to stop by itself.
#[test]
fn when_the_watchdog_exits_at_once() {
    leaves_nothing(QUESTIONS[0], &Ending::Flags(&["--memory-limit", "1000", "--time-limit", "2"]));
}

#[test]
fn at_ctrl_c_once_or_twice() {
    no_program_leaves_anything(&Ending::Signals(&["INT"]));
    no_program_leaves_anything(&Ending::Signals(&["INT", "INT", "INT"]));
}

#[test]
fn at_other_signals() {
    // Under `nohup` the programs would inherit an ignored hang-up. One that is caught is not passed on.
    let unread = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGHUP, unread).unwrap();
    for signals in [&["TERM"], &["HUP"], &["KILL"]] {
        no_program_leaves_anything(&Ending::Signals(signals));
    }
}

#[test]
fn at_a_closed_pipe() {
    no_program_leaves_anything(&Ending::ClosedPipe);
}
