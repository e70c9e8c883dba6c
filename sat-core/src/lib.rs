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
//! The features `varisat` and `splr`, both on by default, add those solvers as back ends. The feature
//! `rustsat` adds `RustSatSolver`, which is our solver behind the traits of that crate.

pub mod cdcl;
mod cnf;
mod count;
pub mod encode;
mod equations;
pub mod formula;
pub mod horn;
mod interrupt;
mod lit;
mod occurrences;
mod optimize;
mod reason;
pub mod resolution;
#[cfg(feature = "rustsat")]
mod rustsat_solver;
mod solver;
pub mod solvers;
pub mod text;

pub use cdcl::Cdcl;
pub use cnf::{ClauseSink, Cnf, Model, WrongModel};
pub use count::{Fraction, NotAFraction, Weights, count_models, count_weighted};
pub use formula::Formula;
pub use interrupt::Interrupt;
pub use lit::{Lit, Var};
pub use num_bigint::BigUint;
pub use optimize::{SoftClauses, TooHeavy, minimize};
pub use reason::{KnowledgeBase, Models, Verdict, backbone, minimal_clauses, minimal_core};
#[cfg(feature = "rustsat")]
pub use rustsat_solver::RustSatSolver;
pub use solver::{Answer, ProofSink, Solver, Unknown};
pub use solvers::Backend;
