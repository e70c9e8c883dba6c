//! Questions that are answered with a word, and perhaps with values that show it.

use casefile_clue::{ClueReasoner, Place};
use casefile_io::{Diagnostic, Engine};
use itertools::Itertools;
use sat_core::Formula;

use super::choice::{Options, Vocabulary};
use super::prose::{Word, is_in, passages, require_no_hedge, words};
use super::{Judgement, Marked, Undecided, cases, unclear, wrong};
use crate::exercises::solve::locate;
use crate::input::argument::Argument;
use crate::semantics::questions::true_when;

const VALID: Options = 1;
const CONTINGENT: Options = 2;
const UNSATISFIABLE: Options = 4;

const CLASSES: Vocabulary = Vocabulary {
    phrases: &[
        (
            "valid, tautology, tautologous, tautological, always true, never false, valid tautology, true in every row, true in all rows, logical truth",
            VALID,
        ),
        (
            "unsatisfiable, unsat, contradiction, contradictory, inconsistent, always false, never true, false in every row, false in all rows, unsatisfiable contradiction",
            UNSATISFIABLE,
        ),
        ("contingent, contingency, neither, satisfiable not valid", CONTINGENT),
        ("satisfiable, sat, consistent", VALID | CONTINGENT),
        ("invalid, falsifiable", CONTINGENT | UNSATISFIABLE),
    ],
    telling: "nope nah valid invalid tautology unsatisfiable unsat contradiction contingent satisfiable",
    fillers: "",
    explaining: "",
    expected: "one of valid, contingent and unsatisfiable",
};

/// The answer that needs values to show it, and the other.
const SHOWN: Options = 1;
const NONE_EXISTS: Options = 2;

/// A yes-or-no question about whether there is a case of some kind.
struct Existence {
    words: Vocabulary<'static>,
    /// What holds in such a case.
    effect: &'static str,
    /// What to say if there is none.
    if_none: &'static str,
    /// What such a case is called, and how to give one.
    noun: &'static str,
    request: &'static str,
}

const ENTAILMENT: Existence = Existence {
    words: Vocabulary {
        phrases: &[
            (
                "yes, y, yeah, yep, yup, entailed, entails, follows, follow, valid, conclusion follows, conclusion follow, conclusion follows from premises",
                NONE_EXISTS,
            ),
            (
                "no, n, nope, nah, invalid, conclusion not follow, conclusion not follow from premises",
                SHOWN,
            ),
        ],
        telling: "nope nah yes valid invalid entailed",
        fillers: "",
        explaining: "follow follows",
        expected: "`yes`, or `no:` and a countermodel such as `p, ~q`",
    },
    effect: "the premises are true and the conclusion is false",
    if_none: "the conclusion is true whenever the premises are",
    noun: "countermodel",
    request: "give a countermodel, as in `no: p, ~q`",
};

const EQUIVALENCE: Existence = Existence {
    words: Vocabulary {
        phrases: &[
            ("yes, y, yeah, yep, yup, equivalent, same", NONE_EXISTS),
            ("no, n, nope, nah, inequivalent, different, differ", SHOWN),
        ],
        telling: "nope nah yes equivalent inequivalent",
        fillers: "two formulas",
        explaining: "differ first second converse",
        expected: "`yes`, or `no:` and values such as `p, ~q`",
    },
    effect: "one formula is true and the other is false",
    if_none: "they have the same value in every row",
    noun: "case in which they differ",
    request: "give values on which they differ, as in `no: p, ~q`",
};

const SATISFIABILITY: Existence = Existence {
    words: Vocabulary {
        phrases: &[
            (
                "yes, y, yeah, yep, yup, satisfiable, consistent, jointly satisfiable, jointly consistent, possible",
                SHOWN,
            ),
            (
                "no, n, nope, nah, unsatisfiable, inconsistent, jointly unsatisfiable, jointly inconsistent, impossible",
                NONE_EXISTS,
            ),
        ],
        telling: "nope nah yes satisfiable unsatisfiable consistent inconsistent",
        fillers: "formulas set",
        explaining: "",
        expected: "`no`, or `yes:` and values such as `p, ~q`",
    },
    effect: "all the formulas are true",
    if_none: "in every row one of the formulas is false",
    noun: "model of them all",
    request: "give values that make them true, as in `yes: p, ~q`",
};

