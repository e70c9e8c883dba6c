//! The formal notation: lines that declare who and what there is, then a formula for each statement.

use std::sync::Arc;

use sat_core::Formula;

use super::english::scene::habit::Habit;
use super::english::scene::{Case, Deed, Kinds, Member, Scene, Things};
use super::reading::{Fault, Reading};
use super::{MOST_PEOPLE, MOST_STATEMENTS, Puzzle, Role, Statement, atoms, negated, substitute};
use crate::Diagnostic;
use casefile_io::without_comment;

/// Stands for a formula that is still to be written.
pub const GAP: &str = "???";

const ROLE_SUFFIXES: [&str; 3] = ["_knight", "_knave", "_spy"];
const LISTS: [&str; 8] =
    ["people", "kinds", "spies", "alternators", "suspects", "places", "things", "atoms"];

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(without_comment).filter(|line| !line.is_empty())
}

pub fn is_formal(text: &str) -> bool {
    let first = lines(text).next().and_then(|line| line.split_once(':'));
    first.is_some_and(|(head, _)| head.trim().eq_ignore_ascii_case("people"))
}

/// The names after each of [`LISTS`].
#[derive(Default)]
struct Declarations([Vec<String>; LISTS.len()]);

/// A statement or a fact, whose formula is read once all speakers are known.
struct Line<'t> {
    whole: &'t str,
    speaker: Option<String>,
    is_denied: bool,
    formula: &'t str,
}

pub fn read(text: &str) -> Result<Reading, Diagnostic> {
    let (mut declared, mut said) = (Declarations::default(), Vec::new());
    for whole in lines(text) {
        let error = |message: &str| Diagnostic::new(message).at(text, whole);
        let (head, body) = whole.split_once(':').unwrap_or_default();
        let (head, body) = (head.trim(), body.trim());
        let (name, keyword) = head.rsplit_once(char::is_whitespace).unwrap_or(("", head));
        let (name, keyword) = (name.trim(), keyword.to_lowercase());
        match (name.is_empty(), keyword.as_str()) {
            (true, list) if LISTS.contains(&list) && !said.is_empty() => {
                return Err(error("move this line above the statements and facts"));
            }
            (true, list) if LISTS.contains(&list) => {
                for name in body.split(',').map(str::trim).filter(|_| !body.is_empty()) {
                    declared
                        .add(list, name)
                        .map_err(|message| Diagnostic::new(message).at(text, name))?;
                }
            }
            (true, "fact") | (false, "says" | "denies") => {
                let speaker =
                    (!name.is_empty()).then(|| atom_name(name).unwrap_or(name.to_owned()));
                if speaker.as_ref().is_some_and(|name| !declared.has("people", name)) {
                    return Err(error(&format!("`{name}` is not listed after `people:`")));
                }
                if said.len() == MOST_STATEMENTS {
                    return Err(error(&format!("the limit is {MOST_STATEMENTS} statements")));
                }
                said.push(Line { whole, speaker, is_denied: keyword == "denies", formula: body });
            }
            _ => {
                let lists = LISTS.map(|list| format!("`{list}:`")).join(", ");
                return Err(error(&format!(
                    "expected {lists}, `fact:`, `NAME says:` or `NAME denies:`"
                )));
            }
        }
    }
    let mut scene =
        declared.scene().map_err(|message| Diagnostic::new(message).spanning(text, 0..0))?;
    scene.speakers =
        said.iter().filter_map(|line| scene.cast.named(line.speaker.as_ref()?)).collect();
    let further = declared.list("atoms").to_vec();
    let (mut statements, mut places, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for line in said {
        let span = casefile_io::span_of(text, line.whole);
        let claim = if line.formula.contains(GAP) {
            faults.push(Fault::new(
                span.clone(),
                "it is still a gap; write its formula, or delete the line if it is no clue",
            ));
            Formula::constant(true)
        } else {
            claim(&scene, &further, text, line.formula)?
        };
        statements.push(Statement::new(
            line.speaker,
            line.whole,
            if line.is_denied { negated(claim) } else { claim },
        ));
        places.push(span);
    }
    Ok(Reading::new(Puzzle::new(Arc::new(scene), further, statements), places, faults))
}

/// The name that `written` is, in or out of quotes.
fn atom_name(written: &str) -> Option<String> {
    written.parse::<Formula>().ok()?.as_atom().map(str::to_owned)
}

impl Declarations {
    fn list(&self, keyword: &str) -> &[String] {
        LISTS.iter().position(|list| *list == keyword).map_or(&[], |index| &self.0[index])
    }

    fn has(&self, keyword: &str, name: &str) -> bool {
        self.list(keyword).iter().any(|other| other == name)
    }

    fn add(&mut self, keyword: &str, written: &str) -> Result<(), String> {
        let name =
            atom_name(written).filter(|name| !ROLE_SUFFIXES.iter().any(|it| name.ends_with(it)));
        let Some(name) = name else {
            return Err("expected names between commas, each in quotes or one word that is not a \
                        connective, and not ending in _knight, _knave or _spy"
                .to_owned());
        };
        if ["spies", "alternators"].contains(&keyword) && !self.has("people", &name) {
            return Err(format!("`{name}` is not listed after `people:`"));
        }
        let is_shared = keyword == "atoms" && self.has("people", &name)
            || keyword == "people" && self.has("atoms", &name);
        if self.has(keyword, &name) || is_shared {
            return Err(format!("`{name}` is listed twice"));
        }
        if self.list(keyword).len() == MOST_PEOPLE {
            return Err(format!("the limit is {MOST_PEOPLE} {keyword}"));
        }
        LISTS
            .iter()
            .zip(&mut self.0)
            .filter(|(list, _)| **list == keyword)
            .for_each(|(_, names)| names.push(name.clone()));
        Ok(())
    }

    fn scene(&self) -> Result<Scene, &'static str> {
        let has = |keyword| !self.list(keyword).is_empty();
        let third = match (has("spies"), has("alternators")) {
            (true, true) => return Err("there are `spies:` and `alternators:`; keep one"),
            (true, false) => Some(Habit::Free),
            (false, true) => Some(Habit::Alternating),
            (false, false) => None,
        };
        let case = match (has("suspects"), has("places"), has("things")) {
            (false, false, false) => Case::Kinds,
            (true, false, false) => Case::Deed(Deed::default()),
            (false, true, true) => Case::Signs(Things::named(self.list("things"))),
            (true, ..) => {
                return Err(
                    "there are `suspects:` and `places:`; keep one, and use `atoms:` for the other",
                );
            }
            _ => return Err("`places:` and `things:` go together; add the other line"),
        };
        if ![0, 2, 3].contains(&self.list("kinds").len()) {
            return Err(
                "`kinds:` names those who tell the truth, those who lie, and any third kind",
            );
        }
        let kinds = Kinds::named(self.list("kinds"), third, has("kinds") || third.is_some());
        let mut scene = Scene { kinds, case, ..Scene::default() };
        let listed = |keyword| self.list(keyword).iter();
        // The answers are given in the order of the suspects or the places, if those include the people.
        for name in listed("suspects").chain(listed("places")).chain(listed("people")) {
            if scene.cast.named(name).is_none() {
                scene.cast.declare(name, self.has("places", name));
            }
        }
        if scene.cast.len() == 0 {
            return Err("the puzzle names nobody; list the names after `people:`");
        }
        let outside = |keywords: &[&str]| -> Vec<Member> {
            scene
                .cast
                .members()
                .filter(|&it| !keywords.iter().any(|list| self.has(list, scene.cast.name(it))))
                .collect()
        };
        let exceptions =
            [outside(&["spies", "alternators"]), outside(&["suspects"]), outside(&["people"])];
        [
            scene.exceptions.never_spies,
            scene.exceptions.never_guilty,
            scene.exceptions.of_no_kind,
        ] = exceptions;
        Ok(scene)
    }
}

