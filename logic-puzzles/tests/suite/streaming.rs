//! Lists without bound: they need little memory, and their JSON is closed when they are stopped.

use logic_programs::commands::gdl::{self, Question};
use logic_programs::{CommandError, Engine, Source};
use sat_core::{Interrupt, Unknown};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::program::logic;

const ENDLESS: &str = "{q(1..36)}.";
/// Its wins are `leave`, `stay, leave`, and so on for ever.
const DOOR: &str = "role(me)  legal(me,stay)  legal(me,leave)  next(out) <= does(me,leave)
                    terminal <= true(out)
                    goal(me,100) <= true(out)";

/// The JSON of `logic asp`, with the answers counted but not kept.
#[derive(Deserialize)]
struct Listing {
    result: String,
    models: String,
    exhausted: bool,
    answers: Vec<IgnoredAny>,
}

fn assert_stopped_after_answers(json: &[u8]) {
    let listing: Listing = serde_json::from_slice(json).unwrap();
    assert_eq!((listing.result.as_str(), listing.exhausted), ("SATISFIABLE", false));
    assert_eq!(listing.models, listing.answers.len().to_string());
}

#[test]
fn answers_are_closed_at_the_time_limit() {
    let run = logic(&["asp", "-", "-n", "0", "--json", "--time-limit", "1"], ENDLESS);
    assert_eq!((run.status, run.err.as_str()), (11, "stopped: the time limit was reached\n"));
    assert_stopped_after_answers(run.out.as_bytes());
}

#[cfg(target_os = "linux")]
#[test]
fn answers_stream_in_little_memory_until_ctrl_c() {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    const BYTES_BEFORE_CTRL_C: usize = 40_000_000;
    const MOST_KILOBYTES: u64 = 100_000;
    // The count is not reached. It ends a program that keeps every answer.
    let mut child = Command::new(env!("CARGO_BIN_EXE_logic"))
        .args(["asp", "-", "-n", "1000000", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(ENDLESS.as_bytes()).unwrap();
    let mut pipe = child.stdout.take().unwrap();
    let mut json = vec![0; BYTES_BEFORE_CTRL_C];
    pipe.read_exact(&mut json).unwrap();

    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kilobytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    let ctrl_c = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &ctrl_c]).status().unwrap().success());
    pipe.read_to_end(&mut json).unwrap();

    assert_eq!(child.wait().unwrap().code(), Some(11));
    assert!(kilobytes < MOST_KILOBYTES, "{kilobytes} kB");
    assert_stopped_after_answers(&json);
}

#[test]
fn a_streamed_list_that_ends_has_every_answer_once() {
    let run = logic(&["asp", "-", "-n", "0", "--json"], "p(1..1000). {q(1..10)}.");
    assert!(run.out.starts_with(r#"{"answers":"#), "the list is too short to be streamed");
    #[derive(Deserialize, PartialEq, Eq, Hash)]
    struct Answer<'a> {
        #[serde(borrow)]
        atoms: Vec<&'a str>,
    }
    #[derive(Deserialize)]
    struct All<'a> {
        #[serde(borrow)]
        answers: Vec<Answer<'a>>,
    }
    let All { answers } = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.status, answers.len()), (30, 1024));
    assert_eq!(std::collections::HashSet::<Answer>::from_iter(answers).len(), 1024);
}

#[test]
fn a_trace_is_closed_at_the_time_limit() {
    let run = logic(&["asp", "-", "-n", "0", "--trace", "--json", "--time-limit", "1"], ENDLESS);
    let trace = run.json();
    let steps = trace["steps"].as_array().unwrap();
    let answers = steps.iter().filter(|step| step["rule"] == "Answer set").count();
    assert_eq!((run.status, &trace["exhausted"]), (11, &false.into()));
    assert_eq!(trace["models"], answers.to_string());
}

#[test]
fn wins_too_many_to_keep_are_all_listed_in_order() {
    let run = logic(&["gdl", "win", "-", "--all", "--limit", "1500"], DOOR);
    let lines: Vec<&str> = run.out.lines().collect();
    let ["The wins, shortest first:", wins @ .., last] = &lines[..] else { panic!("{}", run.err) };
    assert!(wins.iter().map(|win| win.split(", ").count()).eq(1..=1500));
    assert_eq!(*last, "The shortest 1500 wins; there may be more.");
}

#[test]
fn wins_and_states_are_closed_at_an_interrupt() {
    let mut search = gdl::WinSearch::default();
    search.all_up_to = Some(usize::MAX);
    for question in [Question::Win(search), Question::Model] {
        let interrupt = Interrupt::new();
        let engine = Engine::default().with_interrupt(interrupt.clone());
        let request = gdl::Request::new(Source::new("door", DOOR), question);
        let prepared = gdl::read(request, &engine).unwrap();
        let reply = prepared.reply().unwrap();
        interrupt.trigger();
        assert_eq!(serde_json::to_value(&reply).unwrap()["exhausted"], false);
        assert_eq!(reply.stopped(), Some(CommandError::Stopped(Unknown::Interrupted)));
    }
}
