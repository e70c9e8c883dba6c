//! Rubik's cube.

use std::fmt::{self, Display};

use super::{Illustrated, Pictures, step_by_step, write_solved};
use crate::commands::cube::Reply;

impl Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write_solved(&self.moves, "turn", " ", out)
    }
}

impl Illustrated for Reply {
    fn pictures(&self) -> Pictures<'_> {
        step_by_step(self.moves.iter().cloned(), &self.cubes)
    }
}
