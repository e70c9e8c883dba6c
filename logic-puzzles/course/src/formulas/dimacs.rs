//! `cnf --dimacs` and `tseitin --dimacs`.

use casefile_io::{CommandError, Engine, printable};
use sat_core::{ClauseSink, Cnf, Formula, Var};
use serde::Serialize;

use super::forms::{ConvertRequest, convert, tseitin};
use super::normal_forms::Form;
use crate::input::requests::FormulaRequest;
use crate::output::reply::Reply;
use crate::semantics::wording::{atom, plain};

/// Clauses as a DIMACS file, with a comment on what each variable means.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DimacsFile {
    pub(crate) dimacs: String,
}

impl DimacsFile {
    fn new(cnf: &Cnf, meanings: &[String]) -> DimacsFile {
        let mut dimacs = String::new();
        for (meaning, number) in meanings.iter().zip(1..) {
            for line in format!("{number} {meaning}\n").lines() {
                dimacs += &format!("c {}\n", printable(line));
            }
        }
        dimacs += &format!("p cnf {} {}\n", cnf.var_count(), cnf.len());
        for clause in cnf.clauses() {
            dimacs.extend(clause.iter().map(|lit| format!("{} ", lit.to_dimacs())));
            dimacs += "0\n";
        }
        DimacsFile { dimacs }
    }
}

/// Gives the result of [`convert`] as a DIMACS file. The form asked for must be CNF.
pub fn cnf_dimacs(
    request: &ConvertRequest,
    engine: &Engine,
) -> Result<Reply<DimacsFile>, CommandError> {
    if request.form != Form::Cnf {
        return Err(CommandError::request("a DIMACS file holds clauses").advise("ask for a CNF"));
    }
    let reply = convert(request, engine)?;
    let conversion = reply.answer();
    // Atoms that the conversion drops keep their variables, so the model count stays the same.
    let mention = |name| Formula::atom(name) | !Formula::atom(name);
    let mentions = conversion.given.atoms().into_iter().map(mention);
    let all = Formula::all(mentions.chain([conversion.result.clone()]));
    let (cnf, atoms) = all.cnf(usize::MAX).map_err(CommandError::limit)?;
    let names: Vec<String> = atoms.iter().map(|(name, _)| atom(name)).collect();
    Ok(reply.map(|_| DimacsFile::new(&cnf, &names)))
}

/// Gives the clauses of [`tseitin`] as a DIMACS file.
pub fn tseitin_dimacs(
    request: &FormulaRequest,
    engine: &Engine,
) -> Result<Reply<DimacsFile>, CommandError> {
    Ok(tseitin(request, engine)?.map(|encoding| {
        let vars = Var::first(encoding.parts.names.len());
        let mut meanings: Vec<String> = vars.map(|var| encoding.atom(var).to_string()).collect();
        for (var, meaning) in &encoding.parts.definitions {
            meanings[var.index()] = plain(&encoding.atom(*var).iff(meaning));
        }
        DimacsFile::new(&encoding.parts.cnf, &meanings)
    }))
}
