//! Runs the notepad on a real terminal: keys in, screens out, files and threads in between.

use std::io::{self, IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, SystemTime};

use casefile_clue::Game;
use casefile_dimacs::SolverChoice;
use casefile_io::cli::Failure;
use crossterm::event::{self, Event, KeyEventKind};
use sat_core::Interrupt;

use crate::report::read_game;
use crate::store::{Store, games_folder, recent_games};
use crate::ui::{App, Effect, Finding, Job, Report, Saving, Start};

const RECENT_GAMES: usize = 6;
const POLL: Duration = Duration::from_millis(15);
/// The marks nearly always come within this time, and waiting for them spares a flicker.
const MARKS_WAIT: Duration = Duration::from_millis(30);

pub enum Opening {
    Menu,
    File(PathBuf),
    Demo,
    Practice,
}

struct Session {
    app: App,
    store: Option<Store>,
    backend: SolverChoice,
    seed: u64,
    reports: (Sender<Report>, Receiver<Report>),
    /// Of the running analysis, and of the running question.
    interrupts: [Interrupt; 2],
}

pub fn play(
    opening: Opening,
    backend: SolverChoice,
    seed: Option<u64>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let clock = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    let app = App::new(seed.unwrap_or(clock));
    let mut session = Session {
        app,
        store: None,
        backend,
        seed: seed.unwrap_or(0),
        reports: mpsc::channel(),
        interrupts: Default::default(),
    };
    match opening {
        Opening::Menu => session.app.offer(
            recent_games(&games_folder()).into_iter().take(RECENT_GAMES).map(resumable).collect(),
        ),
        Opening::File(path) => session.open(&path)?,
        Opening::Demo => session.app.start(Start::Demo),
        Opening::Practice => session.app.start(Start::Practice),
    }
    if !io::stdout().is_terminal() {
        return Err(Failure::input(
            "the live notepad needs a terminal; `clue notepad GAME` prints the grid",
        ));
    }
    let result = with_terminal(|terminal| session.run(terminal));
    session.say_goodbye(out)?;
    result.map_err(|error| Failure::input(format!("the terminal failed: {error}")))
}

fn resumable(path: PathBuf) -> Start {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let summary = match read_game(&path) {
        Ok(game) => {
            let players = game
                .setup()
                .seats()
                .map(|seat| game.setup().name(seat))
                .collect::<Vec<_>>()
                .join(", ");
            let state = if game.winner().is_some() {
                "finished".to_owned()
            } else {
                casefile_io::count_of(game.entries().len(), "entry")
            };
            format!("{name} ({state}): {players}")
        }
        Err(_) => format!("{name} (cannot be read)"),
    };
    Start::Resume(path, summary)
}

/// Restores the terminal however `body` ends. A panic on another thread is reported in the notepad
/// instead, and must not print over it.
fn with_terminal(
    body: impl FnOnce(&mut ratatui::DefaultTerminal) -> io::Result<()>,
) -> io::Result<()> {
    let result = ratatui::try_init().and_then(|mut terminal| {
        let (restore_and_print, own) = (std::panic::take_hook(), std::thread::current().id());
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() == own {
                restore_and_print(panic);
            }
        }));
        let result = body(&mut terminal);
        // Its drop would panic on a terminal that has gone away.
        let _ = terminal.show_cursor();
        std::mem::forget(terminal);
        result
    });
    let _ = ratatui::try_restore();
    result
}

impl Session {
    fn open(&mut self, path: &Path) -> Result<(), Failure> {
        if path == Path::new("-") {
            return Err(Failure::input(
                "the live notepad saves as it goes, so it needs a file; `clue export - --json` writes one",
            ));
        }
        let mut store = Store::open(path).map_err(|error| Failure::in_file(path, error))?;
        if !path.exists() {
            self.app.start(Start::New);
        } else {
            let game = read_game(path)?;
            // A typed game keeps its wording and comments; the notepad saves beside it.
            if !casefile_io::read_text(path).is_ok_and(|text| text.trim_start().starts_with('{')) {
                let saved = path.with_extension("json");
                if saved.exists() {
                    let message = format!(
                        "the notepad would save this typed game as {}, which exists; play that, or rename one",
                        saved.display()
                    );
                    return Err(Failure::in_file(path, message));
                }
                store = Store::open(&saved).map_err(|error| Failure::in_file(&saved, error))?;
            }
            self.app.open(game, Saving::Saved);
        }
        self.store = Some(store);
        Ok(())
    }

