//! The replies of `logic knights` as text.

use std::fmt::{self, Display};

use casefile_io::{count_of, list, printable};

use super::ask::{Answer, Check, Finding, Verdict};
use super::command::{Draft, PuzzleText, Reply};
use super::english::scene::habit::Habit;
use super::reading::{Reading, SentenceKind};
use super::{Outcome, Puzzle, Role, Solution, Step, draft, telling};

impl Display for PuzzleText {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl Display for Draft {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}\n{}", printable(&understood(&self.reading)), printable(&self.findings()))
    }
}

impl Reply {
    /// The reasoning and the answers: the part of the text that follows how the puzzle was read.
    pub fn findings(&self) -> String {
        let puzzle = &self.reading.puzzle;
        let mut lines = Vec::new();
        // Someone who asks one thing, or tries their own answer, may not want the rest given away.
        if self.answers.is_empty() && self.check.is_none() {
            lines.extend(section("Reasoning", steps(&self.steps)));
            lines.extend(outcome(puzzle, &self.outcome));
            lines.extend(self.closing_answers.iter().flat_map(|own| answer(puzzle, own, false)));
        }
        lines.extend(self.answers.iter().flat_map(|asked| answer(puzzle, asked, true)));
        lines.extend(self.check.iter().flat_map(|proposed| check(puzzle, proposed)));
        lines.join("\n")
    }
}

fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let lines: Vec<String> = lines.into_iter().map(|line| format!("  {line}")).collect();
    if lines.is_empty() { lines } else { [vec![format!("\n{heading}:")], lines].concat() }
}

fn steps(steps: &[Step]) -> impl Iterator<Item = String> {
    steps.iter().map(|step| "  ".repeat(step.depth) + &step.text)
}

/// The cast, the rules, the statements, and what was skipped or chosen.
pub fn understood(reading: &Reading) -> String {
    let (puzzle, cast) = (&reading.puzzle, &reading.puzzle.scene.cast);
    let mut lines = vec![format!("Cast: {}.", list(cast.members().map(|it| cast.name(it)), "and"))];
    lines.extend(rules(puzzle));
    let skipped = reading.sentences.iter().filter(|sentence| sentence.kind == SentenceKind::Story);
    lines.extend(section("Skipped as story", skipped.map(|sentence| sentence.text.clone())));
    lines.push("\nStatements:".to_owned());
    for (index, statement) in puzzle.statements().iter().enumerate() {
        let source =
            statement.speaker.as_ref().map_or("fact".to_owned(), |name| format!("{name} claims"));
        let formula = reading
            .fault_of(index)
            .map_or_else(|| written(&statement.claim), |_| "(not understood)".to_owned());
        lines.push(format!("{:>3}. {}\n     {source}: {formula}", index + 1, statement.text));
    }
    let formulas: Vec<String> = puzzle.statements().iter().map(|it| it.claim.to_string()).collect();
    let legend = draft::legend(&puzzle.scene);
    let is_used = |line: &String| {
        !line.contains("statement is") || formulas.iter().any(|it| it.contains("_1"))
    };
    let further = puzzle.further_atoms.iter().map(|atom| format!("{atom} is a further atom."));
    lines.extend(section(
        "How it was read",
        legend.filter(is_used).chain(further).chain(reading.notes.iter().cloned()),
    ));
    lines.join("\n")
}

fn rules(puzzle: &Puzzle) -> Option<String> {
    let scene = &puzzle.scene;
    let kind = |role| puzzle.role_with_article(role);
    let mut rules = vec![
        format!("{} always tells the truth", kind(Role::Knight)),
        format!("{} always lies", kind(Role::Knave)),
    ];
    rules.extend(scene.kinds.third.map(|habit| match habit {
        Habit::Alternating => format!("{} does each in turn", kind(Role::Spy)),
        _ => format!("{} may say anything", kind(Role::Spy)),
    }));
    scene.has_kinds().then(|| format!("Rules: {}.", list(rules, "and")))
}

fn outcome(puzzle: &Puzzle, outcome: &Outcome) -> Vec<String> {
    let count = count_of(outcome.solutions.len(), "solution");
    let listed = outcome.solutions.iter().map(|it| solution(puzzle, it));
    let mut lines = match outcome.solutions.len() {
        0 => return vec!["\nNo solution: the puzzle is a paradox.".to_owned()],
        1 if outcome.complete => section("One solution", possibilities(puzzle, outcome)),
        _ if outcome.complete => section(&count, listed),
        _ => section(&format!("More than {count}; raise --limit to list the rest"), listed),
    };
    if outcome.solutions.len() > 1 || !outcome.complete {
        lines.extend(section("Over all solutions", possibilities(puzzle, outcome)));
    }
    let answers: Vec<String> = outcome.answers.iter().map(|names| sought(puzzle, names)).collect();
    match &answers[..] {
        [only] => lines.push(format!("\nAnswer: {only}.")),
        _ => lines.extend(section(
            &format!("{} possible answers", answers.len()),
            answers.iter().map(|it| telling::sentence(it) + "."),
        )),
    }
    lines
}

