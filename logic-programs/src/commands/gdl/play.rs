//! A person against the other roles: a line in, text out.

use casefile_io::CommandError;

use super::opponents::{Judge, Opponents};
use crate::Error;
use crate::gdl::{Game, Role, State, StateView};

const PROMPT: &str = "> ";

impl Opponents<'_> {
    /// Starts a play in which a person is `role`, or else the first role.
    pub fn play(&self, role: Option<&str>) -> Result<Play<'_>, CommandError> {
        Ok(Play::start(self.game(), self.judge()?, role)?)
    }
}

/// A play against the other roles. Show [`Play::take_text`], then [`Play::enter`] the person's
/// line, until it [is over](Play::is_over).
pub struct Play<'m> {
    game: &'m Game,
    roles: Vec<(Role, &'m str)>,
    own: Role,
    judge: Judge<'m>,
    state: State,
    /// The states in which the person chose a move, to undo to.
    earlier: Vec<State>,
    is_over: bool,
    /// What has not been shown yet.
    text: String,
}

impl<'m> Play<'m> {
    pub(super) fn start(
        game: &'m Game,
        judge: Judge<'m>,
        name: Option<&str>,
    ) -> Result<Play<'m>, Error> {
        let roles: Vec<(Role, &str)> = game.roles().collect();
        let own = match (name, roles.first()) {
            (Some(name), _) => game.role(name)?,
            (None, Some(&(first, _))) => first,
            (None, None) => return Err(Error::request("the game has no role")),
        };
        let (_, name) = roles[own.index()];
        let mut play = Play {
            game,
            roles,
            own,
            state: game.start(),
            earlier: Vec::new(),
            is_over: false,
            text: format!(
                "{}You are {name}. Type a move, or hint, undo or quit.\n",
                judge.introduction()
            ),
            judge,
        };
        play.go_to_next_choice()?;
        Ok(play)
    }

    /// What to tell someone who asks for a play as JSON.
    pub fn has_no_json() -> CommandError {
        CommandError::request("play is for a person at a terminal").advise(
            casefile_io::Advice::command(
                "logic gdl model",
                "gives a program the whole game as JSON",
            ),
        )
    }

    /// What there is to show since the last call. Unless the play is over, it ends in a prompt.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// Whether the game has ended, or the person has quit.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Takes a move, `hint`, `undo` or `quit`. `None` is the end of the input.
    pub fn enter(&mut self, line: Option<&str>) {
        if self.is_over {
            return;
        }
        let Some(line) = line else {
            self.end("");
            return;
        };
        if let Err(error) = self.obey(line) {
            self.end(&format!("The play cannot go on: {error}."));
        }
    }

    fn obey(&mut self, line: &str) -> Result<(), Error> {
        let view = self.game.view(&self.state);
        if let Some(action) = self.find_move(&view, line) {
            self.earlier.push(self.state.clone());
            self.step(&view, Some(action))?;
            return self.go_to_next_choice();
        }
        match line.trim().to_lowercase().as_str() {
            "quit" | "q" | "exit" => self.is_over = true,
            "undo" => {
                self.state = self.earlier.pop().unwrap_or_else(|| self.state.clone());
                self.go_to_next_choice()?;
            }
            "hint" => {
                let hint = self.judge.hint(&self.state, self.own)?;
                self.ask(&hint);
            }
            _ => self.ask("Type one of the moves above, or hint, undo or quit."),
        }
        Ok(())
    }

    /// The name may be left out where the arguments tell: `2 2` for `mark(2,2)`.
    fn find_move(&self, view: &StateView<'m>, line: &str) -> Option<&'m str> {
        if let Some(action) = view.find_move(self.own, line) {
            return Some(action);
        }
        let legal = &view.legal[self.own.index()];
        let names = legal.iter().filter_map(|action| action.split_once('(')).map(|(name, _)| name);
        let mut completed: Vec<&str> =
            names.filter_map(|name| view.find_move(self.own, &format!("{name} {line}"))).collect();
        completed.dedup();
        match completed[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Plays on until the person has a choice or the play ends.
    fn go_to_next_choice(&mut self) -> Result<(), Error> {
        // Without a choice for the person, the others could go round for ever.
        let mut passed = Vec::new();
        loop {
            let view = self.game.view(&self.state);
            let fluents = view.fluents.join(" ");
            let moves = &view.legal[self.own.index()];
            if view.legal.iter().any(Vec::is_empty) {
                self.end(&format!("\nState: {fluents}\n{}", self.result(&view)));
                return Ok(());
            }
            if moves.len() > 1 {
                self.ask(&format!("\nState: {fluents}\nMoves: {}", moves.join(" ")));
                return Ok(());
            }
            if passed.contains(&self.state) {
                self.end("The game goes round for ever from here.");
                return Ok(());
            }
            passed.push(self.state.clone());
            self.step(&view, None)?;
        }
    }

    /// Makes one joint move: the best for each role, except what the person has `chosen`.
    fn step(&mut self, view: &StateView<'m>, chosen: Option<&'m str>) -> Result<(), Error> {
        let has_choice = |role: Role| role != self.own && view.legal[role.index()].len() > 1;
        let mut joint: Vec<&str> = match self.roles.iter().any(|&(role, _)| has_choice(role)) {
            true => self.judge.choices(&self.state)?,
            false => view.legal.iter().map(|moves| moves[0]).collect(),
        };
        if let Some(action) = chosen {
            joint[self.own.index()] = action;
        }
        for &(role, name) in &self.roles {
            if has_choice(role) {
                self.text += &format!("{name} plays {}.\n", joint[role.index()]);
            }
        }
        self.state = self.game.after(&self.state, &joint)?;
        Ok(())
    }

    fn result(&self, view: &StateView) -> String {
        if !view.is_terminal {
            return "A role has no legal move, though the game is not over.".to_owned();
        }
        let score = |(&(_, name), values): (&(Role, &str), &Vec<i32>)| match values.iter().min() {
            Some(value) => format!("{name} {value}"),
            None => format!("{name} no value"),
        };
        let scores: Vec<String> = self.roles.iter().zip(&view.goals).map(score).collect();
        format!("The game is over: {}.", scores.join(", "))
    }

    fn ask(&mut self, words: &str) {
        self.text += &format!("{words}\n{PROMPT}");
    }

    fn end(&mut self, last_words: &str) {
        self.text += &format!("{last_words}\n");
        self.is_over = true;
    }
}
