//! Reading formulas as people write them.
//!
//! One rule holds everywhere. What a writer plainly meant is read so. Where two readings are
//! plausible, both are worked out: if their results agree, that is the answer, and if not, the
//! writer is asked to choose.
//!
//! A [`Survey`] looks over all the texts of a request, and finds the doubts that they raise. Each
//! way to settle those is a [`Dialect`], which respells a formula so that the parser reads it
//! that way. [`Readings`] then compares the results.

mod algebra;
mod dialect;
mod readings;
mod survey;
mod vocabulary;
mod words;

pub(crate) use algebra::as_boolean_algebra;
pub(crate) use dialect::Dialect;
pub(crate) use readings::{Ambiguity, Readings};
pub(crate) use survey::Survey;
pub(crate) use words::with_plain_letters;
