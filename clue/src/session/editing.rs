//! The actions that change the game.

use super::entry::{Draft, Target};
use super::{Activity, Edit, Kind, Part, Session, TableForm};
use crate::{CardSet, Entry, EntryNumber, Event, Game, GameError, Setup};

impl Session {
    pub(super) fn begin(&mut self, kind: Kind) {
        let (game, setup) = (self.game(), self.game().setup());
        let is_practice = game.practice_deal().is_some();
        let is_turn = matches!(kind, Kind::Suggests | Kind::Accuses);
        if is_practice && is_turn && game.is_over_for_me() {
            self.notify("You have no more turns.");
            return;
        }
        let expected = if is_practice { setup.me() } else { game.next_player() };
        let Some(player) = expected.or(setup.seats().next()) else { return };
        // Only a suggestion is nearly always the next player's.
        let player_is_clear = kind == Kind::Suggests || is_practice && is_turn;
        let part = if player_is_clear { Part::Card(0) } else { Part::Player };
        self.open_form(Target::End, Draft::new(player, kind), part);
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        let Activity::Entering(form) = &self.activity else { return };
        let mut form = form.clone();
        match form.apply(edit, self.context(form.target)) {
            Some(event) => {
                self.activity = Activity::Idle;
                self.record(form.target, event);
            }
            None => self.activity = Activity::Entering(form),
        }
    }

    pub(super) fn record(&mut self, target: Target, event: Event) {
        let (mut game, mut entry) = (self.game().clone(), Entry::from(event));
        let recorded = match target {
            Target::End => game.push(entry),
            Target::Before(number) => game.insert(number, entry),
            Target::InPlaceOf(number) => {
                entry.note = game.remove(number).and_then(|old| old.note);
                game.insert(number, entry)
            }
        };
        match recorded {
            Ok(_) => self.change_to(game),
            Err(error) => self.notify(format!("Not entered: {error}.")),
        }
    }

    pub(super) fn correct(&mut self, number: EntryNumber) {
        let Some(entry) = self.game().entries().get(number.index()) else { return };
        let draft = Draft::of_event(&entry.event, self.game());
        let part = if entry.event.cards().is_empty() { Part::Player } else { Part::Card(0) };
        self.open_form(Target::InPlaceOf(number), draft, part);
    }

    pub(super) fn insert_before(&mut self, number: EntryNumber) {
        let Some(entry) = self.game().entries().get(number.index()) else { return };
        let next = self.game().truncated(number.index()).next_player();
        let draft = Draft::new(next.unwrap_or(entry.event.player()), Kind::Suggests);
        self.open_form(Target::Before(number), draft, Part::Card(0));
    }

    pub(super) fn delete(&mut self, number: EntryNumber) {
        let mut game = self.game().clone();
        if game.remove(number).is_some() {
            self.change_to(game);
            self.notify(format!("Entry {number} is deleted; undo brings it back."));
        }
    }

    pub(super) fn toggle_aside(&mut self, number: EntryNumber) {
        let Some(entry) = self.game().entries().get(number.index()) else { return };
        let mut game = self.game().clone();
        game.set_aside(number, !entry.aside);
        self.change_to(game);
    }

    /// The form for [`Action::CorrectTable`](super::Action::CorrectTable), filled in.
    pub fn table_form(&self) -> Result<TableForm, GameError> {
        if self.game().practice_deal().is_some() {
            let cause = "the table of a practice game is fixed by its deal";
            return Err(GameError::Setup(cause.to_owned()));
        }
        Ok(TableForm::of(self.game().setup()))
    }

    /// Whether the entries so far can stand at the table that `form` describes.
    pub fn check_table(&self, form: &TableForm) -> Result<(), GameError> {
        self.at_table(form).map(drop)
    }

    fn at_table(&self, form: &TableForm) -> Result<Game, GameError> {
        self.table_form()?;
        self.game().with_setup(form.setup(Some(self.game().setup()))?)
    }

    pub(super) fn correct_table(&mut self, form: &TableForm) {
        match self.at_table(form) {
            Ok(game) => self.change_to(game),
            Err(error) => self.notify(format!("The table is unchanged: {error}.")),
        }
    }

    pub(super) fn undo(&mut self) {
        let table = self.game().setup().clone();
        if self.timeline.undo() {
            self.follow_change(&table);
        } else {
            self.notify("Nothing to undo. In the history any entry can be deleted.");
        }
    }

    pub(super) fn redo(&mut self) {
        let table = self.game().setup().clone();
        if self.timeline.redo() {
            self.follow_change(&table);
        } else {
            self.notify("Nothing to redo.");
        }
    }

    fn change_to(&mut self, game: Game) {
        let table = self.game().setup().clone();
        self.timeline.change_to(game);
        self.follow_change(&table);
    }

    /// Saves and analyses the game, which was at `old_table` before it changed.
    fn follow_change(&mut self, old_table: &Setup) {
        if self.game().setup() != old_table {
            self.analysis.marks = None;
        }
        match self.activity {
            Activity::LookingBack(number) if !self.game().entries().is_empty() => {
                self.look_back(number);
            }
            _ => self.activity = Activity::Idle,
        }
        self.rooms = CardSet::EMPTY;
        self.question = None;
        self.save();
        self.analyse();
    }
}
