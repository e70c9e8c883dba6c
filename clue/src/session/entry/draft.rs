//! An entry that is being put together: which parts it has, and what each can be.

use serde::{Deserialize, Serialize};

use crate::{Card, CardSet, Event, Game, Notepad, Place, Seat, Shown};

/// What an entry says of its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// They made a suggestion.
    Suggests,
    /// They made an accusation.
    Accuses,
    /// They hold a card.
    Has,
    /// They do not hold a card.
    Lacks,
    /// This is their whole hand.
    Holds,
}

/// One thing that an entry asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// Whose entry it is.
    Player,
    /// What it says of them.
    Kind,
    /// The card of a category, or of a place in a hand.
    Card(usize),
    /// Who showed, where only the first who can does.
    Shower,
    /// One player's answer, where each is recorded.
    Answer(Seat),
    /// The card that this player showed.
    ShownCard(Seat),
    /// Whether an accusation was right.
    Verdict,
}

/// What a [`Part`] can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// A player.
    Seat(Seat),
    /// A card.
    Card(Card),
    /// A kind of entry.
    Kind(Kind),
    /// Nobody showed a card.
    Nobody,
    /// The answer was missed.
    Missed,
    /// Each player's answer is to be given.
    OneByOne,
    /// This player showed a card.
    Showed,
    /// This player passed.
    Passed,
    /// This player's answer is not known.
    Unknown,
    /// The card shown was not seen.
    Unseen,
    /// The accusation was right.
    Right,
    /// It was wrong.
    Wrong,
}

/// What a draft is checked against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub game: &'a Game,
    /// What is known before this entry, if that is at hand. It spares questions.
    pub known: Option<&'a Notepad>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    chosen: Vec<(Part, Value)>,
}

impl Draft {
    pub fn new(player: Seat, kind: Kind) -> Draft {
        Draft { chosen: vec![(Part::Player, Value::Seat(player)), (Part::Kind, Value::Kind(kind))] }
    }

    pub fn of_event(event: &Event, game: &Game) -> Draft {
        let kind = match event {
            Event::Suggest { .. } => Kind::Suggests,
            Event::Accuse { .. } => Kind::Accuses,
            Event::Has { .. } => Kind::Has,
            Event::Lacks { .. } => Kind::Lacks,
            _ => Kind::Holds,
        };
        let mut draft = Draft::new(event.player(), kind);
        let chosen = &mut draft.chosen;
        chosen.extend(
            event
                .cards()
                .iter()
                .enumerate()
                .map(|(index, card)| (Part::Card(index), Value::Card(card))),
        );
        if let Event::Accuse { correct, .. } = event {
            chosen.push((Part::Verdict, if *correct { Value::Right } else { Value::Wrong }));
        } else if let Event::Suggest { player, cards, passed, showed } = event {
            let is_regular =
                *event == Event::suggestion(game.setup(), *player, *cards, showed.clone());
            chosen.push((
                Part::Shower,
                match showed[..] {
                    [] if is_regular => Value::Nobody,
                    [] if passed.is_empty() => Value::Missed,
                    [only] if is_regular => Value::Seat(only.player),
                    _ => Value::OneByOne,
                },
            ));
            for seat in game.setup().seats() {
                let shown = showed.iter().find(|shown| shown.player == seat);
                let silent = if passed.contains(&seat) { Value::Passed } else { Value::Unknown };
                chosen.push((Part::Answer(seat), shown.map_or(silent, |_| Value::Showed)));
                chosen.extend(shown.map(|shown| {
                    (Part::ShownCard(seat), shown.card.map_or(Value::Unseen, Value::Card))
                }));
            }
        }
        draft
    }

    fn chosen(&self, part: Part) -> Option<Value> {
        self.chosen.iter().find(|entry| entry.0 == part).map(|entry| entry.1)
    }

    pub fn is_chosen(&self, part: Part) -> bool {
        self.chosen(part).is_some()
    }

    /// Whatever the change makes impossible, such as a shown card that is no longer suggested, is
    /// cleared.
    pub fn choose(&mut self, part: Part, value: Value, context: Context) {
        self.chosen.retain(|entry| entry.0 != part);
        self.chosen.push((part, value));
        for (other, value) in self.chosen.clone() {
            if !self.options(other, context).contains(&value) {
                self.chosen.retain(|entry| entry.0 != other);
            }
        }
    }

