//! An entry that is being put together: which parts it has, and what each can be.

use strum::VariantArray;

use super::{Kind, Part, Value};
use crate::{Card, CardSet, Game, Notepad, Place, Seat};

/// "One of" needs this many cards.
pub(super) const FEWEST_ALTERNATIVES: usize = 2;

/// What a draft is checked against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub game: &'a Game,
    /// What is known before this entry, if that is at hand. It spares questions.
    pub known: Option<&'a Notepad>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub(super) chosen: Vec<(Part, Value)>,
}

impl Draft {
    pub fn new(player: Seat, kind: Kind) -> Draft {
        Draft { chosen: vec![(Part::Player, Value::Seat(player)), (Part::Kind, Value::Kind(kind))] }
    }

    pub(super) fn chosen(&self, part: Part) -> Option<Value> {
        self.chosen.iter().find(|entry| entry.0 == part).map(|entry| entry.1)
    }

    /// Whatever the change makes impossible, such as a shown card that is no longer suggested, is
    /// cleared.
    pub fn choose(&mut self, part: Part, value: Value, game: &Game) {
        self.chosen.retain(|entry| entry.0 != part);
        self.chosen.push((part, value));
        for (other, value) in self.chosen.clone() {
            if !self.options(other, game).contains(&value) {
                self.chosen.retain(|entry| entry.0 != other);
            }
        }
    }

    pub(super) fn player(&self) -> Option<Seat> {
        let Value::Seat(seat) = self.chosen(Part::Player)? else { return None };
        Some(seat)
    }

    pub fn kind(&self) -> Kind {
        if let Some(Value::Kind(kind)) = self.chosen(Part::Kind) { kind } else { Kind::Has }
    }

    pub(super) fn card_parts(&self, game: &Game) -> impl Iterator<Item = Part> + use<> {
        let count = match self.kind() {
            Kind::Suggests | Kind::Accuses => game.setup().size(Place::Case),
            Kind::Has | Kind::Lacks | Kind::IsIn => 1,
            Kind::Holds => self.player().map_or(0, |seat| game.setup().size(Place::Hand(seat))),
            Kind::HasOneOf => {
                let listed = (0..).take_while(|&index| self.card(Part::Card(index)).is_some());
                (listed.count() + 1).max(FEWEST_ALTERNATIVES)
            }
            Kind::Skips => 0,
        };
        (0..count).map(Part::Card)
    }

    pub(super) fn card(&self, part: Part) -> Option<Card> {
        let Value::Card(card) = self.chosen(part)? else { return None };
        Some(card)
    }

    pub fn cards(&self, game: &Game) -> CardSet {
        self.card_parts(game).filter_map(|part| self.card(part)).collect()
    }

    /// The cards named, and all of each category where the card was not heard.
    pub(super) fn showable(&self, game: &Game) -> CardSet {
        let categories = game.setup().deck().categories().iter().enumerate();
        let unheard =
            categories.filter(|(index, _)| self.chosen(Part::Card(*index)) == Some(Value::Unheard));
        self.cards(game) | unheard.map(|(_, category)| category.cards).collect::<CardSet>()
    }

    pub(super) fn answerers(&self, game: &Game) -> Vec<Seat> {
        self.player().into_iter().flat_map(|player| game.setup().answerers(player)).collect()
    }

    /// Who "someone" can be.
    pub(super) fn unseen_answerers(&self, game: &Game) -> Vec<Seat> {
        self.player().into_iter().flat_map(|player| game.setup().unseen_answerers(player)).collect()
    }

    /// In practice the computer answers my turns.
    pub(super) fn is_answered_for_me(&self, game: &Game) -> bool {
        game.practice_deal().is_some() && self.player() == game.setup().me()
    }

