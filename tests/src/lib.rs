//! What the end-to-end tests, the acceptance run and the benchmarks share.

pub mod released;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sat_core::Cnf;

/// The folder in which Cargo put the programs of this build.
pub fn programs_folder() -> Result<PathBuf> {
    let own = std::env::current_exe()?;
    let has_programs =
        |folder: &&Path| folder.join(format!("dimacs{}", std::env::consts::EXE_SUFFIX)).is_file();
    let folder = own.ancestors().skip(1).take(2).find(has_programs);
    Ok(folder.context("the programs are not built; pass --workspace to cargo")?.to_owned())
}

/// The most memory that a running process has held so far. Linux only.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

/// The files of `folder` whose names contain `part`, sorted.
pub fn files_in(folder: &Path, part: &str) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().with_context(|| folder.display().to_string())?;
    let mut files: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    files.retain(|path| file_name(path).contains(part));
    files.sort();
    ensure!(!files.is_empty(), "{} has no {part} file", folder.display());
    Ok(files)
}

/// The last part of `path`.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The cells of a tab-separated file, its heading included.
pub fn read_table(path: &Path) -> Result<Vec<Vec<String>>> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    Ok(text.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect())
}

/// Whether two numbers are the same: exactly, unless `theirs` is in floating point.
pub fn agree(ours: &str, theirs: &str) -> bool {
    const TOLERANCE: f64 = 1e-9;
    match (ours.parse::<f64>(), theirs.parse::<f64>()) {
        (Ok(a), Ok(b)) if theirs.contains(['.', 'e']) => (a - b).abs() <= TOLERANCE * a.abs(),
        _ => ours == theirs,
    }
}

/// The clauses of a CNF file.
pub fn read_cnf(path: &Path) -> Result<Cnf> {
    let mut cnf = Cnf::new();
    casefile_dimacs::read(casefile_dimacs::open(path)?, &mut cnf)
        .with_context(|| path.display().to_string())?;
    Ok(cnf)
}

/// Checks the model in a solver's output, given in `v` lines or as MiniSat's bare numbers.
pub fn check_model(cnf: &Cnf, output: &str) -> Result<()> {
    let lines = output
        .lines()
        .filter(|line| line.starts_with(|c: char| c == 'v' || c == '-' || c.is_ascii_digit()));
    let model: HashSet<i32> =
        lines.flat_map(str::split_whitespace).filter_map(|word| word.parse().ok()).collect();
    ensure!(
        model.iter().all(|&lit| lit == 0 || !model.contains(&-lit)),
        "the model contradicts itself"
    );
    match cnf
        .clauses()
        .position(|clause| !clause.iter().any(|lit| model.contains(&lit.to_dimacs())))
    {
        Some(index) => bail!("the model leaves clause {} false", index + 1),
        None => Ok(()),
    }
}

/// Runs the course's Rust program as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/course.md")]
struct Course;

/// Runs the planner's walk-through as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/puzzles.md")]
struct Puzzles;

/// Runs the RustSAT example as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/linking.md")]
struct Linking;

/// Runs the README's Rust program as a test.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct ReadMe;
