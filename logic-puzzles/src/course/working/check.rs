//! `check-proof`.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::course::input::{ArgumentRequest, Reader, locate};
use crate::course::proofs::{self, Review};
use crate::course::reply::Reply;
use crate::{CommandError, Engine, Source};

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
            Review::Wrong(fault) => Some(fault),
        };
        let mut fields = serializer.serialize_struct("ProofCheck", 3)?;
        fields.serialize_field("correct", &fault.is_none())?;
        fields.serialize_field("line", &fault.map(|fault| fault.line))?;
        fields.serialize_field("reason", &fault.map(|fault| &fault.message))?;
        fields.end()
    }
}

/// Checks a written resolution proof. Only a line that cannot be read is an error.
pub fn check_proof(
    request: &CheckProofRequest,
    engine: &Engine,
) -> Result<Reply<ProofCheck>, CommandError> {
    let mut reader = Reader::new(engine);
    let argument = reader.argument(&request.argument)?;
    let review = proofs::review_in(&argument, &request.proof.text, engine.syntax())
        .map_err(|error| locate(&request.proof, error))?;
    Ok(Reply::new(ProofCheck(review), reader.notes))
}
