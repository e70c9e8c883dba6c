//! The atoms derived for each predicate, with indexes on the arguments that joins know.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::Atom;
use crate::term::{FunctionId, Signature, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RelationId(pub usize);

/// Which of a relation's atoms a join reads. Semi-naive evaluation joins what is new with what is
/// old, so that it meets each combination once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Window {
    Old,
    New,
    All,
}

/// Argument positions that lead from an atom to one of its subterms.
pub(super) type Path = Vec<usize>;

struct Index {
    paths: Vec<Path>,
    /// From the hash of the subterms to a bucket. Matching weeds out collisions.
    keys: FxHashMap<u64, usize>,
    /// Positions in the relation, ascending.
    buckets: Vec<Vec<u32>>,
    indexed: usize,
}

#[derive(Default)]
pub(super) struct Relation {
    pub rows: Vec<(Atom, FunctionId)>,
    /// Rows before this were there before the last round.
    pub old: usize,
    /// Rows from here on were derived in this round, and joins do not see them yet.
    pub visible: usize,
    /// No more atoms will come.
    pub is_complete: bool,
    indexes: Vec<Index>,
}

impl Relation {
    pub fn range(&self, window: Window) -> Range<usize> {
        match window {
            Window::Old => 0..self.old,
            Window::New => self.old..self.visible,
            Window::All => 0..self.visible,
        }
    }

    /// The number of the index on `paths`. It is filled when first used.
    pub fn index_on(&mut self, paths: Vec<Path>) -> usize {
        self.indexes.iter().position(|index| index.paths == paths).unwrap_or_else(|| {
            self.indexes.push(Index {
                paths,
                keys: FxHashMap::default(),
                buckets: Vec::new(),
                indexed: 0,
            });
            self.indexes.len() - 1
        })
    }

    /// The bucket for the subterms with hash `key`, and the part of it inside `window`.
    pub fn candidates(
        &mut self,
        index: usize,
        key: u64,
        window: Window,
        terms: &Terms,
    ) -> Option<(usize, Range<usize>)> {
        let rows = self.range(window);
        let Index { paths, keys, buckets, indexed } = &mut self.indexes[index];
        for position in std::mem::replace(indexed, self.visible)..self.visible {
            let mut hasher = FxHasher::default();
            let fits = paths.iter().try_for_each(|path| {
                let step = |term, &arg: &usize| terms.function(term)?.args.get(arg).copied();
                let subterm = path.iter().try_fold(Term::Function(self.rows[position].1), step);
                subterm.map(|subterm| subterm.hash(&mut hasher))
            });
            if fits.is_some() {
                let bucket = *keys.entry(hasher.finish()).or_insert_with(|| {
                    buckets.push(Vec::new());
                    buckets.len() - 1
                });
                buckets[bucket].push(position as u32);
            }
        }
        let bucket = *keys.get(&key)?;
        let before = |row| buckets[bucket].partition_point(|&position| (position as usize) < row);
        Some((bucket, before(rows.start)..before(rows.end)))
    }

    pub fn candidate(&self, index: usize, bucket: usize, entry: usize) -> (Atom, FunctionId) {
        self.rows[self.indexes[index].buckets[bucket][entry] as usize]
    }
}

#[derive(Default)]
pub(super) struct Relations(pub IndexMap<Signature, Relation, FxBuildHasher>);

impl Relations {
    pub fn id(&mut self, signature: Signature) -> RelationId {
        let entry = self.0.entry(signature);
        let id = RelationId(entry.index());
        entry.or_default();
        id
    }
}

impl std::ops::Index<RelationId> for Relations {
    type Output = Relation;

    fn index(&self, id: RelationId) -> &Relation {
        &self.0[id.0]
    }
}

impl std::ops::IndexMut<RelationId> for Relations {
    fn index_mut(&mut self, id: RelationId) -> &mut Relation {
        &mut self.0[id.0]
    }
}
