//! A person against the solved game: a line in, text out.

use casefile_io::CommandError;

use crate::Error;
use crate::gdl::{Game, Model, Role, StateId, StateView, Strategy};

const PROMPT: &str = "> ";

/// A play against perfect opponents. Show [`Play::take_text`], then [`Play::enter`] the person's
/// line, until it [is over](Play::is_over).
pub struct Play<'m> {
    model: &'m Model<'m>,
    roles: Vec<(Role, &'m str)>,
    own: Role,
    /// By role.
    strategies: Vec<Strategy<'m, 'm>>,
    state: StateId,
    /// The states in which the person chose a move, to undo to.
    earlier: Vec<StateId>,
    is_over: bool,
    /// What has not been shown yet.
    text: String,
}

impl<'m> Play<'m> {
    pub(super) fn start(
        game: &'m Game,
        model: &'m Model<'m>,
        name: Option<&str>,
    ) -> Result<Play<'m>, Error> {
        let roles: Vec<(Role, &str)> = game.roles().collect();
        let own = match (name, roles.first()) {
            (Some(name), _) => game.role(name)?,
            (None, Some(&(first, _))) => first,
            (None, None) => return Err(Error::Request("the game has no role".to_owned())),
        };
        let strategies = roles.iter().map(|&(role, _)| model.strategy(role));
        let strategies = strategies.collect::<Result<_, _>>()?;
        let (_, name) = roles[own.index()];
        let mut play = Play {
            model,
            roles,
            own,
            strategies,
            state: StateId::START,
            earlier: Vec::new(),
            is_over: false,
            text: format!("You are {name}. Type a move, or hint, undo or quit.\n"),
        };
        play.go_to_next_choice();
        Ok(play)
    }

    /// What to tell someone who asks for a play as JSON.
    pub fn has_no_json() -> CommandError {
        CommandError::request(
            "play is for a person at a terminal; a program can read `logic gdl model --json`",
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
        let view = self.model.view(self.state);
        if let Some(action) = self.find_move(&view, line) {
            self.earlier.push(self.state);
            self.step(&view, Some(action));
            self.go_to_next_choice();
            return;
        }
        match line.trim().to_lowercase().as_str() {
            "quit" | "q" | "exit" => self.is_over = true,
            "undo" => {
                self.state = self.earlier.pop().unwrap_or(self.state);
                self.go_to_next_choice();
            }
            "hint" => {
                let options = self.strategies[self.own.index()].options(self.state);
                let options = options.iter().map(|(action, value)| format!("{action} {value}"));
                self.ask(&format!("You can force: {}", Vec::from_iter(options).join(", ")));
            }
            _ => self.ask("Type one of the moves above, or hint, undo or quit."),
        }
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
    fn go_to_next_choice(&mut self) {
        // Without a choice for the person, the others could go round for ever.
        let mut passed = Vec::new();
        loop {
            let view = self.model.view(self.state);
            let fluents = view.fluents.join(" ");
            let moves = &view.legal[self.own.index()];
            if view.transitions.is_empty() {
                self.end(&format!("\nState: {fluents}\n{}", self.result(&view)));
                return;
            }
            if moves.len() > 1 {
                self.ask(&format!("\nState: {fluents}\nMoves: {}", moves.join(" ")));
                return;
            }
            if passed.contains(&self.state) {
                self.end("The game goes round for ever from here.");
                return;
            }
            passed.push(self.state);
            self.step(&view, None);
        }
    }

    /// Makes one joint move: the best for each role, except what the person has `chosen`.
    fn step(&mut self, view: &StateView<'m>, chosen: Option<&'m str>) {
        let mut joint: Vec<&str> =
            self.strategies.iter().filter_map(|strategy| strategy.choice(self.state)).collect();
        if let Some(action) = chosen {
            joint[self.own.index()] = action;
        }
        for &(role, name) in &self.roles {
            if role != self.own && view.legal[role.index()].len() > 1 {
                self.text += &format!("{name} plays {}.\n", joint[role.index()]);
            }
        }
        if let Some((_, next)) = view.transitions.iter().find(|(moves, _)| *moves == joint) {
            self.state = *next;
        }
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
