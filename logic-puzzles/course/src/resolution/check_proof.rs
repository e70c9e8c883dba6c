//! `check-proof`.

use casefile_io::{CommandError, Engine, Source};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::Review;
use crate::input::reader::Input;
use crate::input::requests::ArgumentRequest;
use crate::output::reply::Reply;

/// A request for [`check_proof`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckProofRequest {
    argument: ArgumentRequest,
    proof: Source,
}

impl CheckProofRequest {
    /// Checks `proof` as a proof of `argument`.
    pub fn new(argument: ArgumentRequest, proof: Source) -> CheckProofRequest {
        CheckProofRequest { argument, proof }
    }
}

/// Whether a written proof is right, or its first bad step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProofCheck(pub(crate) Review);

impl Serialize for ProofCheck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fault = match &self.0 {
            Review::Correct(_) => None,
            Review::Wrong { fault, .. } => Some(fault),
        };
        let mut fields = serializer.serialize_struct("ProofCheck", 3)?;
        fields.serialize_field("correct", &fault.is_none())?;
        fields.serialize_field("line", &fault.and_then(|fault| fault.line))?;
        fields.serialize_field("reason", &fault.map(casefile_io::Diagnostic::message))?;
        fields.end()
    }
}

/// Checks a written resolution proof. Only a line that cannot be read is an error.
pub fn check_proof(
    request: &CheckProofRequest,
    engine: &Engine,
) -> Result<Reply<ProofCheck>, CommandError> {
    let CheckProofRequest { argument, proof } = request;
    let candidates = Input::new(engine, argument.sources()).with_working(proof).read(|reader| {
        let argument = reader.argument(argument)?;
        super::review(&argument, &proof.text, reader.engine.conventions())
            .map_err(|error| error.in_source(proof).into())
    })?;
    let (review, warnings) = candidates.agreed(|review| match review {
        Review::Correct(_) => Ok("correct".to_owned()),
        Review::Wrong { fault, .. } => Ok(format!("wrong at line {}", fault.line.unwrap_or(1))),
    })?;
    Ok(Reply::new(ProofCheck(review), warnings))
}
