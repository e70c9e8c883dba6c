//! Where my token stands, and which rooms it can reach.

use crate::{Card, CardSet, Event, Game};

impl Game {
    /// The room where I stand: the last that I moved to, suggested in, or was called to by a
    /// suggestion that named my token. It is followed once my token or a room of mine is recorded.
    pub fn my_room(&self) -> Option<Card> {
        let (setup, rooms) = (self.setup(), self.setup().deck().rooms().cards);
        let me = setup.me()?;
        let token = setup.token(me);
        let mut is_followed = token.is_some();
        let mut my_room = None;
        for (_, event) in self.events() {
            if let Event::InRoom { player, room } = *event
                && player == me
            {
                is_followed = true;
                my_room = Some(room);
            } else if let Some(turn) = event.turn()
                && (turn.player == me || token.is_some_and(|token| turn.cards.contains(token)))
            {
                my_room = (turn.cards & rooms).first();
            } else if *event == (Event::Skip { player: me }) {
                // I am somewhere in the corridors.
                my_room = None;
            }
        }
        my_room.filter(|_| is_followed)
    }

    /// My room, its neighbours and the end of its secret passage. Empty, which advice takes as any
    /// room, if my room or the board is not known.
    pub fn rooms_in_reach(&self) -> CardSet {
        self.my_room().map(|room| self.setup().deck().rooms_near(room)).unwrap_or_default()
    }
}
