//! Lists without bound are printed as they are found, and their JSON is whole at any stop.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::program::dimacs;

const ENDLESS_MODELS: &str = "p cnf 60 1\n1 60 0\n";

/// Three quick queries, then the pigeonhole formula, which DPLL cannot finish.
fn quick_queries_then_a_hard_one() -> String {
    const HOLES: usize = 14;
    let var = |pigeon: usize, hole: usize| pigeon * HOLES + hole + 1;
    let mut text = "p inccnf\n1 2 0\na 1 0\na -1 0\na -1 -2 0\n".to_owned();
    for pigeon in 0..=HOLES {
        text.extend((0..HOLES).map(|hole| format!("{} ", var(pigeon, hole))));
        text += "0\n";
        for (other, hole) in (0..pigeon).flat_map(|other| (0..HOLES).map(move |h| (other, h))) {
            text += &format!("-{} -{} 0\n", var(pigeon, hole), var(other, hole));
        }
    }
    text + "a 0\n"
}

fn start(arguments: &[&str], input: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dimacs"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

/// Presses Ctrl-C once the list has begun, which it does only if it is streamed.
#[cfg(unix)]
fn interrupted(arguments: &[&str], input: &str, status: i32) -> Value {
    let mut child = start(arguments, input);
    let mut out = vec![0];
    child.stdout.as_mut().unwrap().read_exact(&mut out).unwrap();
    Command::new("sh").arg("-c").arg(format!("kill -s INT {}", child.id())).status().unwrap();
    let rest = child.wait_with_output().unwrap();
    assert_eq!(rest.status.code(), Some(status));
    out.extend(rest.stdout);
    serde_json::from_slice(&out).unwrap()
}

#[test]
fn models_end_as_json_at_the_time_limit() {
    let run = dimacs(&["models", "-", "--json", "--time-limit", "0.5"], ENDLESS_MODELS);
    let reply: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.status, &reply["complete"]), (0, &Value::Bool(false)));
    assert!(reply["models"][0].is_array());
}

#[test]
fn answers_end_as_json_at_the_time_limit() {
    // With a memory limit it may be the watchdog that ends the list.
    for more in [&["--stats"][..], &["--memory-limit", "1000"]] {
        let arguments = [&["-", "--json", "--backend", "dpll", "--time-limit", "1"], more].concat();
        let run = dimacs(&arguments, &quick_queries_then_a_hard_one());
        let reply: Value = serde_json::from_str(&run.out).unwrap();
        let answers = reply["answers"].as_array().unwrap();
        let statuses: Vec<&Value> = answers.iter().map(|answer| &answer["status"]).collect();
        assert_eq!(statuses, ["SATISFIABLE", "SATISFIABLE", "UNSATISFIABLE", "UNKNOWN"]);
        assert_eq!(run.status, 10);
    }
}

#[cfg(unix)]
#[test]
fn lists_end_as_json_at_ctrl_c() {
    let reply = interrupted(&["models", "-", "--json", "--time-limit", "60"], ENDLESS_MODELS, 0);
    assert_eq!(reply["complete"], false);
    let arguments = ["-", "--json", "--backend", "dpll", "--time-limit", "60"];
    let reply = interrupted(&arguments, &quick_queries_then_a_hard_one(), 10);
    assert_eq!(reply["answers"].as_array().unwrap().last().unwrap()["reason"], "interrupted");
}

#[cfg(target_os = "linux")]
#[test]
fn a_list_takes_less_memory_than_its_text() {
    const READ_BYTES: u64 = 30_000_000;
    let many_queries = format!("p inccnf\n1 20000 0\n{}", "a 1 0\n".repeat(1_000));
    for (command, input) in [("models", ENDLESS_MODELS), ("solve", &many_queries)] {
        let mut child = start(&[command, "-", "--json"], input);
        let mut start = child.stdout.as_mut().unwrap().take(READ_BYTES);
        assert_eq!(std::io::copy(&mut start, &mut std::io::sink()).unwrap(), READ_BYTES);
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        let kilobytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(kilobytes * 1024 < READ_BYTES, "{command} took {kilobytes} kB");
    }
}
