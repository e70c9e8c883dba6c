//! The notepad in a real pseudo-terminal.
#![cfg(unix)]

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use casefile_clue::Game;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn run(home: &Path, arguments: &[&str]) -> Terminal {
        let pty = portable_pty::native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..Default::default() })
            .unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_clue"));
        command.args(arguments);
        command.cwd(home);
        command.env("XDG_DATA_HOME", home);
        let child = pty.slave.spawn_command(command).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        Terminal {
            child,
            keyboard: pty.master.take_writer().unwrap(),
            output,
            parser: vt100::Parser::default(),
            _master: pty.master,
        }
    }

    fn type_keys(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn wait_for(&mut self, text: &str) -> &mut Terminal {
        while !self.parser.screen().contents().contains(text) {
            let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(60)) else {
                panic!("{text:?} never appeared on:\n{}", self.parser.screen().contents());
            };
            self.parser.process(&bytes);
        }
        self
    }

    fn assert_restored(&mut self) {
        self.wait_for("The game is saved in");
        assert!(!self.parser.screen().alternate_screen() && !self.parser.screen().hide_cursor());
        assert!(self.child.wait().unwrap().success());
    }
}

fn entries(path: &Path) -> usize {
    std::fs::read_to_string(path).unwrap().parse::<Game>().unwrap().entries().len()
}

#[test]
fn a_game_is_followed_killed_and_resumed() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Terminal::run(home.path(), &[]);
    first.wait_for("New game").type_keys("\rAnn Bo Cy Di Ed Flo\r\r\r").wait_for("Your cards");
    first.type_keys("gpilo\rsplrobicr\rswk").wait_for("Bo suggests White Knife");
    let path = home.path().join("casefile/games/game-1.json");
    Terminal::run(home.path(), &["play", path.to_str().unwrap()]).wait_for("another notepad");
    Command::new("kill")
        .args(["-9", &first.child.process_id().unwrap().to_string()])
        .status()
        .unwrap();
    first.child.wait().unwrap();
    assert_eq!(entries(&path), 2);

    let mut second = Terminal::run(home.path(), &[]);
    second.wait_for("Resume game-1 (2 entries)").type_keys("\r").wait_for("Cy showed Rope");
    second.type_keys("q").assert_restored();
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_game() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("game.json");
    std::fs::write(&path, "players Ann Bo Cy".parse::<Game>().unwrap().to_json()).unwrap();
    for round in 0..8 {
        let before = entries(&path);
        let mut terminal = Terminal::run(home.path(), &["play", "game.json"]);
        terminal
            .wait_for("SUSPECTS")
            .type_keys(&"s111?\r".repeat(60))
            .wait_for(&format!("{}. ", before + 1));
        std::thread::sleep(Duration::from_micros(1700 * round));
        Command::new("kill")
            .args(["-9", &terminal.child.process_id().unwrap().to_string()])
            .status()
            .unwrap();
        terminal.child.wait().unwrap();
        assert!(entries(&path) > before);
    }
}

#[test]
fn a_failed_save_is_shown_and_the_game_is_rescued() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::run(home.path(), &["play", "no-such-folder/game.json"]);
    terminal
        .wait_for("The table")
        .type_keys("Ann Bo Cy Di Ed Flo\r\r\rgpilo\r")
        .wait_for("Ann holds Green")
        .wait_for("NOT SAVED");
    Command::new("kill").arg(terminal.child.process_id().unwrap().to_string()).status().unwrap();
    terminal.assert_restored();
    assert_eq!(entries(&home.path().join("casefile/games/game-1.json")), 1);
}

#[test]
fn the_rescue_copy_is_written_as_soon_as_a_save_fails() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::run(home.path(), &["play", "no-such-folder/game.json"]);
    terminal.wait_for("The table").type_keys("Ann Bo Cy Di Ed Flo\r\r\rgpilo\rsplrobicr\r");
    terminal.wait_for("Cy showed Rope").wait_for("Bo's turn").wait_for("game-1.json");
    let process = terminal.child.process_id().unwrap().to_string();
    Command::new("kill").args(["-9", &process]).status().unwrap();
    terminal.child.wait().unwrap();
    assert_eq!(entries(&home.path().join("casefile/games/game-1.json")), 2);
}

#[test]
fn closing_the_terminal_ends_the_program_cleanly() {
    // In the second way the shell gets the signal and ignores it, and the program gets none.
    for script in ["exec \"$0\" play game.json", "trap '' HUP; \"$0\" play game.json; exit $?"] {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("game.json"), Game::demo().to_json()).unwrap();
        let pty = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_clue")]);
        command.cwd(home.path());
        let mut child = pty.slave.spawn_command(command).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let mut seen = Vec::new();
        while !String::from_utf8_lossy(&seen).contains("SUSPECTS") {
            let mut buffer = [0; 4096];
            let count = reader.read(&mut buffer).unwrap();
            assert!(count > 0, "the notepad never opened");
            seen.extend(&buffer[..count]);
        }
        drop((reader, pty));
        let ended = (0..600).find_map(|_| {
            std::thread::sleep(Duration::from_millis(100));
            child.try_wait().unwrap()
        });
        assert!(ended.as_ref().is_some_and(|status| status.success()), "{script}: {ended:?}");
        assert_eq!(home.path().read_dir().unwrap().count(), 1, "the lock file is left");
    }
}

#[test]
fn a_damaged_file_is_left_untouched() {
    let home = tempfile::tempdir().unwrap();
    for (text, message) in
        [("{\"version\": 1, \"edi", "not valid JSON"), ("{\"version\": 9}", "version 9")]
    {
        std::fs::write(home.path().join("game.json"), text).unwrap();
        let mut terminal = Terminal::run(home.path(), &["play", "game.json"]);
        assert_eq!(terminal.wait_for(message).child.wait().unwrap().exit_code(), 2);
        assert_eq!(std::fs::read_to_string(home.path().join("game.json")).unwrap(), text);
    }
}