    fn player(&self) -> Option<Seat> {
        let Value::Seat(seat) = self.chosen(Part::Player)? else { return None };
        Some(seat)
    }

    pub fn kind(&self) -> Kind {
        if let Some(Value::Kind(kind)) = self.chosen(Part::Kind) { kind } else { Kind::Suggests }
    }

    fn card_parts(&self, game: &Game) -> impl Iterator<Item = Part> + use<> {
        let count = match self.kind() {
            Kind::Suggests | Kind::Accuses => game.setup().size(Place::Case),
            Kind::Has | Kind::Lacks => 1,
            Kind::Holds => self.player().map_or(0, |seat| game.setup().size(Place::Hand(seat))),
        };
        (0..count).map(Part::Card)
    }

    fn card(&self, part: Part) -> Option<Card> {
        let Value::Card(card) = self.chosen(part)? else { return None };
        Some(card)
    }

    pub fn cards(&self, game: &Game) -> CardSet {
        self.card_parts(game).filter_map(|part| self.card(part)).collect()
    }

    fn answerers(&self, game: &Game) -> Vec<Seat> {
        self.player().into_iter().flat_map(|player| game.setup().answerers(player)).collect()
    }

    /// Its parts, in the order they are asked for. In practice the computer gives the answers.
    pub fn parts(&self, context: Context) -> Vec<Part> {
        let (game, setup) = (context.game, context.game.setup());
        let mut parts: Vec<Part> =
            [Part::Player, Part::Kind].into_iter().chain(self.card_parts(game)).collect();
        let is_answered_for_me = game.practice_deal().is_some() && self.player() == setup.me();
        let i_see =
            |seat: Seat| setup.me().is_some() && [self.player(), Some(seat)].contains(&setup.me());
        let card_part = |seat: Seat| {
            Some(Part::ShownCard(seat)).filter(|&part| i_see(seat) || self.card(part).is_some())
        };
        match self.kind() {
            _ if is_answered_for_me => {}
            Kind::Accuses => parts.push(Part::Verdict),
            Kind::Suggests => {
                parts.extend((!setup.everyone_answers()).then_some(Part::Shower));
                match self.value(Part::Shower, context) {
                    Some(Value::Seat(seat)) if !setup.everyone_answers() => {
                        parts.extend(card_part(seat))
                    }
                    shower if setup.everyone_answers() || shower == Some(Value::OneByOne) => {
                        for seat in self.answerers(game) {
                            parts.push(Part::Answer(seat));
                            parts.extend(card_part(seat).filter(|_| {
                                self.value(Part::Answer(seat), context) == Some(Value::Showed)
                            }));
                        }
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        parts
    }

    pub fn options(&self, part: Part, Context { game, .. }: Context) -> Vec<Value> {
        let deck = game.setup().deck();
        let cards = |cards: CardSet| cards.iter().map(Value::Card);
        match part {
            Part::Player => game.setup().seats().map(Value::Seat).collect(),
            Part::Kind => [Kind::Suggests, Kind::Accuses, Kind::Has, Kind::Lacks, Kind::Holds]
                .map(Value::Kind)
                .into(),
            Part::Card(index) if matches!(self.kind(), Kind::Suggests | Kind::Accuses) => cards(
                deck.categories().get(index).map_or(CardSet::EMPTY, |category| category.cards),
            )
            .collect(),
            Part::Card(_) => {
                let others: CardSet = self
                    .card_parts(game)
                    .filter(|&other| other != part)
                    .filter_map(|other| self.card(other))
                    .collect();
                cards(game.setup().hidden() - others).collect()
            }
            Part::Shower => self
                .answerers(game)
                .into_iter()
                .map(Value::Seat)
                .chain([Value::Nobody, Value::Missed, Value::OneByOne])
                .collect(),
            Part::Answer(_) => vec![Value::Showed, Value::Passed, Value::Unknown],
            Part::ShownCard(_) => cards(self.cards(game)).chain([Value::Unseen]).collect(),
            Part::Verdict => vec![Value::Wrong, Value::Right],
        }
    }

    /// What was chosen for `part`, or else what is known already.
    pub fn value(&self, part: Part, context: Context) -> Option<Value> {
        self.chosen(part).or_else(|| self.foregone(part, context))
    }

    fn foregone(&self, part: Part, Context { game, known }: Context) -> Option<Value> {
        let (cards, known) = (self.cards(game), known?);
        if !game.setup().deck().is_one_of_each(cards) {
            return None;
        }
        let may_show = |seat: Seat| known.possible(Place::Hand(seat)) & cards;
        let must_show = |seat: Seat| known.certain(Place::Hand(seat)).intersects(cards);
        match part {
            Part::Shower => {
                match self.answerers(game).into_iter().find(|&seat| !may_show(seat).is_empty()) {
                    None => Some(Value::Nobody),
                    Some(first) => must_show(first).then_some(Value::Seat(first)),
                }
            }
            Part::Answer(seat) if may_show(seat).is_empty() => Some(Value::Passed),
            Part::Answer(seat) => must_show(seat).then_some(Value::Showed),
            Part::ShownCard(seat) => may_show(seat)
                .only()
                .or_else(|| Some(self.advised_card(part, game)?.0))
                .map(Value::Card),
            Part::Verdict if !cards.is_subset(known.possible(Place::Case)) => Some(Value::Wrong),
            Part::Verdict => known.solution().map(|_| Value::Right),
            _ => None,
        }
    }

    /// If `part` is the card that I show: which to show, and why.
    pub fn advised_card(&self, part: Part, game: &Game) -> Option<(Card, String)> {
        game.setup().me().filter(|&me| part == Part::ShownCard(me))?;
        game.card_to_show(self.player()?, self.cards(game))
    }

    /// The event, once every part has a value.
    pub fn event(&self, context: Context) -> Option<Event> {
        let (game, parts) = (context.game, self.parts(context));
        let values: Vec<(Part, Value)> = parts
            .into_iter()
            .map(|part| Some((part, self.value(part, context)?)))
            .collect::<Option<_>>()?;
        let value = |part: Part| values.iter().find(|entry| entry.0 == part).map(|entry| entry.1);
        let (player, cards) = (self.player()?, self.cards(game));
        let shown = |player: Seat| Shown {
            player,
            card: cards
                .iter()
                .find(|&card| value(Part::ShownCard(player)) == Some(Value::Card(card))),
        };
        let answering = |answer: Value| {
            self.answerers(game)
                .into_iter()
                .filter(move |&seat| value(Part::Answer(seat)) == Some(answer))
        };
        Some(match (self.kind(), value(Part::Shower)) {
            (Kind::Holds, _) => Event::Hand { player, cards },
            (Kind::Has, _) => Event::Has { player, card: cards.first()? },
            (Kind::Lacks, _) => Event::Lacks { player, card: cards.first()? },
            (kind, _) if game.practice_deal().is_some() && game.setup().me() == Some(player) => {
                game.practice_event(player, cards, kind == Kind::Accuses)?
            }
            (Kind::Accuses, _) => {
                Event::Accuse { player, cards, correct: value(Part::Verdict) == Some(Value::Right) }
            }
            (_, Some(Value::Seat(seat))) => {
                Event::suggestion(game.setup(), player, cards, vec![shown(seat)])
            }
            (_, Some(Value::Nobody)) => Event::suggestion(game.setup(), player, cards, Vec::new()),
            _ => Event::Suggest {
                player,
                cards,
                passed: answering(Value::Passed).collect(),
                showed: answering(Value::Showed).map(shown).collect(),
            },
        })
    }
}

impl Value {
    pub(crate) fn label(self, game: &Game) -> &str {
        match self {
            Value::Seat(seat) => game.setup().name(seat),
            Value::Card(card) => game.setup().deck().label(card),
            Value::Kind(Kind::Suggests) => "suggests",
            Value::Kind(Kind::Accuses) => "accuses",
            Value::Kind(Kind::Has) => "has",
            Value::Kind(Kind::Lacks) => "lacks",
            Value::Kind(Kind::Holds) => "whole hand",
            Value::Nobody => "nobody",
            Value::Missed => "?missed",
            Value::OneByOne => "+one by one",
            Value::Showed => "showed",
            Value::Passed => "passed",
            Value::Unknown => "?unknown",
            Value::Unseen => "?unseen",
            Value::Right => "right",
            Value::Wrong => "wrong",
        }
    }
}