    fn run(&mut self, terminal: &mut ratatui::DefaultTerminal) -> io::Result<()> {
        let signalled = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        let mut changed = true;
        while !signalled.load(Ordering::Relaxed) {
            while let Some(effect) = self.app.next_effect() {
                match effect {
                    Effect::Quit => return Ok(()),
                    Effect::Save(game) => self.save(&game),
                    Effect::Run(job) => self.spawn(job),
                    Effect::Open(path) => {
                        if let Err(Failure::BadInput(message) | Failure::Rendered(message)) =
                            self.open(&path)
                        {
                            self.app.complain(message.lines().next().unwrap_or_default());
                        }
                    }
                }
            }
            if std::mem::take(&mut changed) {
                terminal.draw(|frame| crate::ui::draw(&self.app, frame))?;
            }
            if let Ok(report) = self.reports.1.try_recv() {
                self.app.receive(report);
                changed = true;
            } else if event::poll(POLL)? {
                if let Event::Key(key) = event::read()?
                    && key.kind != KeyEventKind::Release
                {
                    self.app.press(key);
                }
                changed = true;
            }
        }
        Ok(())
    }

    fn save(&mut self, game: &Game) {
        let saved = self
            .store
            .take()
            .map_or_else(|| Store::create_in(&games_folder()), Ok)
            .and_then(|store| self.store.insert(store).save(game));
        self.app.saving =
            saved.map_or_else(|error| Saving::Failed(error.to_string()), |()| Saving::Saved);
    }

    /// A new job ends the one of its kind that is still running.
    fn spawn(&mut self, job: Job) {
        let (interrupt, is_analysis) = (Interrupt::new(), job.is_analysis());
        std::mem::replace(&mut self.interrupts[usize::from(is_analysis)], interrupt.clone())
            .trigger();
        let (sender, backend, seed) = (self.reports.0.clone(), self.backend.clone(), self.seed);
        std::thread::spawn(move || {
            let send = |finding| drop(sender.send(Report { ticket: job.ticket, finding }));
            if catch_unwind(AssertUnwindSafe(|| job.run(&backend, seed, interrupt, &send))).is_err()
            {
                send(Finding::Failed(
                    "an internal error stopped the reasoning; the game is safe".to_owned(),
                ));
            }
        });
        if is_analysis && let Ok(report) = self.reports.1.recv_timeout(MARKS_WAIT) {
            self.app.receive(report);
        }
    }

    /// A game that could not be saved in its place is saved anywhere that works, or else printed.
    fn say_goodbye(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(game) = self.app.game().cloned() else { return Ok(()) };
        if let Saving::Failed(_) = self.app.saving {
            self.save(&game);
        }
        if let Saving::Failed(cause) = &self.app.saving {
            writeln!(out, "The game could not be saved in its file: {cause}.")?;
            let rescue = |folder: PathBuf| {
                Store::create_in(&folder)
                    .and_then(|mut store| store.save(&game).map(|()| store))
                    .ok()
            };
            self.store = [games_folder(), std::env::temp_dir()].into_iter().find_map(rescue);
            if self.store.is_none() {
                return writeln!(out, "Copy this into a file to keep it:\n{}", game.to_json());
            }
        }
        match self.store.as_ref().filter(|store| store.path().exists()) {
            Some(store) => writeln!(
                out,
                "The game is saved in {}",
                casefile_io::printable(&store.path().to_string_lossy())
            ),
            None => Ok(()),
        }
    }
}