/// What `atom` stands for in a formula about `scene`.
fn meaning(scene: &Scene, further: &[String], atom: &str) -> Option<Formula> {
    if further.iter().any(|name| name == atom) {
        return Some(Formula::atom(atom));
    }
    let of_member = |member: Member| {
        let name = scene.cast.name(member);
        match atom.strip_prefix(name)? {
            "" | "_knight" => scene.role(member, Role::Knight),
            "_knave" => scene.role(member, Role::Knave),
            "_spy" => scene.role(member, Role::Spy),
            "_guilty" => scene.guilty(member),
            _ => {
                let mut said = scene.statements_of(member).into_iter().zip(1..);
                let truth = said.find(|&(_, number)| atoms::statement(name, number) == atom);
                truth.map(|(said, _)| scene.truth(said)).or_else(|| {
                    scene
                        .things()?
                        .all()
                        .filter_map(|it| scene.holds(member, it))
                        .find(|it| it.as_atom() == Some(atom))
                })
            }
        }
    };
    scene.cast.named(atom).into_iter().chain(scene.cast.members()).find_map(of_member)
}

/// Reads `formula`, which is a slice of `text`.
pub fn claim(
    scene: &Scene,
    further: &[String],
    text: &str,
    formula: &str,
) -> Result<Formula, Diagnostic> {
    let parsed = formula
        .parse::<Formula>()
        .map_err(|error| Diagnostic::from(error).within(text, formula))?;
    let Some(unknown) =
        parsed.atoms().into_iter().find(|atom| meaning(scene, further, atom).is_none())
    else {
        return Ok(substitute(&parsed, |atom| meaning(scene, further, atom)));
    };
    let advice = match unknown.rsplit_once('_') {
        Some((_, "spy")) => "list the person after `spies:`",
        Some((_, "guilty")) => "list the person after `suspects:`",
        _ => "check its spelling, or list it after `people:` or `atoms:`",
    };
    Err(Diagnostic::new(format!("`{unknown}` is not declared")).advise(advice).at(text, formula))
}
