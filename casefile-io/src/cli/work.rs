//! How every command starts its work: with a way to stop, a watchdog, and a progress line.

use std::time::Duration;

use sat_core::{Interrupt, Unknown};

use super::{Common, Progress, Watchdog};

/// A command at work. It ends the program if the work overruns its interrupt, and shows a line of
/// progress. Drop it before printing the answer.
#[must_use]
pub struct Work {
    interrupt: Interrupt,
    _watchdog: Watchdog,
    progress: Option<Progress>,
}

impl Work {
    /// Work that has `grace` to stop once `interrupt` fires. After that, `last_words` reports the
    /// stop and returns the exit status.
    pub fn new(
        interrupt: Interrupt,
        grace: Duration,
        last_words: impl FnOnce(Unknown) -> u8 + Send + 'static,
    ) -> Work {
        let watchdog = Watchdog::with_grace(interrupt.clone(), grace, last_words);
        Work { interrupt, _watchdog: watchdog, progress: None }
    }

    /// What the work must heed.
    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    /// Shows `activity` on a terminal if the work takes long. Returns a way to change it.
    pub fn show(&mut self, activity: &str) -> impl Fn(String) + Send + Sync + Clone + use<> {
        self.progress.insert(Progress::new(activity)).setter()
    }
}

impl Common {
    /// Starts work that stops at Ctrl-C or at the time limit, counted from now. If it overruns,
    /// `last_words` reports the stop and returns the exit status.
    pub fn start(&self, last_words: impl FnOnce(Unknown) -> u8 + Send + 'static) -> Work {
        Work::new(self.interrupt(), Watchdog::GRACE, last_words)
    }
}
