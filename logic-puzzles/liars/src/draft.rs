//! Writes a reading in the formal notation, with a gap for each part that was not understood.

use casefile_io::printable;
use sat_core::Formula;

use super::Role;
use super::english::scene::habit::Habit;
use super::english::scene::{Member, Scene};
use super::english::wording;
use super::notation::GAP;
use super::reading::{Fault, Reading, SentenceKind};

impl Reading {
    /// The puzzle in the formal notation; `text` is what was read. Each fault becomes the formula
    /// that `fill` has for it, or else a marked gap.
    pub fn draft<'a>(&self, text: &str, fill: impl Fn(&Fault) -> Option<&'a str>) -> String {
        let puzzle = &self.puzzle;
        let mut lines = declarations(&puzzle.scene, &puzzle.further_atoms);
        lines.extend(legend(&puzzle.scene).map(|line| format!("# {line}")));
        let skipped = self.sentences.iter().filter(|sentence| sentence.kind == SentenceKind::Story);
        lines.extend(skipped.map(|sentence| format!("# Skipped: {}", sentence.text)));
        let gap = |fault: &Fault| match fill(fault) {
            Some(formula) => formula.to_owned(),
            None => format!("{GAP}  # {}", fault.cause.split("; ").next().unwrap_or(&fault.cause)),
        };
        // The standing rules come back with the declarations.
        let own = puzzle.statements.len() - puzzle.scene.standing_rules().len();
        for (index, statement) in puzzle.statements[..own].iter().enumerate() {
            let head = statement
                .speaker
                .as_ref()
                .map_or("fact".to_owned(), |it| format!("{} says", name(it)));
            let formula = self.fault_of(index).map_or_else(|| statement.claim.to_string(), gap);
            lines.push(format!("\n# {}\n{head}: {formula}", statement.text));
        }
        for fault in self.faults.iter().filter(|fault| !self.places.contains(&fault.span)) {
            let words = Some(wording(text, fault.span.clone())).filter(|words| !words.is_empty());
            lines.push(format!(
                "{}\nfact: {}",
                words.map_or(String::new(), |it| format!("\n# {it}")),
                gap(fault)
            ));
        }
        printable(&(lines.join("\n") + "\n")).into_owned()
    }
}

/// As it is written in a formula.
fn name(name: &str) -> String {
    Formula::atom(name).to_string()
}

fn declarations(scene: &Scene, further: &[String]) -> Vec<String> {
    let members = |is_listed: &dyn Fn(Member) -> bool| -> Vec<String> {
        scene
            .cast
            .members()
            .filter(|&it| is_listed(it))
            .map(|it| scene.cast.name(it).to_owned())
            .collect()
    };
    let kinds = scene.kinds.names()[..scene.kinds.roles().len()].to_vec();
    let is_usual = scene.candidates().is_empty()
        && kinds.iter().zip(["knight", "knave", "spy"]).all(|(own, usual)| own == usual);
    let third = if scene.kinds.third == Some(Habit::Alternating) { "alternators" } else { "spies" };
    let things = scene
        .things()
        .map_or(Vec::new(), |things| things.all().map(|it| things.name(it)).collect());
    let lists = [
        ("people", members(&|member| scene.has_role(member))),
        ("kinds", if scene.has_kinds() && !is_usual { kinds } else { Vec::new() }),
        (third, members(&|member| scene.may_be_spy(member))),
        ("suspects", members(&|member| scene.guilty(member).is_some())),
        ("places", members(&|member| scene.cast.is_place(member))),
        ("things", things),
        ("atoms", further.to_vec()),
    ];
    let line = |(keyword, names): (&str, Vec<String>)| {
        let names: Vec<String> = names.iter().map(|it| name(it)).collect();
        (keyword == "people" || !names.is_empty())
            .then(|| format!("{keyword}: {}", names.join(", ")))
    };
    lists.into_iter().filter_map(line).collect()
}

/// What the atoms mean, each shown for one member of the cast.
pub fn legend(scene: &Scene) -> impl Iterator<Item = String> {
    let first = |fits: &dyn Fn(Member) -> bool| scene.cast.members().find(|&member| fits(member));
    let loose = first(&|it| scene.is_loose(it) && scene.speakers.contains(&it));
    let atoms = [
        first(&|it| scene.has_role(it) && !scene.mixes(it))
            .and_then(|it| scene.role(it, Role::Knight)),
        first(&|it| scene.may_be_spy(it)).and_then(|it| scene.role(it, Role::Spy)),
        loose.map(|member| scene.truth(scene.statements_of(member)[0])),
        scene.candidates().into_iter().next().map(|(_, atom)| atom),
    ];
    let line = |atom: Formula| {
        Some(format!("{atom} means: {}.", super::telling::phrase(scene, atom.as_atom()?, true)))
    };
    atoms.into_iter().flatten().filter_map(line)
}
