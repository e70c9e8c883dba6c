//! The commands that answer one question about a game.

use std::io::Write;
use std::path::{Path, PathBuf};

use casefile_clue::{
    Advice, ClueReasoner, Conflict, Deck, Effort, EntryNumber, Game, Notepad, Odds, ReasonError,
    Setup, State,
};
use casefile_dimacs::SolverChoice;
use casefile_io::cli::{Common, Failure, Progress, Source, Watchdog, write_json};
use casefile_io::{list, pad, width};
use serde_json::{Map, Value, json};

use crate::wording;

const SOLUTIONS_SHOWN: usize = 5;

#[derive(clap::Subcommand)]
pub enum Question {
    /// Print the grid: what is certain, and the odds of the rest
    #[command(after_help = "Example:\n  clue notepad friday.json --json")]
    Notepad {
        /// A saved or typed game
        game: PathBuf,
    },
    /// Explain why a card is or is not in a place
    #[command(after_help = "Example:\n  clue why friday.json study Ann")]
    Why {
        /// A saved or typed game
        game: PathBuf,
        /// A card, or its first letters
        card: String,
        /// A player, or `case`
        place: String,
    },
    /// Say what to suggest next, and whether to accuse
    #[command(after_help = "Example:\n  clue advise friday.json --room hall --room lounge")]
    Advise {
        /// A saved or typed game
        game: PathBuf,
        /// A room that you can reach; any room if none is given
        #[arg(long = "room", value_name = "ROOM")]
        rooms: Vec<String>,
    },
    /// Say what each opponent must already know
    #[command(after_help = "Example:\n  clue opponents friday.json")]
    Opponents {
        /// A saved or typed game
        game: PathBuf,
    },
    /// Write the game as DIMACS CNF, or with --json as a saved game
    #[command(after_help = "Example:\n  clue export friday.json | dimacs -")]
    Export {
        /// A saved or typed game
        game: PathBuf,
    },
}

pub fn read_game(path: &Path) -> Result<Game, Failure> {
    let source = Source::read(path)?;
    source
        .text
        .parse()
        .map_err(|error: casefile_clue::ParseError| source.error(error.span, error.message))
}

/// An answer in both of its forms.
struct Reply {
    json: Value,
    text: String,
}

impl Question {
    pub fn answer(
        self,
        common: &Common,
        backend: SolverChoice,
        out: &mut dyn Write,
    ) -> Result<u8, Failure> {
        let mut effort = Effort::default();
        (effort.interrupt, effort.seed) = (common.interrupt(), common.seed.unwrap_or(0));
        let watchdog = Watchdog::with_status(effort.interrupt.clone(), crate::STATUSES.stopped);
        let (Question::Notepad { game }
        | Question::Why { game, .. }
        | Question::Advise { game, .. }
        | Question::Opponents { game }
        | Question::Export { game }) = &self;
        let game = read_game(game)?;
        let progress = Progress::new("reasoning");
        let mut reasoner = ClueReasoner::with_solver(&game, backend.solver(effort.seed));
        reasoner.set_interrupt(effort.interrupt.clone());
        let (status, reply) = match reasoner.explain_conflict()? {
            Some(conflict) => (1, clash(&game, &conflict)),
            None => (
                0,
                self.reply(&game, &mut reasoner, &effort).map_err(|error| match error {
                    ReasonError::Stopped(why) => why.into(),
                    error => Failure::input(error),
                })?,
            ),
        };
        drop((watchdog, progress));
        match self {
            _ if common.json => write_json(out, &reply.json)?,
            // The clauses of a contradictory game are still worth having: they are unsatisfiable.
            Question::Export { .. } => {
                let (cnf, legend) = game.to_cnf();
                casefile_dimacs::write_cnf(out, &cnf, &legend)?;
                if status != 0 {
                    casefile_io::cli::note(&reply.text);
                }
            }
            _ => writeln!(out, "{}", reply.text)?,
        }
        Ok(status)
    }

