//! The DRAT checker's clauses, and unit propagation that prefers those known to be needed.

use sat_core::{Cnf, Unknown};

use super::assignment::{Assignment, Code};

/// A clause's place in the arena.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Clause(u32);

/// The words before a clause's literals.
const LENGTH: usize = 0;
const FLAGS: usize = 1;
const NUMBER: usize = 2;
const HEADER: usize = 3;

const ACTIVE: u32 = 1;
/// The contradiction rests on the clause.
const CORE: u32 = 2;

#[derive(Clone, Copy)]
struct Watch {
    blocker: Code,
    clause: Clause,
}

#[derive(Clone, Copy, Default)]
struct Origin {
    reason: Option<Clause>,
    position: u32,
}

enum Visit {
    Done,
    Implied { resume_at: usize },
    Conflict(Clause),
}

pub(super) struct Database {
    pub assignment: Assignment,
    arena: Vec<Code>,
    count: u32,
    /// By literal, for other clauses and for core ones. A watch whose clause has since left that
    /// kind is dropped when it is next met.
    watches: [Vec<Vec<Watch>>; 2],
    origins: Vec<Origin>,
}

impl Database {
    pub fn new(cnf: &Cnf) -> Database {
        Database {
            assignment: Assignment::new(cnf),
            arena: Vec::new(),
            count: 0,
            watches: Default::default(),
            origins: Vec::new(),
        }
    }

    /// Stores an inactive clause.
    pub fn store(&mut self, lits: &[Code]) -> Result<Clause, Unknown> {
        let start = self.arena.len();
        u32::try_from(start + HEADER + lits.len()).map_err(|_| Unknown::MemoryLimit)?;
        self.arena.extend([lits.len() as u32, 0, self.count].map(Code));
        self.arena.extend_from_slice(lits);
        self.count += 1;
        let lit_count = self.assignment.lit_count();
        self.watches.iter_mut().for_each(|lists| lists.resize_with(lit_count, Vec::new));
        self.origins.resize(lit_count / 2, Origin::default());
        Ok(Clause(start as u32))
    }

    pub fn clauses(&self) -> impl Iterator<Item = Clause> {
        let within = |start: usize| (start < self.arena.len()).then_some(Clause(start as u32));
        std::iter::successors(within(0), move |&clause| {
            within(clause.0 as usize + HEADER + self.lits(clause).len())
        })
    }

    fn header(&self, clause: Clause, word: usize) -> u32 {
        self.arena[clause.0 as usize + word].0
    }

    fn flags(&mut self, clause: Clause) -> &mut u32 {
        &mut self.arena[clause.0 as usize + FLAGS].0
    }

    pub fn lits(&self, clause: Clause) -> &[Code] {
        &self.arena[clause.0 as usize + HEADER..][..self.header(clause, LENGTH) as usize]
    }

    /// How many clauses were stored before it.
    pub fn number(&self, clause: Clause) -> usize {
        self.header(clause, NUMBER) as usize
    }

    pub fn is_core(&self, clause: Clause) -> bool {
        self.header(clause, FLAGS) & CORE != 0
    }

    pub fn is_active(&self, clause: Clause) -> bool {
        self.header(clause, FLAGS) & ACTIVE != 0
    }

    /// The clause that gave the assigned `lit` its value, unless that was assumed.
    pub fn reason(&self, lit: Code) -> Option<Clause> {
        self.origins[lit.var()].reason
    }

    /// Where on the trail `lit` got its value.
    pub fn position(&self, lit: Code) -> usize {
        self.origins[lit.var()].position as usize
    }

    /// Whether the clause has one literal, or is the reason for one.
    pub fn is_unit(&self, clause: Clause) -> bool {
        match *self.lits(clause) {
            [] | [_] => true,
            [first, ..] => self.assignment.is_true(first) && self.reason(first) == Some(clause),
        }
    }

    #[inline]
    pub fn assign(&mut self, lit: Code, reason: Option<Clause>) {
        self.origins[lit.var()] = Origin { reason, position: self.assignment.trail.len() as u32 };
        self.assignment.set(lit);
    }

