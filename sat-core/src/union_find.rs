//! Disjoint sets of small numbers.

pub(crate) struct UnionFind {
    /// A set's representative is its own parent.
    parents: Vec<u32>,
}

impl UnionFind {
    /// Each of `0..count` in a set of its own.
    pub fn new(count: usize) -> UnionFind {
        UnionFind { parents: (0..count as u32).collect() }
    }

    /// The representative of the set of `member`.
    #[inline]
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            // Halving the path makes later searches short.
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Joins two sets under the representative of `kept`.
    pub fn merge(&mut self, dropped: usize, kept: usize) {
        let dropped = self.find(dropped);
        let kept = self.find(kept);
        self.link(dropped, kept);
    }

    /// The same, for two that are representatives already.
    #[inline]
    pub fn link(&mut self, dropped: usize, kept: usize) {
        self.parents[dropped] = kept as u32;
    }

    /// Puts `member` in a set of its own. Do it for all of a set, or for none.
    #[inline]
    pub fn reset(&mut self, member: usize) {
        self.link(member, member);
    }
}
