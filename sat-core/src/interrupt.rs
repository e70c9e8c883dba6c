//! Stopping long work from outside, and the reasons that work stops for.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// The standard clock, except in a browser, where that one panics.
use web_time::Instant;

/// Why a question was left unanswered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unknown {
    /// The [`Interrupt`] was triggered.
    #[error("interrupted")]
    Interrupted,
    /// The deadline passed.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The work needs more memory than it may take.
    #[error("the memory limit was reached")]
    MemoryLimit,
    /// A budget of conflicts or steps ran out.
    #[error("the search limit was reached")]
    SearchLimit,
    /// Local search found no model, which does not show that there is none.
    #[error("local search found no model, and cannot show that there is none")]
    Incomplete,
    /// The back end broke down.
    #[error("the solver failed: {0}")]
    Failed(String),
}

/// Tells long work to stop, on request or at a deadline. Clones share the request.
///
/// ```
/// use sat_core::{Interrupt, Unknown};
///
/// let interrupt = Interrupt::new();
/// let for_another_thread = interrupt.clone();
/// for_another_thread.trigger();
/// assert_eq!(interrupt.check(), Err(Unknown::Interrupted));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Interrupt {
    flag: Arc<AtomicBool>,
    inherited: Vec<Arc<AtomicBool>>,
    deadline: Option<Instant>,
    callback: Option<Callback>,
}

/// Says whether to stop, for a caller that has no other thread from which to trigger.
#[derive(Clone)]
struct Callback(Arc<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>);

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Callback")
    }
}

impl Interrupt {
    /// One that fires only when triggered.
    pub fn new() -> Interrupt {
        Interrupt::default()
    }

    /// One that fires when `flag` is set, as by a signal handler.
    pub fn from_flag(flag: Arc<AtomicBool>) -> Interrupt {
        Interrupt { flag, ..Interrupt::default() }
    }

    /// One that fires once `should_stop` returns true. The work calls it, on its own thread,
    /// each time that it looks at the interrupt.
    pub fn from_callback(
        should_stop: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static,
    ) -> Interrupt {
        let flag = Arc::<AtomicBool>::default();
        let latch = Arc::clone(&flag);
        let callback = Callback(Arc::new(move || {
            let stops = should_stop();
            latch.fetch_or(stops, Ordering::Relaxed);
            stops
        }));
        Interrupt { flag, callback: Some(callback), ..Interrupt::default() }
    }

    /// Also fires once `limit` has passed, counted from now.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Interrupt {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        self
    }

    /// One that fires whenever this one does, and can also be triggered alone.
    #[must_use]
    pub fn child(&self) -> Interrupt {
        let mut inherited = self.inherited.clone();
        inherited.push(Arc::clone(&self.flag));
        Interrupt {
            flag: Arc::default(),
            inherited,
            deadline: self.deadline,
            callback: self.callback.clone(),
        }
    }

    /// Asks the work to stop. It stays triggered.
    pub fn trigger(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// `Ok` while the work may go on.
    pub fn check(&self) -> Result<(), Unknown> {
        let mut flags = self.inherited.iter().chain([&self.flag]);
        if flags.any(|flag| flag.load(Ordering::Relaxed))
            || self.callback.as_ref().is_some_and(|should_stop| should_stop.0())
        {
            Err(Unknown::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Unknown::TimeLimit)
        } else {
            Ok(())
        }
    }
}
