//! Turning formulas and arithmetic constraints into clauses.
//!
//! Every helper variable is defined by an equivalence, so each encoding has exactly one model for
//! each solution of its constraint, and model counts carry over.
//!
//! ```
//! use sat_core::encode::{Cardinality, at_most};
//! use sat_core::{Cdcl, ClauseSink, Solver};
//!
//! let mut solver = Cdcl::new();
//! let lits: Vec<_> = (0..5).map(|_| solver.new_lit()).collect();
//! at_most(&mut solver, &lits, 2, Cardinality::Totalizer);
//! assert!(solver.solve_assuming(&lits[..2]).is_sat());
//! assert!(solver.solve_assuming(&lits[..3]).is_unsat());
//! ```

mod cardinality;
mod gates;
mod parity;
mod tseitin;
mod weighted;

pub use cardinality::{Cardinality, at_least, at_most, exactly, unary_count};
pub use gates::{Gates, and, or, xor};
pub use parity::parity;
pub use tseitin::Tseitin;
pub use weighted::{binary_sum, weighted_sum, weighted_sum_lit};
