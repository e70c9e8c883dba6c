//! A DRAT proof that pigeons do not fit in fewer holes.
//!
//! It is Cook's reduction ("A short proof of the pigeon hole principle using extended resolution",
//! 1976): take one pigeon and one of its holes away, and send whoever sat in that hole to the seat
//! that the pigeon leaves. Each new seat is a new variable, defined by RAT steps. Only the seats that
//! change are defined anew, so sparse problems such as boards stay small. A hole's "at most one" is
//! a ladder, which keeps the proof cubic, as in that of Grosof, Zhang and Heule (2022).
//!
//! Between steps, unit propagation in the proof knows that each pigeon has one of its seats, and
//! that each seat of a hole excludes the others.

use std::collections::{BTreeMap, BTreeSet};

use super::super::super::proof::{Lemmas, Proof};
use super::{Hole, Pigeon};
use crate::{Interrupt, Lit, Unknown};

/// The names that each put a pigeon in a hole. There are fewer holes than pigeons.
pub(super) type Seating = BTreeMap<Hole, BTreeMap<Pigeon, Vec<Lit>>>;

/// The seats of a pigeon, or those in a hole.
struct Line<Other> {
    seats: BTreeMap<Other, Lit>,
    /// The steps that say "one of them", or "at most one".
    support: Lemmas,
    /// In a hole: the new names that its support mentions.
    names: Vec<Lit>,
}

impl<Other> Default for Line<Other> {
    fn default() -> Line<Other> {
        Line { seats: BTreeMap::new(), support: Lemmas::default(), names: Vec::new() }
    }
}

impl<Other> Line<Other> {
    fn replace_support(&mut self, proof: &mut Proof, support: Lemmas) {
        std::mem::replace(&mut self.support, support).delete(proof);
    }
}

/// Writes steps, and uses names again, as some checkers slow down with the number of variables.
///
/// A name is free again only if it never got a value for good. So every step gets a *guard* literal,
/// which is false although unit propagation does not see it. The last step is the guard alone.
struct Writer<'a> {
    proof: &'a mut Proof,
    guard: Lit,
    free_names: Vec<Lit>,
}

impl<'a> Writer<'a> {
    fn new(proof: &'a mut Proof) -> Result<Writer<'a>, Unknown> {
        let guard = proof.fresh()?;
        let either = proof.fresh()?;
        proof.add(&[!guard, either]);
        proof.add(&[!guard, !either]);
        Ok(Writer { proof, guard, free_names: Vec::new() })
    }

    fn fresh(&mut self) -> Result<Lit, Unknown> {
        self.free_names.pop().map_or_else(|| self.proof.fresh(), Ok)
    }

    fn add(&mut self, lemmas: &mut Lemmas, names: impl IntoIterator<Item = Lit>) {
        lemmas.add(self.proof, names.into_iter().chain([self.guard]));
    }
}

struct Reduction<'a> {
    writer: Writer<'a>,
    pigeons: BTreeMap<Pigeon, Line<Hole>>,
    holes: BTreeMap<Hole, Line<Pigeon>>,
    /// The pigeons by their number of seats. Taking the fewest first makes the fewest new seats.
    by_seats: BTreeSet<(usize, Pigeon)>,
    /// Names that will be in no clause once the current step is done.
    retired: Vec<Lit>,
}

/// Writes steps until unit propagation refutes the clauses. Of any two names in a hole, one must
/// exclude the other by propagation; `is_mutual` tells whether each does.
pub(super) fn refute(
    proof: &mut Proof,
    seating: Seating,
    is_mutual: impl Fn(Lit, Lit) -> bool,
    interrupt: &Interrupt,
) -> Result<(), Unknown> {
    let mut reduction = Reduction {
        writer: Writer::new(proof)?,
        pigeons: BTreeMap::new(),
        holes: BTreeMap::new(),
        by_seats: BTreeSet::new(),
        retired: Vec::new(),
    };
    for (hole, occupants) in seating {
        interrupt.check()?;
        reduction.add_hole(hole, &occupants, &is_mutual)?;
    }
    for pigeon in reduction.pigeons.keys().copied().collect::<Vec<_>>() {
        reduction.restate_pigeon(pigeon);
    }
    while let Some((_, pigeon)) = reduction.by_seats.pop_first() {
        interrupt.check()?;
        let seats = reduction.pigeons[&pigeon].seats.keys().copied();
        match seats.min_by_key(|hole| reduction.holes[hole].seats.len()) {
            Some(hole) => reduction.take_away(pigeon, hole)?,
            None => break,
        }
    }
    Ok(())
}

