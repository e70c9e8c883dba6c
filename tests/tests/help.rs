//! What all three programs promise of their command lines.

use casefile_tests::programs_folder;

fn output(words: &[&str], more: &[&str]) -> String {
    let program = programs_folder().unwrap().join(words[0]);
    let run = casefile_runner::run(program, &[&words[1..], more].concat(), "");
    assert_eq!(run.status, 0, "{words:?} {more:?}");
    run.out
}

/// Returns how many commands it checked.
fn check_help(words: &[&str]) -> usize {
    let help = output(words, &["-h"]);
    for wanted in ["Example", "--json", "--seed", "--time-limit"] {
        assert!(help.contains(wanted), "{words:?} lacks {wanted}");
    }
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.get(2..)?.split(' ').next());
    let commands = names.filter(|name| !["", "help"].contains(name));
    1 + commands.map(|name| check_help(&[words, &[name]].concat())).sum::<usize>()
}

#[test]
fn every_help_has_an_example_and_the_general_options() {
    for program in ["clue", "dimacs", "logic"] {
        assert!(check_help(&[program]) > 5);
        for shell in ["bash", "zsh", "fish", "powershell"] {
            assert!(output(&[program], &["completions", shell]).contains("time-limit"));
        }
    }
}