fn among<'a>(atoms: &'a [&str]) -> impl Fn(&Word) -> bool + 'a {
    |word| {
        atoms
            .iter()
            .any(|atom| *atom == word.written || *atom != "A" && atom.to_lowercase() == word.lower)
    }
}

fn conditional<T>() -> Result<T, Undecided> {
    unclear("the answer is given only under a condition")
}

pub(super) fn classification(formula: &Formula, answer: &str, engine: &Engine) -> Marked {
    let choice = CLASSES.read(&passages(answer)?, &among(&formula.atoms()))?;
    if choice.has_condition {
        return conditional();
    }
    let when_true = true_when(formula, engine)?;
    let when_false = true_when(&!formula, engine)?;
    let (class, feedback) = match (when_true, when_false) {
        (None, _) => (UNSATISFIABLE, "it is never true".to_owned()),
        (_, None) => (VALID, "it is never false".to_owned()),
        (Some(case), _) if choice.options & UNSATISFIABLE != 0 => {
            (CONTINGENT, format!("it is true when {case}"))
        }
        (_, Some(case)) => (CONTINGENT, format!("it is false when {case}")),
    };
    match choice.options {
        options if options == class => Ok(Judgement::Right),
        options if options & class == 0 => wrong(feedback),
        _ => unclear(format!("expected {}", CLASSES.expected)),
    }
}

pub(super) fn entailment(argument: &Argument, answer: &str, engine: &Engine) -> Marked {
    // Alone, these words answer the question. In a sentence they are about the formulas.
    let alone = answer.trim().trim_end_matches('.').to_lowercase();
    let answer = if alone == "true" {
        "yes"
    } else if alone == "false" {
        "no"
    } else {
        answer
    };
    ENTAILMENT.mark(&argument.denial(), answer, engine)
}

pub(super) fn equivalence(
    first: &Formula,
    second: &Formula,
    answer: &str,
    engine: &Engine,
) -> Marked {
    EQUIVALENCE.mark(&(first ^ second), answer, engine)
}

pub(super) fn satisfiability(formulas: &[Formula], answer: &str, engine: &Engine) -> Marked {
    SATISFIABILITY.mark(&Formula::all(formulas.iter().cloned()), answer, engine)
}

pub(super) fn counterexample(argument: &Argument, answer: &str, engine: &Engine) -> Marked {
    require_no_hedge(answer)?;
    let denial = argument.denial();
    let said: Vec<String> = words(answer).into_iter().map(|word| word.lower).collect();
    // "No:" answers the question whether the argument is valid.
    let denies = |pair: &[String]| match (pair[0].as_str(), pair[1].as_str()) {
        ("not", next) => is_in("work a", next),
        ("no", next) => !is_in(": ,", next),
        (word, _) => is_in("valid none nope nah impossible never", word),
    };
    if said.windows(2).any(denies) {
        return unclear(
            "it may say that there is no counterexample, or that these values are none",
        );
    }
    match ENTAILMENT.case_fault(&denial, answer, engine)? {
        CaseFault::Missing => unclear("expected values, as in `p, ~q` or `p = T, q = F`"),
        CaseFault::None => Ok(Judgement::Right),
        CaseFault::Wrong(feedback) => wrong(feedback),
    }
}

/// Whether `sentence` says that a tree's root can be true, if it says anything clear.
pub(super) fn says_open(sentence: &str, is_argument: bool) -> Option<bool> {
    let question = if is_argument { &ENTAILMENT } else { &SATISFIABILITY };
    let choice = question.words.read(&passages(sentence).ok()?, &|_| false).ok()?;
    Some(choice.options == SHOWN)
}

/// Whether a sentence of `answer` speaks of a countermodel, and does not deny it.
fn claims_a_case(answer: &str) -> bool {
    words(answer).split(|word| is_in(". ; : ,", &word.lower)).any(|clause| {
        let has = |list| clause.iter().any(|word| is_in(list, &word.lower));
        has("countermodel counterexample") && !has("no not none never without impossible")
    })
}

enum CaseFault {
    None,
    Missing,
    Wrong(String),
}

