//! Finding, for a gate, an earlier one that reads much the same nodes now that some are merged.
//!
//! A class may hold false pairs that are hard to tell apart, and true ones that are hard to prove. A
//! gate's twin in another copy of the circuit is neither.

use crate::Var;

/// Only so many of the latest readers of a node are looked at.
const MAX_READERS: usize = 12;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Reader {
    gate: Var,
    /// The entry of the node's reader before this one.
    earlier: u32,
}

/// For each node, the gates that read it.
pub(super) struct Readers {
    /// By node: the entry of its latest reader.
    latest: Vec<u32>,
    entries: Vec<Reader>,
}

impl Readers {
    pub fn new(nodes: usize) -> Readers {
        Readers { latest: vec![END; nodes], entries: Vec::new() }
    }

    pub fn add(&mut self, gate: Var, fanins: &[Var]) {
        for fanin in fanins {
            let earlier =
                std::mem::replace(&mut self.latest[fanin.index()], self.entries.len() as u32);
            self.entries.push(Reader { gate, earlier });
        }
    }

    /// Of the gates that may be equal, the one that reads the most of `fanins`.
    pub fn twin(&self, fanins: &[Var], may_be_equal: impl Fn(Var) -> bool) -> Option<Var> {
        let readers_of = |fanin: &Var| {
            let entry = |at: u32| self.entries.get(at as usize);
            let latest = entry(self.latest[fanin.index()]);
            std::iter::successors(latest, move |reader| entry(reader.earlier)).take(MAX_READERS)
        };
        let readers = fanins.iter().flat_map(readers_of).map(|reader| reader.gate);
        let mut alike: Vec<Var> = readers.filter(|&gate| may_be_equal(gate)).collect();
        alike.sort_unstable();
        alike.chunk_by(Var::eq).max_by_key(|shared| shared.len()).map(|shared| shared[0])
    }
}
