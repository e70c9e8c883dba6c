//! The actions that change the game.

use super::entry::{Draft, Target};
use super::{Activity, Edit, Kind, Part, Session, TableForm, Value};
use crate::{Card, Entry, EntryNumber, Event, Game, GameError, Setup, Subject};

/// "entry 4 (Bo has Rope)".
fn quoted(game: &Game, number: EntryNumber) -> String {
    format!("entry {number} ({})", game.entries()[number.index()].event.describe(game.setup()))
}

impl Session {
    pub(super) fn begin(&mut self, kind: Kind) {
        let game = self.game();
        let setup = game.setup();
        let is_practice = game.practice_deal().is_some();
        let is_turn = kind.uses_a_turn();
        if is_practice && is_turn && game.is_over_for_me() {
            self.notify("You have no more turns.");
            return;
        }
        let expected = if is_practice { setup.me() } else { game.next_player() };
        let Some(player) = expected.or(setup.seats().next()) else { return };
        // Only a suggestion is nearly always the next player's.
        let player_is_clear = kind == Kind::Suggests || is_practice && kind.names_a_case_file();
        let part = if player_is_clear { Part::Card(0) } else { Part::Player };
        self.open_form(Target::End, Draft::new(player, kind), part);
    }

    pub(super) fn begin_with(&mut self, kind: Kind, cards: &[Card]) {
        if self.awaits_opponent() && kind == Kind::Suggests {
            return self.notify("The computer plays this turn.");
        }
        self.begin(kind);
        let me = self.game().setup().me().map(|me| (Part::Player, Value::Seat(me)));
        let cards = cards.iter().enumerate().map(|(at, &card)| (Part::Card(at), Value::Card(card)));
        for (part, value) in me.into_iter().chain(cards) {
            self.edit(Edit::Focus(part));
            self.edit(Edit::Choose(value));
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        let mut form = match std::mem::replace(&mut self.activity, Activity::Idle) {
            Activity::Entering(form) => form,
            other => {
                self.activity = other;
                return;
            }
        };
        match form.apply(edit, self.context(form.target)) {
            Some(event) => self.record(form.target, event),
            None => self.activity = Activity::Entering(form),
        }
    }

    pub(super) fn record(&mut self, target: Target, event: Event) {
        let mut game = self.game().clone();
        let mut entry = Entry::from(event);
        let recorded = match target {
            Target::End => game.push(entry),
            Target::Before(number) => game.insert(number, entry),
            Target::InPlaceOf(number) => {
                entry.note = game.remove(number).and_then(|old| old.note);
                game.insert(number, entry)
            }
        };
        let number = match recorded {
            Ok(number) => number,
            Err(error) => return self.notify(format!("Not entered: {error}.")),
        };
        let entry = quoted(&game, number);
        match target {
            Target::End => {
                self.change_to(game, format!("adding {entry}"));
                self.last_change = None;
            }
            Target::Before(_) => self.change_to(game, format!("inserting {entry}")),
            Target::InPlaceOf(_) => self.change_to(game, format!("correcting {entry}")),
        }
    }

    pub(super) fn skip(&mut self) {
        match self.game().next_player() {
            Some(_) if self.awaits_opponent() => self.notify("The computer plays this turn."),
            Some(player) => self.record(Target::End, Event::Skip { player }),
            None => self.notify("Everyone is out."),
        }
    }

    pub(super) fn stand_in(&mut self, room: Card) {
        match self.game().setup().me() {
            Some(player) => self.record(Target::End, Event::InRoom { player, room }),
            None => self.notify("A spectator has no token."),
        }
    }

    pub(super) fn write_note(&mut self, subject: Subject, text: &str) {
        let mut game = self.game().clone();
        match game.set_note(subject, text) {
            Ok(()) if game == *self.game() => {}
            Ok(()) => {
                let description = format!("changing the note on {}", subject.name(game.setup()));
                self.change_to(game, description);
            }
            Err(error) => self.notify(format!("Not noted: {error}.")),
        }
    }

    pub(super) fn mend(&mut self, number: EntryNumber) {
        let mut slips = self.analysis.clash.iter().flat_map(|clash| &clash.slips);
        let Some(slip) = slips.find(|slip| slip.entry == number) else {
            return self.notify(format!("Changing entry {number} alone does not resolve a clash."));
        };
        let game = slip.mended(self.game());
        let description = format!("mending {}", quoted(&game, number));
        self.change_to(game, description);
    }

    pub(super) fn correct(&mut self, number: EntryNumber) {
        let Some(entry) = self.game().entries().get(number.index()) else { return };
        let draft = Draft::of_event(&entry.event, self.game());
        let part = if draft.parts(self.context(Target::InPlaceOf(number))).contains(&Part::Card(0))
        {
            Part::Card(0)
        } else {
            Part::Player
        };
        self.open_form(Target::InPlaceOf(number), draft, part);
    }

    pub(super) fn insert_before(&mut self, number: EntryNumber) {
        let Some(entry) = self.game().entries().get(number.index()) else { return };
        let next = self.game().truncated(number.index()).next_player();
        let Some(player) = next.or(entry.event.player()) else { return };
        let draft = Draft::new(player, Kind::Suggests);
        self.open_form(Target::Before(number), draft, Part::Card(0));
    }

    pub(super) fn delete(&mut self, number: EntryNumber) {
        let mut game = self.game().clone();
        if game.remove(number).is_some() {
            self.change_to(game, format!("deleting {}", quoted(self.game(), number)));
        }
    }

    pub(super) fn toggle_aside(&mut self, number: EntryNumber) {
        let Some(entry) = self.game().entries().get(number.index()) else { return };
        let mut game = self.game().clone();
        game.set_aside(number, !entry.aside);
        let verb = if entry.aside { "counting again" } else { "keeping aside" };
        self.change_to(game, format!("{verb} {}", quoted(self.game(), number)));
    }

    /// The form for [`Action::CorrectTable`](super::Action::CorrectTable), filled in.
    pub fn table_form(&self) -> Result<TableForm, GameError> {
        self.game().check_table_can_change()?;
        Ok(TableForm::of(self.game().setup()))
    }

    /// The form for [`Session::start`] of another game at the same table, with the same deck.
    pub fn rematch_form(&self) -> TableForm {
        let mut form = TableForm::of(self.game().setup());
        match &self.game().practice {
            Some(practice) => form.opponents = Some(practice.opponents.clone()),
            // A new deal leaves other cards over.
            None => form.face_up.clear(),
        }
        form
    }

    /// Whether the entries so far can stand at the table that `form` describes.
    pub fn check_table(&self, form: &TableForm) -> Result<(), GameError> {
        self.at_table(form).map(drop)
    }

    fn at_table(&self, form: &TableForm) -> Result<Game, GameError> {
        self.game().with_setup(form.setup(Some(self.game().setup()))?)
    }

    pub(super) fn correct_table(&mut self, form: &TableForm) {
        match self.at_table(form) {
            Ok(game) if game == *self.game() => {}
            Ok(game) => {
                let description = format!("correcting the table {}", game.summary());
                self.change_to(game, description);
            }
            Err(error) => self.notify(format!("The table is unchanged: {error}.")),
        }
    }

    pub(super) fn undo(&mut self) {
        let table = self.game().setup().clone();
        if let Some(change) = self.timeline.undo() {
            self.last_change = Some(format!("Undone: {change}. Redo brings it back."));
            self.follow_change(&table);
        } else {
            self.notify("Nothing to undo. In the history any entry can be deleted.");
        }
    }

    pub(super) fn redo(&mut self) {
        let table = self.game().setup().clone();
        if let Some(change) = self.timeline.redo() {
            self.last_change = Some(format!("Redone: {change}."));
            self.follow_change(&table);
        } else {
            self.notify("Nothing to redo.");
        }
    }

    fn change_to(&mut self, game: Game, description: String) {
        let table = self.game().setup().clone();
        self.last_change = Some(format!("Done: {description}. Undo takes it back."));
        self.timeline.change_to(game, description);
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
        self.rooms = self.game().rooms_in_reach();
        self.question = None;
        self.save();
        self.analyse();
    }
}
