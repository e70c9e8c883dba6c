//! Writing a proof while solving.

use std::borrow::Cow;
use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use casefile_dimacs::check::{self, CheckError};
use casefile_dimacs::proof::{DratWriter, Encoding};
use casefile_io::cli::{Failure, Progress};
use same_file::Handle;
use sat_core::{Cnf, Interrupt, Lit, ProofSink};

use crate::formula::{Formula, Numbering};

#[derive(clap::Args)]
pub struct ProofOptions {
    /// Write a proof that there is no model to this file, as DRAT
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Write the proof as LRAT, which takes longer to make and is much quicker to check
    #[arg(long, requires = "proof")]
    lrat: bool,
    /// Write the proof in binary, which is smaller
    #[arg(long, requires = "proof")]
    binary: bool,
}

/// A proof that is being written.
pub struct ProofFile {
    path: PathBuf,
    drat: SharedWriter,
    numbering: Numbering,
    /// Where LRAT goes in the end. The DRAT is then in a temporary file.
    lrat: Option<(File, Encoding)>,
}

/// Empty once the proof is finished.
type SharedWriter = Arc<Mutex<Option<DratWriter<File>>>>;

impl ProofOptions {
    pub fn is_wanted(&self) -> bool {
        self.proof.is_some()
    }

    /// Creates the proof's file, if one was asked for. `input` is where the formula came from.
    pub fn start(
        &self,
        input: Option<&Path>,
        formula: &Formula,
    ) -> Result<Option<ProofFile>, Failure> {
        let Some(path) = self.proof.clone() else { return Ok(None) };
        if path == Path::new("-") {
            return Err(Failure::input("standard output holds the answer; give --proof a file"));
        } else if input.is_some_and(|input| is_same_file(input, &path)) {
            return Err(Failure::in_file(
                &path,
                "this is the formula; give the proof another name",
            ));
        }
        let file = File::create(&path).map_err(|error| cannot_write(&path, error))?;
        let encoding = if self.binary { Encoding::Binary } else { Encoding::Text };
        let (drat, lrat) = if self.lrat {
            let scratch = tempfile::tempfile().map_err(cannot_use_scratch)?;
            (DratWriter::new(scratch, Encoding::Binary), Some((file, encoding)))
        } else {
            (DratWriter::new(file, encoding), None)
        };
        let drat = Arc::new(Mutex::new(Some(drat)));
        Ok(Some(ProofFile { path, drat, numbering: formula.numbering.clone(), lrat }))
    }
}

fn is_same_file(input: &Path, proof: &Path) -> bool {
    // Opening a named pipe to compare it would block.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
    input.is_some() && input == handle(proof)
}

fn cannot_write(path: &Path, error: std::io::Error) -> Failure {
    Failure::in_file(path, format!("cannot write the proof: {error}"))
}

fn cannot_use_scratch(error: std::io::Error) -> Failure {
    let folder = std::env::temp_dir();
    Failure::in_file(&folder, format!("cannot use a temporary file for the proof: {error}"))
}

impl ProofFile {
    /// What the solver sends its steps to.
    pub fn sink(&self) -> impl ProofSink + 'static + use<> {
        Sink { drat: Arc::clone(&self.drat), numbering: self.numbering.clone(), lits: Vec::new() }
    }

    /// Completes the file. LRAT is made only if the formula was `refuted`; otherwise it stays empty.
    pub fn finish(
        self,
        formula: &Formula,
        refuted: bool,
        interrupt: &Interrupt,
    ) -> Result<(), Failure> {
        let writer = self.drat.lock().unwrap_or_else(PoisonError::into_inner).take();
        let Some(drat) = writer.map(DratWriter::finish) else { return Ok(()) };
        let Some((out, encoding)) = self.lrat else {
            return drat.map(drop).map_err(|error| cannot_write(&self.path, error));
        };
        if !refuted {
            return Ok(());
        }
        let mut drat = drat.map_err(cannot_use_scratch)?;
        drat.rewind().map_err(cannot_use_scratch)?;
        let _progress = Progress::new("making the LRAT proof");
        match check::drat_to_lrat(&clauses_as_in_file(formula), drat, out, encoding, interrupt) {
            Ok(_) => Ok(()),
            Err(CheckError::Stopped(why)) => Err(why.into()),
            Err(CheckError::Write(error)) => Err(cannot_write(&self.path, error)),
            Err(CheckError::Read(error)) => Err(cannot_use_scratch(error)),
            Err(fault) => Err(Failure::input(format!("the solver's proof is invalid: {fault}"))),
        }
    }
}

/// The clauses with the variable numbers that the file gave them.
pub fn clauses_as_in_file(formula: &Formula) -> Cow<'_, Cnf> {
    let outward = |&lit: &Lit| formula.numbering.outward(lit);
    if formula.cnf.clauses().flatten().all(|lit| outward(lit) == *lit) {
        return Cow::Borrowed(&formula.cnf);
    }
    let renumber = |clause: &[Lit]| clause.iter().map(outward).collect::<Vec<_>>();
    Cow::Owned(formula.cnf.clauses().map(renumber).collect())
}

struct Sink {
    drat: SharedWriter,
    numbering: Numbering,
    lits: Vec<Lit>,
}

impl Sink {
    fn send(&mut self, clause: &[Lit], step: fn(&mut DratWriter<File>, &[Lit])) {
        self.lits.clear();
        self.lits.extend(clause.iter().map(|&lit| self.numbering.outward(lit)));
        if let Some(writer) = &mut *self.drat.lock().unwrap_or_else(PoisonError::into_inner) {
            step(writer, &self.lits);
        }
    }
}

impl ProofSink for Sink {
    fn add(&mut self, clause: &[Lit]) {
        self.send(clause, DratWriter::add);
    }

    fn delete(&mut self, clause: &[Lit]) {
        self.send(clause, DratWriter::delete);
    }
}
