//! Records a release for later builds to be tested against. See `tests/released/README.md`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use casefile_tests::released::Release;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [release, programs] = arguments.as_slice() else {
        bail!("usage: record-release RELEASE_FOLDER PROGRAMS_FOLDER");
    };
    Release(release.clone()).record(&programs.canonicalize()?)
}