impl Existence {
    /// `wanted` is true exactly in the cases that are asked about.
    fn mark(&self, wanted: &Formula, answer: &str, engine: &Engine) -> Marked {
        let choice = self.words.read(&passages(answer)?, &among(&wanted.atoms()))?;
        match (choice.options == SHOWN, true_when(wanted, engine)?) {
            (false, _) if choice.has_condition => conditional(),
            (false, None) if claims_a_case(answer) => unclear("it gives answers that disagree"),
            (false, None) => Ok(Judgement::Right),
            (false, Some(case)) => match self.case_fault(wanted, answer, engine) {
                Ok(CaseFault::None) => unclear("its values show the opposite of what it says"),
                _ => wrong(format!("when {case}, {}", self.effect)),
            },
            (true, None) => wrong(self.if_none),
            (true, Some(_)) => match self.case_fault(wanted, answer, engine)? {
                CaseFault::None => Ok(Judgement::Right),
                CaseFault::Missing => wrong(format!("right, but {}", self.request)),
                CaseFault::Wrong(feedback) => wrong(format!("right, but {feedback}")),
            },
        }
    }

    /// What is wrong with the values in `answer`, which should make `wanted` true.
    fn case_fault(
        &self,
        wanted: &Formula,
        answer: &str,
        engine: &Engine,
    ) -> Result<CaseFault, Undecided> {
        let atoms = wanted.atoms();
        let case = cases::read(answer, &atoms)?;
        let literal = |&(atom, value): &cases::Literal| {
            let atom = Formula::atom(atoms[atom]);
            if value { atom } else { !atom }
        };
        let given = Formula::all(case.literals.iter().map(literal));
        let is_consistent = true_when(&given, engine)?.is_some();
        let failing = true_when(&(&given & !wanted), engine)?;
        match failing {
            None if is_consistent && !case.literals.is_empty() => Ok(CaseFault::None),
            Some(failing)
                if true_when(&(&given & wanted), engine)?.is_none()
                    && (case.is_whole || case.literals.len() == atoms.len()) =>
            {
                Ok(CaseFault::Wrong(format!("{failing} is no {}", self.noun)))
            }
            _ if !case.is_whole => unclear("the values that it gives cannot be made out"),
            _ if case.literals.is_empty() => Ok(CaseFault::Missing),
            None => Ok(CaseFault::Wrong(format!("your {} contradicts itself", self.noun))),
            Some(failing) => {
                unclear(format!("it leaves values out, and {failing} is no {}", self.noun))
            }
        }
    }
}

pub(super) fn place(game: &str, card: &str, answer: &str) -> Marked {
    let (game, card, expected) = locate(game, card)?;
    let setup = game.setup();
    let spaced = |text: &str| {
        let words = words(text).into_iter().filter(|word| word.lower != ".");
        words.map(|word| word.lower).join(" ")
    };
    let places: Vec<Option<Place>> = setup.places().map(Some).chain([None]).collect();
    let names_of = |place: &Option<Place>| match place {
        None => "unknown".to_owned(),
        Some(Place::Case) => "case, case file, casefile, envelope, solution".to_owned(),
        Some(place) => spaced(setup.place_name(*place)),
    };
    let names: Vec<String> = places.iter().map(names_of).collect();
    let phrases: Vec<(&str, Options)> =
        names.iter().zip(0..).map(|(name, bit)| (name.as_str(), 1 << bit)).collect();
    let fillers = format!(
        "in with hand hands card holds holding held got player who {}",
        spaced(setup.deck().label(card))
    );
    let telling = names.join(" ").replace(',', "");
    let vocabulary = Vocabulary {
        phrases: &phrases,
        telling: &telling,
        fillers: &fillers,
        explaining: "",
        expected: "one player, or the case file",
    };
    let mut passages = passages(answer)?;
    // What players did at the table explains the answer, whomever it names.
    passages.retain(|passage| {
        let explains =
            passage.has_any("passed passes pass showed shows shown suggested suggests asked");
        !explains || passage.has_any("has holds is")
    });
    let choice = vocabulary.read(&passages, &|_| false)?;
    let chosen: Vec<Option<Place>> = places
        .iter()
        .zip(0..)
        .filter(|(_, bit)| choice.options >> bit & 1 == 1)
        .map(|(place, _)| *place)
        .collect();
    match chosen[..] {
        _ if choice.has_condition => conditional(),
        [place] if place == expected => Ok(Judgement::Right),
        [Some(place)] => wrong(
            ClueReasoner::for_game(&game)
                .explain(card, place)
                .map_err(Diagnostic::new)?
                .steps
                .join(" "),
        ),
        _ if !chosen.contains(&expected) => {
            wrong("the entries settle where the card is, and this rules that place out")
        }
        _ => unclear("name one player, or the case file"),
    }
}
