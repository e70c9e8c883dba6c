//! Ctrl-C, and making sure that a stop is obeyed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError};
use std::time::Duration;

use sat_core::{Interrupt, Unknown};
use signal_hook::consts::{SIGINT, SIGTERM};

const POLL: Duration = Duration::from_millis(20);

/// Fires at Ctrl-C or a request to terminate. A second Ctrl-C ends the program at once.
pub fn ctrl_c() -> Interrupt {
    Interrupt::from_flag(Arc::clone(signal_flag()))
}

/// Forgets any Ctrl-C so far, for a program that goes on to another question. From then on a
/// request to terminate ends the program at once, so that it cannot be forgotten too.
pub fn reset_ctrl_c() {
    static TERMINATION: Once = Once::new();
    TERMINATION.call_once(|| {
        let _ = signal_hook::flag::register_conditional_default(SIGTERM, Arc::new(true.into()));
    });
    signal_flag().store(false, Ordering::Relaxed);
}

fn signal_flag() -> &'static Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    FLAG.get_or_init(|| {
        let flag = Arc::default();
        // Without the handlers a signal ends the program in the system's way, which will do.
        let _ = signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&flag));
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
        }
        flag
    })
}

/// Ends the program if it has not stopped by itself soon after an interrupt, as when it waits for
/// input that never comes. Dropping the watchdog calls it off.
pub struct Watchdog(Arc<Mutex<bool>>);

impl Watchdog {
    /// How long the work usually has to stop by itself.
    pub const GRACE: Duration = Duration::from_millis(400);

    /// `last_words` reports the stop and returns the exit status.
    pub fn start(
        interrupt: Interrupt,
        last_words: impl FnOnce(Unknown) -> u8 + Send + 'static,
    ) -> Watchdog {
        Watchdog::with_grace(interrupt, Watchdog::GRACE, last_words)
    }

    /// The same, waiting `grace` for the work to stop.
    pub fn with_grace(
        interrupt: Interrupt,
        grace: Duration,
        last_words: impl FnOnce(Unknown) -> u8 + Send + 'static,
    ) -> Watchdog {
        let armed = Arc::new(Mutex::new(true));
        let watchdog = Watchdog(Arc::clone(&armed));
        std::thread::spawn(move || {
            while Arc::strong_count(&armed) > 1 {
                std::thread::sleep(POLL);
                let Err(why) = interrupt.check() else { continue };
                std::thread::sleep(grace);
                // The lock is held to the end, so the program cannot start on its answer meanwhile.
                let armed = armed.lock().unwrap_or_else(PoisonError::into_inner);
                if *armed {
                    crate::output::discard_unfinished();
                    std::process::exit(last_words(why).into());
                }
                return;
            }
        });
        watchdog
    }

    /// One that says why it stopped on standard error and exits with `status`.
    pub fn with_status(interrupt: Interrupt, status: u8) -> Watchdog {
        Watchdog::start(interrupt, say_why(status))
    }
}

/// Last words that give the cause on standard error, and `status`.
fn say_why(status: u8) -> impl FnOnce(Unknown) -> u8 {
    move |why| {
        super::note(&format!("stopped: {why}"));
        status
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = false;
    }
}
