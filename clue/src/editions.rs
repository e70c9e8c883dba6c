//! The built-in decks. To add one, add a row.

pub(crate) struct Edition {
    /// What saved games call it, then other names that are accepted.
    pub names: &'static [&'static str],
    pub summary: &'static str,
    /// Each category's name and cards. A card is its name in saved games, then after slashes its
    /// label and other names that are accepted.
    pub categories: [(&'static str, &'static str); 3],
    pub everyone_answers: bool,
    /// Whether its rooms lie as [`ROOM_RING`] and [`PASSAGES`] say.
    pub has_classic_board: bool,
}

/// The rooms in the order in which they lie round the board.
pub(crate) const ROOM_RING: [&str; 9] = [
    "study",
    "hall",
    "lounge",
    "dining",
    "kitchen",
    "ballroom",
    "conservatory",
    "billiard",
    "library",
];
pub(crate) const PASSAGES: [[&str; 2]; 2] = [["study", "kitchen"], ["lounge", "conservatory"]];

macro_rules! suspects {
    ($more:literal) => {
        concat!(
            "mustard/Mustard/Colonel Mustard/Col Mustard, plum/Plum/Professor Plum/Prof Plum, \
             green/Green/Mr Green/Reverend Green/Rev Green/Mayor Green, \
             peacock/Peacock/Mrs Peacock/Solicitor Peacock, ",
            $more
        )
    };
}

const US_WEAPONS: &str = "knife/Knife/Dagger, candlestick/Candlestick, revolver/Revolver/Pistol/Gun, rope/Rope, \
                          pipe/Pipe/Lead Pipe/Lead Piping, wrench/Wrench/Spanner";

const ROOMS: &str = "hall/Hall, lounge/Lounge, dining/Dining Room, kitchen/Kitchen, ballroom/Ballroom, \
                     conservatory/Conservatory, billiard/Billiard Room/Billiards, library/Library, study/Study";

pub(crate) const EDITIONS: &[Edition] = &[
    Edition {
        names: &["classic", "us", "clue"],
        summary: "Classic US Clue",
        categories: [
            (
                "suspects",
                suspects!(
                    "scarlet/Scarlet/Miss Scarlet/Scarlett/Miss Scarlett, white/White/Mrs White/Chef White"
                ),
            ),
            ("weapons", US_WEAPONS),
            ("rooms", ROOMS),
        ],
        everyone_answers: false,
        has_classic_board: true,
    },
    Edition {
        names: &["uk", "cluedo"],
        summary: "UK Cluedo: Scarlett, Dagger, Lead Piping, Spanner",
        categories: [
            (
                "suspects",
                suspects!(
                    "scarlett/Scarlett/Miss Scarlett/Scarlet/Miss Scarlet, white/White/Mrs White/Chef White"
                ),
            ),
            (
                "weapons",
                "dagger/Dagger/Knife, candlestick/Candlestick, revolver/Revolver/Pistol/Gun, rope/Rope, \
                 piping/Lead Piping/Lead Pipe/Pipe, spanner/Spanner/Wrench",
            ),
            ("rooms", ROOMS),
        ],
        everyone_answers: false,
        has_classic_board: true,
    },
    Edition {
        names: &["2016"],
        summary: "2016: Orchid in place of White",
        categories: [
            (
                "suspects",
                suspects!(
                    "scarlet/Scarlet/Miss Scarlet/Scarlett/Miss Scarlett, orchid/Orchid/Dr Orchid/Doctor Orchid"
                ),
            ),
            ("weapons", US_WEAPONS),
            ("rooms", ROOMS),
        ],
        everyone_answers: false,
        has_classic_board: true,
    },
    Edition {
        names: &["master", "master detective"],
        summary: "Master Detective: 30 cards, and everyone who can answers",
        categories: [
            (
                "suspects",
                suspects!(
                    "scarlet/Scarlet/Miss Scarlet, white/White/Mrs White, rose/Rose/Madame Rose/Mme Rose, \
                     gray/Gray/Sergeant Gray/Sgt Gray/Grey/Sergeant Grey/Sgt Grey, \
                     brunette/Brunette/Monsieur Brunette/M Brunette/Mr Brunette, peach/Peach/Miss Peach"
                ),
            ),
            (
                "weapons",
                "knife/Knife, candlestick/Candlestick, revolver/Revolver, rope/Rope, pipe/Pipe/Lead Pipe, \
                 wrench/Wrench, poison/Poison, horseshoe/Horseshoe",
            ),
            (
                "rooms",
                "dining/Dining Room, conservatory/Conservatory, kitchen/Kitchen, studio/Studio, library/Library, \
                 billiard/Billiard Room, courtyard/Courtyard, gazebo/Gazebo, drawing/Drawing Room, \
                 carriage/Carriage House, trophy/Trophy Room, fountain/Fountain",
            ),
        ],
        everyone_answers: true,
        has_classic_board: false,
    },
    Edition {
        names: &["2023"],
        summary: "2023: Mayor Green, Solicitor Peacock, Chef White",
        categories: [
            (
                "suspects",
                suspects!(
                    "scarlet/Scarlett/Miss Scarlett/Miss Scarlet, white/White/Chef White/Mrs White"
                ),
            ),
            (
                "weapons",
                "knife/Dagger, candlestick/Candlestick, revolver/Revolver/Pistol/Gun, rope/Rope, \
                 pipe/Pipe/Lead Pipe/Lead Piping, wrench/Wrench/Spanner",
            ),
            ("rooms", ROOMS),
        ],
        everyone_answers: false,
        has_classic_board: true,
    },
];