    /// Watches the two literals that would be the first to be open again as the trail shrinks.
    pub fn activate(&mut self, clause: Clause) {
        *self.flags(clause) |= ACTIVE;
        let start = clause.0 as usize + HEADER;
        let length = self.lits(clause).len();
        let lits = &mut self.arena[start..][..length];
        let lateness = |lit: Code| match self.assignment.is_false(lit) {
            true => self.origins[lit.var()].position,
            false => u32::MAX,
        };
        for slot in 0..length.min(2) {
            let latest = (slot..length).max_by_key(|&at| lateness(lits[at]));
            lits.swap(slot, latest.unwrap_or(slot));
        }
        self.watch(clause);
    }

    fn watch(&mut self, clause: Clause) {
        if let [first, second, ..] = *self.lits(clause) {
            let kind = usize::from(self.is_core(clause));
            let lists = &mut self.watches[kind];
            lists[first.index()].push(Watch { blocker: second, clause });
            lists[second.index()].push(Watch { blocker: first, clause });
        }
    }

    /// Call [`Database::drop_stale_watches`] before activating the clause again.
    pub fn deactivate(&mut self, clause: Clause) {
        *self.flags(clause) &= !ACTIVE;
    }

    pub fn drop_stale_watches(&mut self) {
        for (lists, flags) in self.watches.iter_mut().zip([ACTIVE, ACTIVE | CORE]) {
            for list in lists {
                list.retain(|watch| self.arena[watch.clause.0 as usize + FLAGS].0 == flags);
            }
        }
    }

    /// Moves an active clause to the core. Returns whether it is new there.
    pub fn add_to_core(&mut self, clause: Clause) -> bool {
        let is_new = !self.is_core(clause);
        if is_new {
            *self.flags(clause) |= CORE;
            self.watch(clause);
        }
        is_new
    }

    pub fn add_all_to_core(&mut self) {
        for clause in self.clauses().collect::<Vec<_>>() {
            if self.is_active(clause) {
                self.add_to_core(clause);
            } else {
                *self.flags(clause) |= CORE;
            }
        }
    }

    /// Propagates the trail from position `from` on, and returns a false clause if one turns up.
    /// A clause outside the core is used only when the core implies nothing more.
    pub fn propagate(&mut self, from: usize) -> Option<Clause> {
        let mut core_head = from;
        let mut head = from;
        let mut next_watch = 0;
        loop {
            while let Some(&lit) = self.assignment.trail.get(core_head) {
                core_head += 1;
                if let Visit::Conflict(clause) = self.visit::<true>(!lit, 0) {
                    return Some(clause);
                }
            }
            match self.visit::<false>(!*self.assignment.trail.get(head)?, next_watch) {
                Visit::Done => (head, next_watch) = (head + 1, 0),
                Visit::Implied { resume_at } => next_watch = resume_at,
                Visit::Conflict(clause) => return Some(clause),
            }
        }
    }

    #[inline]
    fn visit<const IN_CORE: bool>(&mut self, falsified: Code, mut at: usize) -> Visit {
        let (kind, flags) = if IN_CORE { (1, ACTIVE | CORE) } else { (0, ACTIVE) };
        let mut list = std::mem::take(&mut self.watches[kind][falsified.index()]);
        let visit = loop {
            let Some(&Watch { blocker, clause }) = list.get(at) else { break Visit::Done };
            if self.assignment.is_true(blocker) {
                at += 1;
                continue;
            }
            let (header, rest) = self.arena[clause.0 as usize..].split_at_mut(HEADER);
            if header[FLAGS].0 != flags {
                list.swap_remove(at);
                continue;
            }
            let lits = &mut rest[..header[LENGTH].index()];
            let other = Code(lits[0].0 ^ lits[1].0 ^ falsified.0);
            if self.assignment.is_true(other) {
                list[at].blocker = other;
                at += 1;
                continue;
            }
            lits[0] = other;
            lits[1] = falsified;
            if let Some(found) = lits[2..].iter().position(|&lit| !self.assignment.is_false(lit)) {
                lits.swap(1, found + 2);
                self.watches[kind][lits[1].index()].push(Watch { blocker: other, clause });
                list.swap_remove(at);
            } else if self.assignment.is_false(other) {
                break Visit::Conflict(clause);
            } else {
                self.assign(other, Some(clause));
                at += 1;
                if !IN_CORE {
                    break Visit::Implied { resume_at: at };
                }
            }
        };
        self.watches[kind][falsified.index()] = list;
        visit
    }
}
