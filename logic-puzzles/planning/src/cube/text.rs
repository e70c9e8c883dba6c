//! The turns as text, and the cube after each.

use std::fmt::{self, Display};

use super::command::CubeAnswer;
use crate::drawing::{Illustrated, Pictures, step_by_step, write_solved};

impl Display for CubeAnswer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write_solved(&self.moves, "turn", " ", out)
    }
}

impl Illustrated for CubeAnswer {
    fn pictures(&self) -> Pictures<'_> {
        step_by_step(self.moves.iter().cloned(), &self.cubes)
    }
}
