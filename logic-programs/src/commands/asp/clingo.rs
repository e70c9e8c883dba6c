//! The answers in the JSON of clingo's `--outf=2`.

use serde::Serialize;
use serde::ser::SerializeMap;

use super::Summary;
use super::answers::{Answer, Solving};
use crate::commands::lists::{Named, Streamed};

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Witness<'p> {
    value: Vec<&'p str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    costs: Vec<i64>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Models {
    number: u64,
    more: &'static str,
    #[serde(flatten)]
    optimization: Option<Optimization>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Optimization {
    optimum: &'static str,
    optimal: u64,
    costs: Vec<i64>,
}

impl Solving {
    pub fn serialize_as_clingo<M: SerializeMap>(
        &self,
        summary: &mut Summary,
        map: &mut M,
    ) -> Result<(), M::Error> {
        map.serialize_entry("Solver", concat!("Casefile version ", env!("CARGO_PKG_VERSION")))?;
        map.serialize_entry("Input", &self.inputs)?;
        let mut answers = self.answers(summary);
        let witnesses =
            answers.listed().map(|Answer { atoms, costs, .. }| Witness { value: atoms, costs });
        let mut witnesses = witnesses.peekable();
        // Clingo leaves an empty list out.
        let call: Named<_> = witnesses
            .peek()
            .is_some()
            .then(|| ("Witnesses", Streamed::new(witnesses)))
            .into_iter()
            .collect();
        map.serialize_entry("Call", &[call])?;
        let Summary { models, is_exhausted, has_optimum, .. } = *answers.summary;
        let optimization =
            answers.last_costs.clone().filter(|costs| !costs.is_empty()).map(|costs| {
                Optimization {
                    optimum: if has_optimum { "yes" } else { "unknown" },
                    optimal: answers.optimal.max(has_optimum.into()),
                    costs,
                }
            });
        map.serialize_entry("Result", answers.summary.result())?;
        map.serialize_entry(
            "Models",
            &Models { number: models, more: if is_exhausted { "no" } else { "yes" }, optimization },
        )?;
        map.serialize_entry("Calls", &1)?;
        let statistics = answers.statistics();
        map.serialize_entry(
            "Time",
            &Named(vec![("Total", statistics.seconds), ("Solve", statistics.solving_seconds)]),
        )?;
        if self.has_statistics {
            map.serialize_entry("Stats", &statistics)?;
        }
        Ok(())
    }
}