    fn reply(
        &self,
        game: &Game,
        reasoner: &mut ClueReasoner,
        effort: &Effort,
    ) -> Result<Reply, ReasonError> {
        let (setup, deck) = (game.setup(), game.setup().deck());
        Ok(match self {
            Question::Notepad { .. } => {
                let notepad = reasoner.notepad()?;
                match Odds::compute(game, Some(&notepad), effort) {
                    Err(ReasonError::Stopped(_)) if effort.interrupt.check().is_ok() => {
                        grid(setup, &notepad, None)
                    }
                    odds => grid(setup, &notepad, Some(&odds?)),
                }
            }
            Question::Why { card, place, .. } => {
                let why = reasoner.explain(deck.card(card)?, setup.place(place)?)?;
                let steps = why.steps.join("\n");
                let json = json!({"state": why.state.name(), "events": numbers(&why.entries), "text": steps, "steps": why.steps});
                Reply {
                    json,
                    text: format!("{steps}\n{}", quoted(game, &why.entries)).trim_end().to_owned(),
                }
            }
            Question::Advise { rooms, .. } => {
                let rooms = deck.cards(rooms)?;
                if let Some(card) = (rooms - deck.rooms().cards).first() {
                    let message =
                        format!("{} is not one of the {}", deck.label(card), deck.rooms().name);
                    return Err(casefile_clue::GameError::Name(message).into());
                }
                let odds = Odds::compute(game, Some(&reasoner.notepad()?), effort)?;
                advice(deck, &Advice::compute(game, &odds, rooms, effort)?)
            }
            Question::Opponents { .. } => {
                let (mut json, mut lines) = (Map::new(), Vec::new());
                for seat in
                    setup.seats().filter(|&seat| setup.plays(seat) && setup.me() != Some(seat))
                {
                    let known = game.known_to(seat, &effort.interrupt)?;
                    let located = known
                        .located
                        .iter()
                        .map(|&(card, place)| (deck.name(card), setup.place_name(place)));
                    let facts = json!({"shown": names(deck, game.shown_to(seat)), "located": Value::from_iter(located), "not_in_case": names(deck, known.not_in_case)});
                    json.insert(setup.name(seat).to_owned(), facts);
                    lines.extend(wording::knowledge(game, seat, &known));
                }
                Reply { json: json!({"opponents": json}), text: lines.join("\n") }
            }
            Question::Export { .. } => Reply {
                json: serde_json::from_str(&game.to_json()).unwrap_or_default(),
                text: String::new(),
            },
        })
    }
}

fn numbers(entries: &[EntryNumber]) -> Value {
    entries.iter().map(|number| number.get()).collect()
}

fn names(deck: &Deck, cards: casefile_clue::CardSet) -> Value {
    cards.iter().map(|card| deck.name(card)).collect()
}

/// Each entry on a line, after a line end.
fn quoted(game: &Game, entries: &[EntryNumber]) -> String {
    entries
        .iter()
        .map(|number| {
            format!(
                "\n{number:>4}. {}",
                game.entries()[number.index()].event.describe(game.setup())
            )
        })
        .collect()
}

fn clash(game: &Game, conflict: &Conflict) -> Reply {
    let repair = match &conflict.repairs[..] {
        [] => "More than one entry is wrong: no single change resolves it.".to_owned(),
        repairs => format!("Correcting entry {} alone can resolve it.", list(repairs, "or")),
    };
    let steps = conflict.steps.join("\n");
    Reply {
        json: json!({"conflict": numbers(&conflict.entries), "repairs": numbers(&conflict.repairs), "text": steps}),
        text: format!(
            "No deal fits these entries:{}\n\n{steps}\n\n{repair}",
            quoted(game, &conflict.entries)
        ),
    }
}