    /// Its parts, in the order they are asked for.
    pub fn parts(&self, context: Context) -> Vec<Part> {
        let mut parts = vec![Part::Player, Part::Kind];
        parts.extend(self.card_parts(context.game));
        match self.kind() {
            _ if self.is_answered_for_me(context.game) => {}
            Kind::Accuses => parts.push(Part::Verdict),
            Kind::Suggests => parts.extend(self.answer_parts(context)),
            _ => {}
        }
        parts
    }

    fn answer_parts(&self, context: Context) -> Vec<Part> {
        let setup = context.game.setup();
        let i_see =
            |seat| setup.me().is_some() && [self.player(), Some(seat)].contains(&setup.me());
        let card_part = |seat: Seat| {
            Some(Part::ShownCard(seat)).filter(|&part| i_see(seat) || self.card(part).is_some())
        };
        let mut parts = Vec::new();
        if !setup.everyone_answers() {
            parts.push(Part::Shower);
            match self.value(Part::Shower, context) {
                Some(Value::OneByOne) => {}
                Some(Value::Seat(seat)) => {
                    return parts.into_iter().chain(card_part(seat)).collect();
                }
                _ => return parts,
            }
        }
        for seat in self.answerers(context.game) {
            parts.push(Part::Answer(seat));
            let has_shown = self.value(Part::Answer(seat), context) == Some(Value::Showed);
            parts.extend(card_part(seat).filter(|_| has_shown));
        }
        parts
    }

    pub fn options(&self, part: Part, game: &Game) -> Vec<Value> {
        let is_about_case_file = self.chosen(Part::Player) == Some(Value::CaseFile);
        match part {
            Part::Player => {
                let case_file =
                    matches!(self.kind(), Kind::Has | Kind::Lacks).then_some(Value::CaseFile);
                game.setup().seats().map(Value::Seat).chain(case_file).collect()
            }
            Part::Kind if is_about_case_file => [Kind::Has, Kind::Lacks].map(Value::Kind).into(),
            Part::Kind => Kind::VARIANTS.iter().copied().map(Value::Kind).collect(),
            Part::Card(index) => self.card_options(index, game),
            Part::Shower => {
                let mut options: Vec<Value> =
                    self.answerers(game).into_iter().map(Value::Seat).collect();
                options.push(Value::Nobody);
                if !self.unseen_answerers(game).is_empty() {
                    options.push(Value::Someone);
                }
                options.extend([Value::Missed, Value::OneByOne]);
                options
            }
            Part::Answer(seat) if game.setup().me() == Some(seat) => {
                vec![Value::Showed, Value::Passed, Value::Unknown]
            }
            Part::Answer(_) => vec![Value::Showed, Value::Passed, Value::Unknown, Value::Someone],
            Part::ShownCard(_) => {
                self.showable(game).iter().map(Value::Card).chain([Value::Unseen]).collect()
            }
            Part::Verdict => vec![Value::Wrong, Value::Right],
        }
    }

    fn card_options(&self, index: usize, game: &Game) -> Vec<Value> {
        let deck = game.setup().deck();
        let others = self.card_parts(game).filter(|&other| other != Part::Card(index));
        let unlisted =
            game.setup().hidden() - others.filter_map(|it| self.card(it)).collect::<CardSet>();
        let (cards, last) = match self.kind() {
            Kind::Suggests | Kind::Accuses => (
                deck.categories().get(index).map_or(CardSet::EMPTY, |category| category.cards),
                (!self.is_answered_for_me(game)).then_some(Value::Unheard),
            ),
            Kind::IsIn => (game.rooms().map_or(deck.all(), |rooms| rooms.cards), None),
            Kind::HasOneOf => (unlisted, (index >= FEWEST_ALTERNATIVES).then_some(Value::NoMore)),
            _ => (unlisted, None),
        };
        cards.iter().map(Value::Card).chain(last).collect()
    }

    /// What was chosen for `part`, or else what is known already.
    pub fn value(&self, part: Part, context: Context) -> Option<Value> {
        self.chosen(part).or_else(|| self.foregone(part, context))
    }
}
