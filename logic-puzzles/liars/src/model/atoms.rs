//! The names of a puzzle's atoms. A speaker's own name means "tells the truth".

pub fn spy(name: &str) -> String {
    format!("{name}_spy")
}

pub fn guilty(name: &str) -> String {
    format!("{name}_guilty")
}

/// The speaker's statement `number`, from 1, is true.
pub fn statement(name: &str, number: usize) -> String {
    format!("{name}_{number}")
}

pub fn holds(place: &str, thing: &str) -> String {
    format!("{place}_{thing}")
}
