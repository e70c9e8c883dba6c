//! Shared by the targets that ground rules.

use std::time::Duration;

use logic_programs::Limits;
use sat_core::Interrupt;

/// Small enough that one input takes a moment. The time limit starts now.
pub fn small() -> Limits {
    let mut limits = Limits::default();
    (limits.ground_rules, limits.states) = (2_000, 200);
    limits.interrupt = Interrupt::new().with_time_limit(Duration::from_millis(200));
    limits
}
