//! Weighted CNF. With the header `p wcnf VARIABLES CLAUSES TOP`, a clause that weighs `TOP` or more is
//! hard. Without a header, a hard clause starts with `h`.

use std::io::Read;

use casefile_io::printable;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sat_core::reason::minimal_clauses;
use sat_core::{ClauseSink, Cnf, Lit, Model, SoftClauses, Solver, Unknown, Var};

use crate::read::{Zeros, check_counting_line, literal, read_trailer};
use crate::scan::{LONGEST_TOKEN, Scanner, Token};
use crate::{FileFormat, ReadError, ReadOptions, Warning};

const HEADER_FORM: &str =
    "the header is `p wcnf VARIABLES CLAUSES TOP`, once and before the clauses";

#[derive(Clone, Copy)]
enum Weight {
    Hard,
    Soft(u128),
}

#[derive(Default)]
pub struct Wcnf {
    /// All clauses, over the indices of `used`, so that high numbers take no memory.
    clauses: Cnf,
    weights: Vec<Weight>,
    soft: SoftClauses,
    used: IndexSet<Var, FxBuildHasher>,
    /// As declared, or the highest used if that is more.
    pub vars: usize,
    /// It has no header and no `h`, and the user has named no format.
    pub may_be_cnf: bool,
}

/// Soft clauses that cannot all hold with the hard ones. There are none if the hard ones cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoftCore {
    /// Where each stands among all the clauses of the file, from 1.
    pub numbers: Vec<usize>,
    /// The weight of each.
    pub weights: Vec<u128>,
    /// The clauses themselves.
    pub clauses: Cnf,
}

impl Wcnf {
    fn hard(&self) -> impl Iterator<Item = &[Lit]> {
        let all = self.clauses.clauses().zip(&self.weights);
        all.filter(|(_, weight)| matches!(weight, Weight::Hard)).map(|(clause, _)| clause)
    }

    pub fn encode(&self, solver: &mut dyn Solver) -> &SoftClauses {
        solver.ensure_vars(self.used.len());
        solver.add_cnf(&self.hard().collect());
        &self.soft
    }

    pub fn is_met_by(&self, model: &Model) -> bool {
        model.check(self.hard(), &[]).is_ok()
    }

    pub fn cost(&self, model: &Model) -> i128 {
        // The weights add up to less than 2^127.
        self.soft.cost(model).cast_signed()
    }

    pub fn values(&self, model: &Model) -> impl Iterator<Item = (Var, bool)> {
        let is_true =
            |var: Var| self.used.get_index_of(&var).is_some_and(|at| model.value(Var::new(at)));
        Var::first(self.vars).map(move |var| (var, is_true(var)))
    }

    pub fn soft_core<S: Solver>(
        &self,
        new_solver: impl FnMut() -> S,
    ) -> Result<Option<SoftCore>, Unknown> {
        let soft_weight = |index: usize| match self.weights[index] {
            Weight::Hard => None,
            Weight::Soft(weight) => Some(weight),
        };
        let soft = (0..self.weights.len()).filter(|&index| soft_weight(index).is_some());
        let as_in_file = |&index: &usize| -> Vec<Lit> {
            let outward = |lit: &Lit| self.used[lit.var().index()].lit(lit.is_positive());
            self.clauses[index].iter().map(outward).collect()
        };
        Ok(minimal_clauses(&self.clauses, soft, new_solver)?.map(|core| SoftCore {
            numbers: core.iter().map(|index| index + 1).collect(),
            weights: core.iter().copied().filter_map(soft_weight).collect(),
            clauses: core.iter().map(as_in_file).collect(),
        }))
    }
}

struct Header {
    line: u64,
    vars: usize,
    clauses: usize,
    top: Option<u128>,
    /// False for `p cnf`.
    has_weights: bool,
}

struct Reader<'a, R> {
    scanner: &'a mut Scanner<R>,
    options: ReadOptions,
    header: Option<Header>,
    /// The line and the number of `c "ncls": 12,`, which the MaxSAT Evaluation has in a header's place.
    announced: Option<(u64, usize)>,
    wcnf: Wcnf,
    zeros: Zeros,
    /// The first line whose clause goes on in the next.
    first_run_on: Option<u64>,
    warnings: &'a mut Vec<Warning>,
}

