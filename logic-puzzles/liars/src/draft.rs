//! Writes a reading in the formal notation, with a gap for each part that was not understood.

use casefile_io::printable;
use itertools::Itertools;
use sat_core::Formula;

use crate::model::{Fault, Habit, Member, Reading, Scene, SentenceKind, wording};
use crate::notation::{GAP, List};
use crate::understood::atom_meanings;

impl Reading {
    /// The puzzle in the formal notation; `text` is what was read. Each fault becomes the formula
    /// that `fill` has for it, or else a marked gap.
    pub fn draft<'a>(&self, text: &str, fill: impl Fn(&Fault) -> Option<&'a str>) -> String {
        let puzzle = &self.puzzle;
        let mut lines = declarations(&puzzle.scene, &puzzle.further_atoms);
        lines.extend(atom_meanings(&puzzle.scene, true).map(|line| format!("# {line}")));
        let skipped = self.sentences.iter().filter(|sentence| sentence.kind == SentenceKind::Story);
        lines.extend(skipped.map(|sentence| format!("# Skipped: {}", sentence.text)));
        let gap = |fault: &Fault| match fill(fault) {
            Some(formula) => formula.to_owned(),
            None => format!("{GAP}  # {}", fault.why.cause),
        };
        // The standing rules come back with the declarations.
        let own = puzzle.statements.len() - puzzle.scene.standing_rules().len();
        for (index, statement) in puzzle.statements[..own].iter().enumerate() {
            let head = statement
                .speaker
                .as_ref()
                .map_or("fact".to_owned(), |speaker| format!("{} says", name(speaker)));
            let formula = self.fault_of(index).map_or_else(|| statement.claim.to_string(), gap);
            lines.push(format!("\n# {}\n{head}: {formula}", statement.text));
        }
        for fault in self.faults.iter().filter(|fault| !self.places.contains(&fault.span)) {
            let words = wording(text, fault.span.clone());
            let comment = if words.is_empty() { words } else { format!("\n# {words}") };
            lines.push(format!("{comment}\nfact: {}", gap(fault)));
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
            .filter(|&member| is_listed(member))
            .map(|member| scene.cast.name(member).to_owned())
            .collect()
    };
    let kinds = scene.kinds.names()[..scene.kinds.roles().len()].to_vec();
    let is_usual = scene.candidates().is_empty()
        && kinds.iter().zip(["knight", "knave", "spy"]).all(|(own, usual)| own == usual);
    let third =
        if scene.kinds.third == Some(Habit::Alternating) { List::Alternators } else { List::Spies };
    let things = scene
        .things()
        .map_or(Vec::new(), |things| things.all().map(|thing| things.name(thing)).collect());
    let lists = [
        (List::People, members(&|member| scene.has_role(member))),
        (List::Kinds, if scene.has_kinds() && !is_usual { kinds } else { Vec::new() }),
        (third, members(&|member| scene.may_be_spy(member))),
        (List::Suspects, members(&|member| scene.guilty(member).is_some())),
        (List::Places, members(&|member| scene.cast.is_place(member))),
        (List::Things, things),
        (List::Atoms, further.to_vec()),
    ];
    lists
        .into_iter()
        .filter(|(list, names)| *list == List::People || !names.is_empty())
        .map(|(list, names)| {
            format!("{list}: {}", names.iter().map(|listed| name(listed)).join(", "))
        })
        .collect()
}