fn grid(setup: &Setup, notepad: &Notepad, odds: Option<&Odds>) -> Reply {
    let deck = setup.deck();
    let labels = deck.all().iter().map(|card| width(deck.label(card)) + 2);
    let label_width = labels
        .chain(deck.categories().iter().map(|category| width(&category.name)))
        .max()
        .unwrap_or(0);
    let row = |label: &str, cells: Vec<String>| {
        let cell = |(text, place): (String, _)| {
            pad("", width(setup.place_name(place)).max(4) + 2 - width(&text)) + &text
        };
        pad(label, label_width)
            + &cells.into_iter().zip(setup.places()).map(cell).collect::<String>()
    };
    let (mut cards, mut lines) = (Map::new(), Vec::new());
    for category in deck.categories() {
        lines.push(row(
            &category.name,
            setup.places().map(|place| setup.place_name(place).to_owned()).collect(),
        ));
        for card in category.cards.iter() {
            let (mut places, mut cells) = (Map::new(), Vec::new());
            for place in setup.places() {
                let state = notepad.state(card, place);
                let (share, text) = match (state, odds.map(|odds| odds.probability(card, place))) {
                    (State::Yes, _) => (Some(1.0), "yes".to_owned()),
                    (State::No, _) => (Some(0.0), "-".to_owned()),
                    (State::Open, None) => (None, "?".to_owned()),
                    (State::Open, Some(share)) => {
                        (Some(share), wording::percent(share.clamp(1e-9, 1.0 - 1e-9)) + "%")
                    }
                };
                let mut cell = json!({"state": state.name(), "p": share});
                match odds
                    .map(|odds| (odds.deals_with(card, place), odds.standard_error(card, place)))
                {
                    Some((Some(count), _)) => cell["deals"] = count.into(),
                    Some((None, error)) => cell["error"] = error.into(),
                    None => {}
                }
                places.insert(setup.place_name(place).to_owned(), cell);
                cells.push(text);
            }
            let remark = if setup.face_up().contains(card) { "  face up" } else { "" };
            lines.push(row(&format!("  {}", deck.label(card)), cells) + remark);
            cards.insert(deck.name(card).to_owned(), places.into());
        }
    }
    let solutions = odds.map(|odds| odds.solutions(SOLUTIONS_SHOWN)).unwrap_or_default();
    lines.push(
        odds.map_or("\nThis game is too large for odds; the marks are exact.".to_owned(), |odds| {
            format!("\nLikeliest case files ({}):", wording::deals(odds))
        }),
    );
    lines.extend(solutions.iter().map(|solution| wording::solution(deck, solution)));
    let solutions: Value = solutions
        .iter()
        .map(|solution| json!({"cards": names(deck, solution.cards), "p": solution.probability}))
        .collect();
    let json = json!({"deals": odds.map(Odds::deals), "exact": odds.is_some_and(Odds::is_exact), "cards": cards, "solutions": solutions});
    Reply { json, text: lines.join("\n") }
}

fn advice(deck: &Deck, advice: &Advice) -> Reply {
    let suggestions = advice.suggestions.iter();
    let lines = suggestions.clone().zip(1..).map(|(suggestion, rank)| {
        format!("\n{rank}. Suggest {}: {}", deck.labels(suggestion.cards), suggestion.reason)
    });
    let suggestions = suggestions
        .map(|s| json!({"cards": names(deck, s.cards), "bits": s.bits, "reason": s.reason}));
    Reply {
        json: json!({
            "accuse": advice.accuse.map(|cards| names(deck, cards)),
            "suggestions": Value::from_iter(suggestions),
            "best_guess": {"cards": names(deck, advice.best_guess.cards), "p": advice.best_guess.probability},
        }),
        text: wording::accusing(deck, advice) + &lines.collect::<String>(),
    }
}

pub fn editions(as_json: bool, out: &mut dyn Write) -> Result<u8, Failure> {
    let mut json = Map::new();
    for (name, summary) in Deck::editions() {
        let deck = Deck::edition(name).map_err(Failure::input)?;
        let categories = deck.categories().iter();
        if !as_json {
            writeln!(out, "{name}: {summary}")?;
            categories.clone().try_for_each(|category| {
                writeln!(out, "  {}: {}", category.name, deck.labels(category.cards))
            })?;
        }
        let categories: Value = categories
            .map(|category| json!({"name": category.name, "cards": names(&deck, category.cards)}))
            .collect();
        json.insert(name.to_owned(), json!({"categories": categories}));
    }
    if as_json {
        write_json(out, &json.into())?;
    }
    Ok(0)
}
