//! Ground terms. Each is stored once, so a term is a small value that is compared in one step.

use std::cmp::Ordering;
use std::fmt::{self, Display, Write};

use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::limits::{TERM_DEPTH, TERM_SIZE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(u32);

impl Name {
    /// A tuple is a function with the empty name.
    pub const TUPLE: Name = Name(0);
    /// `#show(term)` holds when the term is to be shown.
    pub const SHOW: Name = Name(1);
    /// `#cost(weight, priority, tuple)` holds when that cost is to be paid.
    pub const COST: Name = Name(2);
    /// `#external(atom, value)` and `#project(atom)` mark an atom for those directives.
    pub const EXTERNAL: Name = Name(3);
    pub const PROJECT: Name = Name(4);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FunctionId(u32);

impl FunctionId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Infimum,
    Number(i32),
    Text(Name),
    /// Also a constant, a tuple or an atom.
    Function(FunctionId),
    Supremum,
}

/// What a predicate or function symbol is known by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    pub name: Name,
    pub negated: bool,
    pub arity: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Function {
    pub name: Name,
    pub negated: bool,
    pub args: Box<[Term]>,
}

impl Function {
    pub fn signature(&self) -> Signature {
        Signature { name: self.name, negated: self.negated, arity: self.args.len() }
    }
}

/// Hashes as a [`Function`] does, so that a lookup allocates nothing.
#[derive(Hash)]
struct Key<'a>(Name, bool, &'a [Term]);

impl Equivalent<Function> for Key<'_> {
    fn equivalent(&self, function: &Function) -> bool {
        self.0 == function.name && self.1 == function.negated && *self.2 == *function.args
    }
}

#[derive(Clone, Copy, Debug)]
struct Extent {
    depth: u32,
    size: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Terms {
    names: IndexSet<Box<str>, FxBuildHasher>,
    functions: IndexSet<Function, FxBuildHasher>,
    extents: Vec<Extent>,
}

impl Default for Terms {
    fn default() -> Terms {
        let names =
            ["", "#show", "#cost", "#external", "#project"].into_iter().map(Box::from).collect();
        Terms { names, functions: IndexSet::default(), extents: Vec::new() }
    }
}

impl Terms {
    pub fn name(&mut self, text: &str) -> Name {
        let index = self.names.get_index_of(text);
        Name(index.unwrap_or_else(|| self.names.insert_full(text.into()).0) as u32)
    }

    /// A name that starts with `stem` and is not in use.
    pub fn unused_name(&mut self, stem: &str) -> Name {
        let mut name = format!("{stem}{}", self.names.len());
        while self.names.contains(name.as_str()) {
            name.push('\'');
        }
        self.name(&name)
    }

    pub fn text(&self, name: Name) -> &str {
        &self.names[name.0 as usize]
    }

    pub fn len(&self) -> usize {
        self.functions.len()
    }

    pub fn find(&self, name: Name, negated: bool, args: &[Term]) -> Option<FunctionId> {
        self.functions.get_index_of(&Key(name, negated, args)).map(|index| FunctionId(index as u32))
    }

    pub fn intern(&mut self, name: Name, negated: bool, args: &[Term]) -> FunctionId {
        self.find(name, negated, args).unwrap_or_else(|| {
            let parts = || args.iter().map(|&arg| self.extent(arg));
            let depth = parts().map(|part| part.depth).max().unwrap_or(0) + 1;
            let size = parts().fold(1, |size: u32, part| size.saturating_add(part.size));
            self.extents.push(Extent { depth, size });
            self.functions.insert(Function { name, negated, args: args.into() });
            FunctionId(self.functions.len() as u32 - 1)
        })
    }

    pub fn get(&self, id: FunctionId) -> &Function {
        &self.functions[id.index()]
    }

    pub fn function(&self, term: Term) -> Option<&Function> {
        match term {
            Term::Function(id) => Some(self.get(id)),
            _ => None,
        }
    }

    /// `-f(x)` for `f(x)`, and the other way round.
    pub fn negate(&mut self, id: FunctionId) -> FunctionId {
        let Function { name, negated, args } = self.get(id).clone();
        self.intern(name, !negated, &args)
    }

    fn extent(&self, term: Term) -> Extent {
        match term {
            Term::Function(id) => self.extents[id.index()],
            _ => Extent { depth: 1, size: 1 },
        }
    }

    pub fn depth(&self, term: Term) -> u32 {
        self.extent(term).depth
    }

    pub fn is_too_large(&self, term: Term) -> bool {
        let Extent { depth, size } = self.extent(term);
        depth > TERM_DEPTH || size > TERM_SIZE
    }

    /// The total order that comparisons use; it is clingo's.
    pub fn compare(&self, left: Term, right: Term) -> Ordering {
        let rank = |term| match term {
            Term::Infimum => 0,
            Term::Number(_) => 1,
            Term::Function(id) => {
                let function = self.get(id);
                (if function.args.is_empty() { 2 } else { 5 }) + u8::from(function.negated)
            }
            Term::Text(_) => 4,
            Term::Supremum => 7,
        };
        match (left, right) {
            (Term::Number(a), Term::Number(b)) => a.cmp(&b),
            _ if left == right => Ordering::Equal,
            (Term::Text(a), Term::Text(b)) => self.text(a).cmp(self.text(b)),
            (Term::Function(a), Term::Function(b)) if rank(left) == rank(right) => {
                let a = self.get(a);
                let b = self.get(b);
                let symbols =
                    (a.args.len(), self.text(a.name)).cmp(&(b.args.len(), self.text(b.name)));
                symbols.then_with(|| {
                    let differing = a.args.iter().zip(&b.args).find(|(a, b)| a != b);
                    differing.map_or(Ordering::Equal, |(&a, &b)| self.compare(a, b))
                })
            }
            _ => rank(left).cmp(&rank(right)),
        }
    }

    /// The order in which terms are listed for people: by name first.
    pub fn listing_order(&self, left: Term, right: Term) -> Ordering {
        let name = |term| self.function(term).map(|function| self.text(function.name));
        name(left).cmp(&name(right)).then_with(|| self.compare(left, right))
    }

    pub fn show(&self, term: Term) -> impl Display {
        fmt::from_fn(move |out| self.write(term, out))
    }

    /// As `-p/2`.
    pub fn show_signature(&self, Signature { name, negated, arity }: Signature) -> String {
        format!("{}{}/{arity}", if negated { "-" } else { "" }, self.text(name))
    }

    fn write(&self, term: Term, out: &mut fmt::Formatter) -> fmt::Result {
        let Function { name, negated, args } = match term {
            Term::Infimum => return out.write_str("#inf"),
            Term::Supremum => return out.write_str("#sup"),
            Term::Number(number) => return write!(out, "{number}"),
            Term::Text(name) => {
                let text = self.text(name).replace('\\', "\\\\").replace('"', "\\\"");
                return write!(out, "\"{}\"", casefile_io::printable(&text.replace('\n', "\\n")));
            }
            Term::Function(id) => self.get(id),
        };
        write!(out, "{}{}", if *negated { "-" } else { "" }, self.text(*name))?;
        if args.is_empty() && *name != Name::TUPLE {
            return Ok(());
        }
        out.write_char('(')?;
        for (position, &arg) in args.iter().enumerate() {
            out.write_str(if position > 0 { "," } else { "" })?;
            self.write(arg, out)?;
        }
        out.write_str(if *name == Name::TUPLE && args.len() == 1 { ",)" } else { ")" })
    }
}
