//! Using a scheme on real coins, a weighing at a time.

use casefile_io::CommandError;

use super::{Coin, Scheme, Tilt};

/// Asks for the result of each weighing, and names the coin. Show [`Play::take_text`], then
/// [`Play::enter`] the person's line, until it [is over](Play::is_over).
#[derive(Clone, Debug)]
pub struct Play {
    scheme: Scheme,
    results: Vec<Tilt>,
    /// What has not been shown yet.
    text: String,
}

impl Play {
    pub(super) fn new(scheme: Scheme) -> Play {
        let mut play = Play { scheme, results: Vec::new(), text: String::new() };
        play.ask_or_conclude();
        play
    }

    /// What there is to show since the last call.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// Whether every result is in.
    pub fn is_over(&self) -> bool {
        self.results.len() == self.scheme.weighings().len()
    }

    /// Takes the result of a weighing. `None` is the end of the input, which comes too early.
    pub fn enter(&mut self, line: Option<&str>) -> Result<(), CommandError> {
        if self.is_over() {
            return Ok(());
        }
        let Some(line) = line else {
            return Err(CommandError::request("the input ended before the last result"));
        };
        match parse_tilt(line) {
            Some(tilt) => self.results.push(tilt),
            None => self.text += "Answer l, r or n.\n",
        }
        self.ask_or_conclude();
        Ok(())
    }

    fn ask_or_conclude(&mut self) {
        let line = match self.scheme.weighings().get(self.results.len()) {
            Some(next) => {
                format!("Weigh {next}. Which pan goes down: left, right or neither?\n")
            }
            None => match self.scheme.verdict(&self.results) {
                Some((Coin(coin), fault)) => format!("Coin {coin} is {fault}.\n"),
                None => "No single odd coin gives those results; check the weighings.\n".to_owned(),
            },
        };
        self.text += &line;
    }
}

fn parse_tilt(line: &str) -> Option<Tilt> {
    match line.trim().to_lowercase().as_str() {
        "l" | "left" => Some(Tilt::Left),
        "r" | "right" => Some(Tilt::Right),
        "n" | "neither" | "=" | "level" | "b" | "balanced" | "balance" | "equal" | "even" => {
            Some(Tilt::Level)
        }
        _ => None,
    }
}
