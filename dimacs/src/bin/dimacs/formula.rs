//! The formula that a command works on.

use std::path::{Path, PathBuf};

use casefile_dimacs::Summary;
use casefile_io::cli::{self, Failure};
use sat_core::{ClauseSink, Cnf, Lit, Model, Var};

#[derive(clap::Args)]
pub struct FormulaFile {
    /// A DIMACS CNF file, plain or packed with gzip, xz or bzip2; `-` for standard input
    #[arg(required = true)]
    file: Option<PathBuf>,
    /// Refuse a file that would get a warning
    #[arg(long)]
    strict: bool,
}

pub struct Formula {
    /// In the variables of `numbering`.
    pub cnf: Cnf,
    pub summary: Summary,
    pub numbering: Numbering,
}

impl FormulaFile {
    pub fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(""))
    }

    pub fn read(&self) -> Result<Formula, Failure> {
        let path = self.file.clone().unwrap_or_default();
        let input = casefile_dimacs::open(&path).map_err(|error| Failure::in_file(&path, error))?;
        let mut cnf = Cnf::new();
        let summary = casefile_dimacs::read(input, &mut cnf)
            .map_err(|error| Failure::in_file(&path, error))?;
        for warning in &summary.warnings {
            if self.strict {
                return Err(Failure::in_file(
                    &path,
                    format!("{warning} (refused because of --strict)"),
                ));
            }
            cli::note(&format!("warning: {}: {warning}", cli::input_name(&path)));
        }
        let numbering = Numbering::compact(&mut cnf);
        Ok(Formula { cnf, summary, numbering })
    }
}

/// Solvers take memory for every variable up to the highest. Where a file uses a few very high
/// numbers, its variables are renumbered; this holds the file's variable for each new one.
#[derive(Clone)]
pub struct Numbering(Option<Vec<Var>>);

impl Numbering {
    fn compact(cnf: &mut Cnf) -> Numbering {
        if cnf.var_count() <= cnf.lit_count() + (1 << 16) {
            return Numbering(None);
        }
        let mut vars: Vec<Var> = cnf.clauses().flatten().map(|lit| lit.var()).collect();
        vars.sort_unstable();
        vars.dedup();
        let numbering = Numbering(Some(vars));
        let renumber = |clause: &[Lit]| {
            clause.iter().filter_map(|&lit| numbering.inward(lit)).collect::<Vec<_>>()
        };
        *cnf = cnf.clauses().map(renumber).collect();
        numbering
    }

    /// The literal as the file has it.
    pub fn outward(&self, lit: Lit) -> Lit {
        self.0.as_ref().map_or(lit, |vars| vars[lit.var().index()].lit(lit.is_positive()))
    }

    /// `None` for a variable that was left out.
    pub fn inward(&self, lit: Lit) -> Option<Lit> {
        let Some(vars) = &self.0 else { return Some(lit) };
        Some(Var::new(vars.binary_search(&lit.var()).ok()?).lit(lit.is_positive()))
    }
}

impl Formula {
    /// The true literal of every variable of the file.
    pub fn values(&self, model: &Model) -> impl Iterator<Item = Lit> {
        let is_true =
            |var: Var| self.numbering.inward(var.positive()).is_some_and(|lit| model.holds(lit));
        Var::first(self.summary.vars).map(move |var| var.lit(is_true(var)))
    }
}