pub fn read(
    scanner: &mut Scanner<impl Read>,
    options: ReadOptions,
    warnings: &mut Vec<Warning>,
) -> Result<Wcnf, ReadError> {
    let mut reader = Reader {
        scanner,
        options,
        header: None,
        announced: None,
        wcnf: Wcnf::default(),
        zeros: Zeros::default(),
        first_run_on: None,
        warnings,
    };
    loop {
        match reader.scanner.next()? {
            Token::End => return reader.finish(),
            Token::Word(word) if word == "%" => read_trailer(reader.scanner)?,
            Token::Word(word) if word.starts_with(['c', 'C']) => reader.comment(&word)?,
            Token::Word(word) if word.eq_ignore_ascii_case("p") => reader.header()?,
            first => reader.clause(first)?,
        }
    }
}

impl<R: Read> Reader<'_, R> {
    fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError::at(self.scanner.line, message)
    }

    fn comment(&mut self, start: &str) -> Result<(), ReadError> {
        let line = self.scanner.line;
        let text = self.scanner.rest_of_line()?;
        if let Some(count) = text.trim().strip_prefix("\"ncls\":")
            && let Ok(count) = count.trim().trim_end_matches(',').parse()
        {
            self.announced = Some((line, count));
        }
        let cut = check_counting_line(self.scanner, [start, &text], false, self.options)?;
        self.warnings.extend(cut);
        Ok(())
    }

    fn header(&mut self) -> Result<(), ReadError> {
        let text = self.scanner.rest_of_line()?.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().take_while(|&word| word != "c").collect();
        let parse = || {
            let (has_weights, vars, clauses, top) = match words[..] {
                ["cnf", vars, clauses] => (false, vars, clauses, None),
                ["wcnf", vars, clauses] => (true, vars, clauses, None),
                ["wcnf", vars, clauses, top] => (true, vars, clauses, Some(top.parse().ok()?)),
                _ => return None,
            };
            let (line, vars, clauses) =
                (self.scanner.line, vars.parse().ok()?, clauses.parse().ok()?);
            Some(Header { line, vars, clauses, top, has_weights })
        };
        let is_in_place = self.header.is_none() && self.wcnf.weights.is_empty();
        let header = parse().filter(|_| is_in_place).ok_or_else(|| self.error(HEADER_FORM))?;
        if header.vars > Var::LIMIT {
            return Err(ReadError::too_many_vars(header.line, header.vars));
        }
        self.header = Some(header);
        Ok(())
    }

    fn weight(&self, token: &Token) -> Result<Weight, ReadError> {
        let text = match token {
            Token::Number(number) => number.to_string(),
            Token::Word(word) => word.clone(),
            Token::End => String::new(),
        };
        let top = self.header.as_ref().and_then(|header| header.top);
        let hint = match text.parse::<u128>() {
            _ if text.len() >= LONGEST_TOKEN => "a weight is below 2^127",
            Ok(weight) if top.is_some_and(|top| weight >= top) => return Ok(Weight::Hard),
            Ok(weight) => return Ok(Weight::Soft(weight)),
            _ if text.eq_ignore_ascii_case("h") => return Ok(Weight::Hard),
            _ if text.eq_ignore_ascii_case("w") => "this file is for `dimacs count`",
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => "a weight is below 2^127",
            _ if self.header.is_none() && text.starts_with('-') => {
                "a weight cannot be negative, and a file without weights needs its `p cnf` header"
            }
            _ => {
                "a clause starts with a whole number that is not negative, or with `h` if it is hard"
            }
        };
        Err(self.error(format!("expected a weight, found `{}`; {hint}", printable(&text))))
    }

    fn has_weights(&self) -> bool {
        match &self.header {
            Some(header) => header.has_weights,
            None => self.options.format != Some(FileFormat::Cnf),
        }
    }

    /// The weight of the clause that starts with the token `first`.
    fn start_clause(&mut self, first: &Token) -> Result<Weight, ReadError> {
        let line = self.scanner.line;
        if !self.has_weights() {
            let declared = self.header.as_ref().map_or(0, |header| header.clauses);
            if *first == Token::Number(0) && self.wcnf.weights.len() >= declared {
                return Err(self.zeros.unexpected_empty_clause(self.scanner)?);
            }
            return Ok(Weight::Soft(1));
        }
        // In `3 1 0 2 0` the 2 could be a weight or a variable. Only a header's count can tell.
        let follows_zero = self.zeros.has_one_on(line);
        match first {
            Token::Number(number) if follows_zero && (*number <= 0 || self.header.is_none()) => {
                Err(ReadError::zero_as_variable(line))
            }
            _ => self.weight(first),
        }
    }

    fn clause(&mut self, first: Token) -> Result<(), ReadError> {
        let line = self.scanner.line;
        let weight = self.start_clause(&first)?;
        let mut token = if self.has_weights() { self.next_in_clause()? } else { first };
        let mut lits = Vec::new();
        loop {
            let lit = match token {
                Token::Number(0) => break,
                Token::Number(number) => literal(number, self.scanner.line)?,
                Token::End if self.scanner.skip_blanks()? => {
                    return Err(ReadError::at(line, "this clause does not end with 0; add it"));
                }
                Token::End => {
                    let finding = "the last clause does not end with 0";
                    break self.warnings.push(self.options.cut_short(
                        line,
                        finding,
                        "add the 0",
                    )?);
                }
                Token::Word(word) if word == "-0" => return Err(ReadError::zero_as_variable(line)),
                Token::Word(word) => {
                    return Err(self
                        .error(format!("expected a literal or 0, found `{}`", printable(&word))));
                }
            };
            self.wcnf.vars = self.wcnf.vars.max(lit.var().index() + 1);
            lits.push(Var::new(self.wcnf.used.insert_full(lit.var()).0).lit(lit.is_positive()));
            token = self.next_in_clause()?;
        }
        self.zeros.see(self.scanner.line, lits.is_empty());
        if token != Token::End && self.scanner.line > line {
            self.first_run_on.get_or_insert(line);
        }
        if let Weight::Soft(weight) = weight {
            self.wcnf
                .soft
                .add(weight, &lits)
                .map_err(|error| ReadError::at(line, error.to_string()))?;
        }
        self.wcnf.clauses.add_clause(&lits);
        self.wcnf.weights.push(weight);
        Ok(())
    }

    /// Without a header's count, a lost 0 would turn the next weight into a literal unnoticed.
    fn next_in_clause(&mut self) -> std::io::Result<Token> {
        let may_run_on = self.header.is_some() || !self.has_weights();
        if may_run_on { self.scanner.next() } else { self.scanner.next_on_line() }
    }

    fn finish(mut self) -> Result<Wcnf, ReadError> {
        let (highest, found) = (self.wcnf.vars, self.wcnf.weights.len());
        if let Some(Header { line, vars, clauses, .. }) = self.header {
            if let Some(line) = self.first_run_on.filter(|_| found < clauses) {
                let cause = "this clause runs on into the next line, and the file is short of clauses; end each with 0, unless the file is cut short";
                return Err(ReadError::at(line, cause));
            }
            if highest > vars {
                self.warnings.push(Warning::excess_vars(line, vars, highest));
            }
            if found > clauses {
                self.zeros.check(Some(clauses))?;
            }
            self.warnings.extend(self.options.check_count(line, "clauses", clauses, found)?);
            self.wcnf.vars = highest.max(vars);
            return Ok(self.wcnf);
        }
        if !self.has_weights() {
            self.zeros.check(None)?;
        }
        if let Some((line, clauses)) = self.announced.filter(|&(_, clauses)| found < clauses) {
            self.warnings.extend(self.options.check_count(line, "clauses", clauses, found)?);
        } else if found == 0 {
            self.warnings.push(Warning::at(1, "there are no clauses"));
        }
        let is_all_soft = self.wcnf.hard().next().is_none();
        self.wcnf.may_be_cnf = found > 0 && is_all_soft && self.options.format.is_none();
        Ok(self.wcnf)
    }
}
