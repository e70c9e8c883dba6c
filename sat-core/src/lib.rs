//! Propositional logic and SAT solving: formulas, normal forms, encodings, and several solvers
//! behind one interface.
//!
//! ```
//! use sat_core::{Formula, KnowledgeBase, Verdict};
//!
//! let mut kb = KnowledgeBase::new();
//! kb.tell(&"rain -> wet".parse()?);
//! kb.tell(&!Formula::atom("wet"));
//! assert_eq!(kb.ask(&"rain".parse()?)?, Verdict::Refuted);
//! assert_eq!(kb.ask(&"snow".parse()?)?, Verdict::Open);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The same at the level of clauses:
//!
//! ```
//! use sat_core::{Answer, Cdcl, ClauseSink, Solver};
//!
//! let mut solver = Cdcl::new();
//! let (rain, wet) = (solver.new_lit(), solver.new_lit());
//! solver.add_clause(&[!rain, wet]);
//! assert!(solver.solve().is_sat());
//! assert!(matches!(solver.solve_assuming(&[rain, !wet]), Answer::Unsat(_)));
//! ```
//!
//! The features `varisat` and `splr`, both on by default, add those solvers as back ends.

pub mod cdcl;
mod cnf;
mod count;
pub mod encode;
pub mod formula;
pub mod horn;
mod interrupt;
mod lit;
mod occurrences;
mod reason;
pub mod resolution;
mod solver;
pub mod solvers;
pub mod text;

pub use cdcl::Cdcl;
pub use cnf::{ClauseSink, Cnf, Model, WrongModel};
pub use count::count_models;
pub use formula::Formula;
pub use interrupt::Interrupt;
pub use lit::{Lit, Var};
pub use num_bigint::BigUint;
pub use reason::{KnowledgeBase, Models, Verdict, backbone, minimal_core};
pub use solver::{Answer, ProofSink, Solver, Unknown};
pub use solvers::Backend;
