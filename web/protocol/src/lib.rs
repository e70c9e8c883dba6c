//! How the site's pages call its two engines.
//!
//! A call has a name, a request as JSON, and perhaps the bytes of some files. It gives
//! `{"Ok": reply}`, or `{"Err": problem}` for whatever a user can get wrong. An exception is always
//! a fault of ours, after which the page starts a new worker.
//!
//! The pages' TypeScript types are generated from the Rust ones. After changing one, run
//! `BLESS=1 cargo test -p casefile-web -p casefile-course-web`.

mod problem;
#[cfg(feature = "typescript")]
pub mod typescript;

use casefile_io::CommandError;
use sat_core::Formula;
use sat_core::formula::Notation;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use problem::Problem;

/// Makes an engine's export `respond` from a list of its calls, and a test that their TypeScript
/// types are in the file `types`. Each function takes a request and gives a `Result` with a
/// [`CommandError`]. Those under `with_files` also take the bytes.
#[macro_export]
macro_rules! calls {
    (
        types: $types:literal,
        calls: { $($name:literal => $function:path,)* },
        with_files: { $($file_name:literal => $file_function:path,)* },
    ) => {
        /// Answers the call `name`. `files` holds the bytes of any files, one after another.
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn respond(name: &str, request: &str, files: &[u8]) -> Result<String, wasm_bindgen::JsError> {
            Ok(match name {
                $($name => $crate::answer($function, request)?,)*
                $($file_name => $crate::answer(|request| $file_function(request, files), request)?,)*
                _ => return Err(wasm_bindgen::JsError::new(&format!("there is no call {name}"))),
            })
        }

        #[test]
        fn the_typescript_types_are_those_of_the_calls() {
            let mut calls = $crate::typescript::Calls::default();
            $(calls.add($name, $function);)*
            $(calls.add($file_name, |request| $file_function(request, &[]));)*
            calls.assert_declared_in(concat!(env!("CARGO_MANIFEST_DIR"), "/", $types));
        }
    };
}

/// Calls `function` with the JSON `request`. An error is a fault of the page, not of its user.
pub fn answer<Request: DeserializeOwned, Reply: Serialize>(
    function: impl FnOnce(Request) -> Result<Reply, CommandError>,
    request: &str,
) -> serde_json::Result<String> {
    serde_json::to_string(&function(serde_json::from_str(request)?).map_err(Problem::from))
}

/// The call that gives the text of the file called `name`.
pub fn decode(name: String, bytes: &[u8]) -> Result<String, CommandError> {
    casefile_io::decode(bytes).map_err(|error| CommandError::request(format!("{name}: {error}")))
}

/// `formula` with a book's signs and brackets.
pub fn shown(formula: &Formula) -> String {
    formula.display(Notation::Unicode).textbook().to_string()
}
