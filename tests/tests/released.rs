//! Holds this build to every release recorded under `tests/released`.

use std::path::Path;

use casefile_tests::released::Release;
use casefile_tests::{files_in, programs_folder};

fn assert_no_faults(faults: fn(&Release, &Path) -> anyhow::Result<Vec<String>>) {
    let mut folders =
        files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("released"), "").unwrap();
    folders.retain(|path| path.is_dir());
    assert!(!folders.is_empty());
    for release in folders.into_iter().map(Release) {
        let faults = faults(&release, &programs_folder().unwrap()).unwrap();
        assert!(faults.is_empty(), "against {}:\n{}", release.0.display(), faults.join("\n"));
    }
}

#[test]
fn every_released_command_flag_and_value_is_offered() {
    assert_no_faults(Release::missing_from);
}

#[test]
fn every_released_case_keeps_its_status_and_json() {
    assert_no_faults(Release::broken_by);
}