impl Reduction<'_> {
    /// Gives each occupant a single seat, and makes the seats exclude each other both ways.
    fn add_hole(
        &mut self,
        hole: Hole,
        occupants: &BTreeMap<Pigeon, Vec<Lit>>,
        is_mutual: impl Fn(Lit, Lit) -> bool,
    ) -> Result<(), Unknown> {
        let mut line = Line::default();
        let all: Vec<Lit> = occupants.values().flatten().copied().collect();
        for (at, &first) in all.iter().enumerate() {
            for &second in all[..at].iter().filter(|&&second| !is_mutual(first, second)) {
                self.writer.add(&mut line.support, [!first, !second]);
            }
        }
        for (&pigeon, ways) in occupants {
            let seat = match ways[..] {
                [only] => only,
                _ => self.define_any(ways, &mut line.support)?,
            };
            for (other, &other_seat) in &line.seats {
                if ways.len() > 1 || occupants[other].len() > 1 {
                    ways.iter()
                        .for_each(|&way| self.writer.add(&mut line.support, [!way, !other_seat]));
                    self.writer.add(&mut line.support, [!seat, !other_seat]);
                }
            }
            line.seats.insert(pigeon, seat);
            self.pigeons.entry(pigeon).or_default().seats.insert(hole, seat);
        }
        self.holes.insert(hole, line);
        Ok(())
    }

    /// A new name for the disjunction of `ways`.
    fn define_any(&mut self, ways: &[Lit], lemmas: &mut Lemmas) -> Result<Lit, Unknown> {
        let any = self.writer.fresh()?;
        ways.iter().for_each(|&way| self.writer.add(lemmas, [any, !way]));
        self.writer.add(lemmas, [!any].into_iter().chain(ways.iter().copied()));
        Ok(any)
    }

    /// Says that the pigeon has one of its present seats.
    fn restate_pigeon(&mut self, pigeon: Pigeon) {
        let line = self.pigeons.entry(pigeon).or_default();
        let mut support = Lemmas::default();
        self.writer.add(&mut support, line.seats.values().copied());
        line.replace_support(self.writer.proof, support);
        self.by_seats.insert((line.seats.len(), pigeon));
    }

    /// One step of Cook's reduction: the problem without `leaver` and `hole`.
    fn take_away(&mut self, leaver: Pigeon, hole: Hole) -> Result<(), Unknown> {
        let mut left = self.pigeons.remove(&leaver).unwrap_or_default();
        let mut evicted = self.holes.remove(&hole).unwrap_or_default();
        left.seats.remove(&hole);
        evicted.seats.remove(&leaver);
        for &pigeon in evicted.seats.keys() {
            let seats = &mut self.pigeons.entry(pigeon).or_default().seats;
            self.by_seats.remove(&(seats.len(), pigeon));
            seats.remove(&hole);
        }
        let mut scaffold = Lemmas::default();
        for (&other_hole, &vacated) in &left.seats {
            self.holes.entry(other_hole).or_default().seats.remove(&leaver);
            if !evicted.seats.is_empty() {
                self.reseat(other_hole, vacated, &evicted.seats, &mut scaffold)?;
            }
        }
        evicted.seats.keys().for_each(|&pigeon| self.restate_pigeon(pigeon));
        for lemmas in [scaffold, left.support, evicted.support] {
            lemmas.delete(self.writer.proof);
        }
        self.writer.free_names.extend(self.retired.drain(..).chain(evicted.names));
        Ok(())
    }

    /// Each of the `evicted` now sits in `hole` if it did before, or if it lost its seat and the
    /// leaver sat at `vacated`.
    fn reseat(
        &mut self,
        hole: Hole,
        vacated: Lit,
        evicted: &BTreeMap<Pigeon, Lit>,
        scaffold: &mut Lemmas,
    ) -> Result<(), Unknown> {
        let writer = &mut self.writer;
        let line = self.holes.entry(hole).or_default();
        let before = line.seats.clone();
        let mut names = Vec::new();
        for (&pigeon, &lost) in evicted {
            let seat = writer.fresh()?;
            let stayed = before.get(&pigeon).copied();
            writer.add(scaffold, [seat, !lost, !vacated]);
            if let Some(stayed) = stayed {
                writer.add(scaffold, [seat, !stayed]);
            }
            writer.add(scaffold, [!seat, lost].into_iter().chain(stayed));
            writer.add(scaffold, [!seat, vacated].into_iter().chain(stayed));
            names.push(seat);
            line.seats.insert(pigeon, seat);
            self.pigeons.entry(pigeon).or_default().seats.insert(hole, seat);
        }
        // A rung is true if one of the seats so far is taken.
        let mut ladder = Lemmas::default();
        let mut rung = None::<Lit>;
        for (at, (pigeon, &seat)) in line.seats.iter().enumerate() {
            let Some(below) = rung.replace(seat) else { continue };
            if let Some(&stayed) = before.get(pigeon).filter(|&&stayed| stayed != seat) {
                writer.add(scaffold, [!stayed, !below]);
            }
            writer.add(&mut ladder, [!seat, !below]);
            if at + 1 < line.seats.len() {
                let next = writer.fresh()?;
                writer.add(&mut ladder, [next, !seat]);
                writer.add(&mut ladder, [next, !below]);
                writer.add(scaffold, [!next, seat, below]);
                names.push(next);
                rung = Some(next);
            }
        }
        line.replace_support(writer.proof, ladder);
        let kept: BTreeSet<Lit> = line.seats.values().copied().collect();
        let (still_used, unused): (Vec<Lit>, _) =
            line.names.iter().partition(|name| kept.contains(name));
        line.names = [still_used, names].concat();
        self.retired.extend::<Vec<Lit>>(unused);
        Ok(())
    }
}
