//! Marking one answer, or a class's.

mod answers;
mod checking;
mod gradebooks;
mod grades;
mod grading;
mod handed_in;
mod judge;
mod rulings;
mod text;

pub use checking::{CheckRequest, check};
pub use gradebooks::{Platform, csv, gradebook};
pub use grades::{CommonMistake, Grades, Mark, Paper};
pub use grading::grade;
pub use handed_in::{HandedIn, Submission};
pub use text::{FeedbackPage, feedback_pages};
