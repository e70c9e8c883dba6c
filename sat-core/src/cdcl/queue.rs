//! Focused mode's decision order: a list in which each bumped variable moves to the front.

use crate::Var;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    older: u32,
    newer: u32,
    stamp: u32,
}

pub(super) struct Queue {
    links: Vec<Link>,
    front: u32,
    clock: u32,
    /// Every variable newer than this one is assigned.
    search: u32,
    search_stamp: u32,
    sorted: Vec<u64>,
}

impl Default for Queue {
    fn default() -> Queue {
        Queue {
            links: Vec::new(),
            front: NONE,
            clock: 0,
            search: NONE,
            search_stamp: 0,
            sorted: Vec::new(),
        }
    }
}

impl Queue {
    /// A queue of the variables `0..order.len()`, given from the back to the front.
    pub fn from_order(order: &[Var]) -> Queue {
        let links = vec![Link { older: NONE, newer: NONE, stamp: 0 }; order.len()];
        let mut queue = Queue { links, ..Queue::default() };
        order.iter().for_each(|var| queue.link_in_front(var.index() as u32));
        queue.rewind();
        queue
    }

    /// The variables from the back to the front.
    pub fn order(&self) -> Vec<Var> {
        let link = |at: u32| (at != NONE).then_some(at);
        let newest_first =
            std::iter::successors(link(self.front), |&at| link(self.links[at as usize].older));
        let mut order: Vec<Var> = newest_first.map(|at| Var::new(at as usize)).collect();
        order.reverse();
        order
    }

    pub fn add_var(&mut self) {
        self.links.push(Link { older: NONE, newer: NONE, stamp: 0 });
        self.link_in_front(self.links.len() as u32 - 1);
        self.rewind();
    }

    /// Starts the next search at the front.
    pub fn rewind(&mut self) {
        self.search = self.front;
        self.search_stamp = self.clock;
    }

    #[inline]
    pub fn stamp(&self, var: Var) -> u32 {
        self.links[var.index()].stamp
    }

    #[inline]
    fn link_in_front(&mut self, at: u32) {
        self.clock += 1;
        self.links[at as usize] = Link { older: self.front, newer: NONE, stamp: self.clock };
        if self.front != NONE {
            self.links[self.front as usize].newer = at;
        }
        self.front = at;
    }

    /// Moves assigned variables to the front, keeping their order among themselves.
    pub fn bump_all(&mut self, vars: impl Iterator<Item = Var>) {
        // The stamps are renumbered before they can overflow.
        if self.clock > u32::MAX - 2 * Var::LIMIT as u32 {
            *self = Queue::from_order(&self.order());
        }
        let mut sorted = std::mem::take(&mut self.sorted);
        sorted.clear();
        // A stamp and its variable in one word sort faster than a pair.
        sorted.extend(vars.map(|var| u64::from(self.stamp(var)) << 32 | var.index() as u64));
        sorted.sort_unstable();
        for at in sorted.iter().map(|&key| key as u32) {
            let Link { older, newer, .. } = self.links[at as usize];
            if newer == NONE {
                continue;
            }
            if self.search == at {
                self.search = newer;
                self.search_stamp = self.links[newer as usize].stamp;
            }
            self.links[newer as usize].older = older;
            if older != NONE {
                self.links[older as usize].newer = newer;
            }
            self.link_in_front(at);
        }
        self.sorted = sorted;
    }

    #[inline]
    pub fn note_unassigned(&mut self, var: Var) {
        let stamp = self.stamp(var);
        if stamp > self.search_stamp {
            self.search = var.index() as u32;
            self.search_stamp = stamp;
        }
    }

    /// The newest free variable. There must be one.
    #[inline]
    pub fn best(&mut self, is_free: impl Fn(Var) -> bool) -> Var {
        let mut var = Var::new(self.search as usize);
        while !is_free(var) {
            var = Var::new(self.links[var.index()].older as usize);
        }
        self.search = var.index() as u32;
        self.search_stamp = self.stamp(var);
        var
    }
}
