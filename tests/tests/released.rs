//! Holds this build to every release recorded under `tests/released`.

use std::path::Path;

use casefile_tests::released::Release;
use casefile_tests::{files_in, programs_folder};

const CHANGELOG: &str = include_str!("../../CHANGELOG.md");

#[test]
fn every_released_case_keeps_its_status_and_json() {
    let mut folders =
        files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("released"), "").unwrap();
    folders.retain(|path| path.is_dir());
    assert!(!folders.is_empty());
    let programs = programs_folder().unwrap();
    let mut faults = Vec::new();
    for release in folders.into_iter().map(Release) {
        for fault in release.broken_by(&programs, CHANGELOG).unwrap() {
            faults.push(format!("{}: {fault}", casefile_tests::file_name(&release.0)));
        }
    }
    assert!(faults.is_empty(), "see tests/released/README.md\n{}", faults.join("\n"));
}
