//! Reading what users write: requests, arguments, functions and notations.

pub mod argument;
mod function;
pub mod margin;
pub mod minterms;
pub mod notation;
pub mod reader;
pub mod requests;
