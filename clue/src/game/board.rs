//! Where my token stands, and in which rooms I may suggest next.

use crate::{Card, CardSet, Category, Event, Game};

/// What the entries say of my token.
#[derive(Clone, Copy, Default)]
struct Whereabouts {
    /// `None` in the corridors, or if the room was not heard.
    room: Option<Card>,
    /// I have suggested in that room, and nothing shows that I have been moved since.
    must_leave: bool,
    /// A rival's suggestion may have moved me without the entries showing it.
    is_uncertain: bool,
}

impl Game {
    /// The category of the rooms. If the deck does not name it, it is that of the first card in
    /// which a token was said to stand.
    pub fn rooms(&self) -> Option<&Category> {
        let deck = self.setup().deck();
        deck.rooms().or_else(|| {
            self.events().find_map(|(_, event)| match *event {
                Event::InRoom { room, .. } => deck.category_of(room),
                _ => None,
            })
        })
    }

    /// The cards that are known to be rooms.
    pub(crate) fn room_cards(&self) -> CardSet {
        self.rooms().map_or(CardSet::EMPTY, |rooms| rooms.cards)
    }

    fn whereabouts(&self) -> Whereabouts {
        let mut mine = Whereabouts::default();
        let Some(me) = self.setup().me() else { return mine };
        let token = self.setup().token(me);
        let rooms = self.room_cards();
        for (_, event) in self.events() {
            if let Some(turn) = event.turn() {
                let room = (turn.cards & rooms).first();
                if turn.player == me {
                    mine = Whereabouts { room, must_leave: true, is_uncertain: token.is_none() };
                } else if token.is_some_and(|token| turn.cards.contains(token)) {
                    // Naming a suspect moves their token to the room.
                    mine = Whereabouts { room, ..Whereabouts::default() };
                } else if !turn.cards.intersects(self.setup().deck().suspects()) {
                    // The suspect was not heard, and may have been mine.
                    mine.is_uncertain = true;
                }
            } else if let Event::InRoom { player, room } = *event {
                // Saying again where I stand is no move.
                if player == me && rooms.contains(room) && mine.room != Some(room) {
                    mine = Whereabouts { room: Some(room), ..Whereabouts::default() };
                }
            } else if *event == (Event::Skip { player: me }) {
                // I have walked into the corridors.
                mine = Whereabouts::default();
            }
        }
        mine
    }

    /// The room where I stand: the last that I moved to, suggested in, or was called to by a
    /// suggestion that named my token. It is followed once my token or a room of mine is recorded.
    pub fn my_room(&self) -> Option<Card> {
        let me = self.setup().me()?;
        let places_me =
            |event: &Event| matches!(event, Event::InRoom { player, .. } if *player == me);
        let has_token = self.setup().token(me).is_some();
        if !has_token && !self.events().any(|(_, event)| places_me(event)) {
            return None;
        }
        self.whereabouts().room
    }

    /// The room of my last suggestion, while the rules forbid another there: I have not left it,
    /// and no rival's suggestion has called me to it. A practice game has no board, and no such room.
    pub fn room_to_leave(&self) -> Option<Card> {
        let mine = self.whereabouts();
        if mine.must_leave && self.practice.is_none() { mine.room } else { None }
    }

    /// Whether a rival may have moved my token since my last suggestion, unknown to the notepad.
    pub(crate) fn may_have_been_moved(&self) -> bool {
        self.whereabouts().is_uncertain
    }

    /// My room unless I must leave it, its neighbours, and the end of its secret passage. Empty,
    /// which advice takes as any room, if my room or the board is not known.
    pub fn rooms_in_reach(&self) -> CardSet {
        let Some(room) = self.my_room() else { return CardSet::EMPTY };
        self.setup().deck().rooms_near(room) - CardSet::from_iter(self.room_to_leave())
    }

    /// The rooms in which a suggestion may be advised, of those `asked` for or else of all. It is
    /// `None` if there is no limit, and empty if the rules leave no room.
    pub(crate) fn rooms_to_advise(&self, asked: CardSet) -> Option<CardSet> {
        let asked = self.rooms().map_or(asked, |rooms| asked & rooms.cards);
        match self.room_to_leave() {
            None if asked.is_empty() => None,
            None => Some(asked),
            Some(room) if asked.is_empty() => Some(self.room_cards() - room),
            // The player knows where their token has been, and the notepad does not.
            Some(room) if asked.only() == Some(room) && self.may_have_been_moved() => Some(asked),
            Some(room) => Some(asked - room),
        }
    }
}