/// Who did it, or where the prize is.
fn sought(puzzle: &Puzzle, names: &[String]) -> String {
    let scene = &puzzle.scene;
    let who = list(
        names.iter().filter_map(|name| scene.cast.named(name)).map(|it| scene.cast.called(it)),
        "and",
    );
    if let Some(things) = scene.things() {
        let prize = things.name(things.prize()).replace('_', " ");
        return if names.is_empty() {
            format!("the {prize} is nowhere")
        } else {
            format!("{who} {} the {prize}", if names.len() == 1 { "has" } else { "have" })
        };
    }
    let verdict = scene.deed().map_or(String::new(), |deed| deed.verdict(names.len(), true));
    format!("{} {verdict}", if names.is_empty() { "nobody" } else { &who })
}

/// One solution, on one line.
fn solution(puzzle: &Puzzle, solution: &Solution) -> String {
    let scene = &puzzle.scene;
    let roles = puzzle.members().zip(&solution.roles).map(|(member, &role)| {
        match scene.is_of_a_kind(member) {
            true => format!("{} {}", scene.cast.name(member), puzzle.role_name(role)),
            false => telling::role_phrase(scene, member, role),
        }
    });
    let atoms =
        puzzle.atoms().iter().zip(&solution.atoms).filter_map(|(atom, &value)| {
            match puzzle.further_atoms.contains(atom) {
                true => Some(format!("{atom} {value}")),
                false => value.then(|| telling::phrase(scene, atom, true)),
            }
        });
    telling::sentence(&Vec::from_iter(roles.chain(atoms)).join(", "))
}

/// What each person and each atom is, or may be. Of guilt and contents, only what holds.
fn possibilities(puzzle: &Puzzle, outcome: &Outcome) -> Vec<String> {
    let scene = &puzzle.scene;
    let roles =
        puzzle.members().zip(&outcome.possible_roles).filter_map(
            |(member, roles)| match roles[..] {
                [role] => Some(telling::role_phrase(scene, member, role)),
                _ if scene.is_of_a_kind(member) => {
                    let kinds =
                        list(roles.iter().map(|&role| puzzle.role_with_article(role)), "or");
                    Some(format!("{} may be {kinds}", scene.cast.called(member)))
                }
                _ => None,
            },
        );
    let atoms = puzzle.atoms().iter().zip(&outcome.possible_values).filter_map(|(atom, values)| {
        match (&values[..], puzzle.further_atoms.contains(atom)) {
            (&[value], true) | (&[value @ true], false) => {
                Some(telling::phrase(scene, atom, value))
            }
            (_, true) => Some(format!("{atom} may be true or false")),
            (_, false) => None,
        }
    });
    roles.chain(atoms).map(|line| telling::sentence(&line) + ".").collect()
}

fn answer(puzzle: &Puzzle, Answer { question, finding }: &Answer, is_full: bool) -> Vec<String> {
    let mut lines = vec![format!("\n{question}")];
    match finding {
        Finding::Who { certain, possible } => {
            lines.push(format!(
                "  {}.",
                if certain.is_empty() {
                    "Nobody for certain".to_owned()
                } else {
                    list(certain, "and")
                }
            ));
            lines.extend(
                (!possible.is_empty())
                    .then(|| format!("  It is open for {}.", list(possible, "and"))),
            );
        }
        Finding::HowMany(counts) if counts.is_empty() => {
            lines.push("  There is no solution to count in.".to_owned())
        }
        Finding::HowMany(counts) => lines.push(format!("  {}.", list(counts, "or"))),
        Finding::Whether { claim, verdict, reasoning, examples } => {
            let verdict = match verdict {
                Verdict::Follows => "Yes: it follows.",
                Verdict::Opposite => "No: its opposite follows.",
                Verdict::Open => "It is open.",
                Verdict::Paradox => "The puzzle is a paradox, so it settles nothing.",
            };
            lines.extend(is_full.then(|| format!("  read as: {}", written(claim))));
            lines.push(format!("  {verdict}"));
            lines.extend(steps(reasoning).map(|line| format!("    {line}")));
            let examples = ["holds", "fails"].iter().zip(examples).filter(|_| is_full);
            lines.extend(
                examples.map(|(how, it)| format!("    It {how} here: {}.", solution(puzzle, it))),
            );
        }
    }
    lines
}

fn check(puzzle: &Puzzle, check: &Check) -> Vec<String> {
    let numbers = list(check.broken.iter().map(|index| index + 1), "and");
    let verdict = match (check.verdict, check.broken.len()) {
        (Verdict::Follows, _) => "Right: it fits, and nothing else does.".to_owned(),
        (Verdict::Open, _) => "It fits, but the puzzle has other solutions too.".to_owned(),
        (_, 0) => "Wrong: it contradicts itself.".to_owned(),
        (_, 1) => format!("Wrong: it breaks statement {numbers}."),
        _ if check.is_broken_together => {
            format!("Wrong: statements {numbers} cannot all hold with it.")
        }
        _ => format!("Wrong: it breaks statements {numbers}."),
    };
    let broken = check
        .broken
        .iter()
        .map(|&index| format!("{:>3}. {}", index + 1, puzzle.statements[index].text));
    let lines = [format!("read as: {}", written(&check.claim)), verdict];
    section("Your solution", lines.into_iter().chain(broken))
}

/// `formula` in ASCII, with a textbook's brackets.
fn written(formula: &sat_core::Formula) -> String {
    let ascii = formula.display(sat_core::formula::Notation::Ascii).textbook().to_string();
    casefile_io::printable(&ascii).into_owned()
}
