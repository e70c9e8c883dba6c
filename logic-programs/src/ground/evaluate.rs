//! The value of an expression, and matching an expression against a value.

use crate::syntax::{Binary, Expr, Unary};
use crate::term::{FunctionId, Name, Term, Terms};

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NotANumber(Term),
    /// The rule itself calculates with this name, as in `1..n`.
    UnsetConstant(Term),
    DivisionByZero,
    Overflow,
    TooLarge,
    /// It has an unbound variable or an interval.
    NotOneValue,
}

#[derive(Default)]
pub(crate) struct Bindings {
    /// By variable.
    pub values: Vec<Option<Term>>,
    /// The arguments of the functions being built.
    stack: Vec<Term>,
}

impl Bindings {
    #[inline]
    pub fn evaluate(&mut self, expr: &Expr, terms: &mut Terms) -> Result<Term, Fault> {
        match expr {
            Expr::Value(term) => Ok(*term),
            Expr::Variable(variable) => {
                self.values.get(variable.0).copied().flatten().ok_or(Fault::NotOneValue)
            }
            _ => self.compute(expr, terms),
        }
    }

    fn compute(&mut self, expr: &Expr, terms: &mut Terms) -> Result<Term, Fault> {
        match expr {
            Expr::Value(_) | Expr::Variable(_) => self.evaluate(expr, terms),
            Expr::Function(name, args) => self.build(*name, false, args, terms).map(Term::Function),
            Expr::Unary(operator, operand) => match (operator, self.evaluate(operand, terms)?) {
                (Unary::Minus, value) => negative(value, terms),
                (Unary::Complement, Term::Number(number)) => Ok(Term::Number(!number)),
                (Unary::Absolute, Term::Number(number)) => {
                    number.checked_abs().map(Term::Number).ok_or(Fault::Overflow)
                }
                (_, value) => Err(Fault::NotANumber(value)),
            },
            Expr::Binary(operator, operands) => {
                let [left, right] = self.numbers(operands, terms)?;
                apply(*operator, left, right).map(Term::Number)
            }
        }
    }

    pub fn numbers(&mut self, pair: &[Expr; 2], terms: &mut Terms) -> Result<[i32; 2], Fault> {
        let mut number = |expr| match self.evaluate(expr, terms)? {
            Term::Number(number) => Ok(number),
            other if is_written_name(expr, terms) => Err(Fault::UnsetConstant(other)),
            other => Err(Fault::NotANumber(other)),
        };
        Ok([number(&pair[0])?, number(&pair[1])?])
    }

    /// Calls `then` with the values of `args`.
    pub fn with_values<T>(
        &mut self,
        args: &[Expr],
        terms: &mut Terms,
        then: impl FnOnce(&[Term], &mut Terms) -> T,
    ) -> Result<T, Fault> {
        let base = self.stack.len();
        let pushed = args.iter().try_for_each(|arg| {
            let value = self.evaluate(arg, terms)?;
            self.stack.push(value);
            Ok(())
        });
        let result = pushed.map(|()| then(&self.stack[base..], terms));
        self.stack.truncate(base);
        result
    }

    pub fn build(
        &mut self,
        name: Name,
        negated: bool,
        args: &[Expr],
        terms: &mut Terms,
    ) -> Result<FunctionId, Fault> {
        let id =
            self.with_values(args, terms, |values, terms| terms.intern(name, negated, values))?;
        if terms.is_too_large(Term::Function(id)) { Err(Fault::TooLarge) } else { Ok(id) }
    }

    /// Binds the free variables of `pattern` so that it equals `value`, if that can be done.
    /// Sums, differences and multiples with one free side are solved for it.
    pub fn unify(&mut self, pattern: &Expr, value: Term, terms: &mut Terms) -> bool {
        match pattern {
            Expr::Value(term) => *term == value,
            Expr::Variable(variable) => *self.values[variable.0].get_or_insert(value) == value,
            Expr::Function(name, args) => {
                let Term::Function(id) = value else { return false };
                let function = terms.get(id);
                (function.name, function.negated, function.args.len()) == (*name, false, args.len())
                    && self.unify_args(args, id, terms)
            }
            Expr::Unary(Unary::Minus, operand) => {
                negative(value, terms).is_ok_and(|value| self.unify(operand, value, terms))
            }
            _ => match (self.evaluate(pattern, terms), pattern, value) {
                (
                    Err(Fault::NotOneValue),
                    Expr::Binary(operator, operands),
                    Term::Number(result),
                ) => self.solve(*operator, operands, result, terms).unwrap_or(false),
                (own, ..) => own == Ok(value),
            },
        }
    }

    #[inline]
    pub fn unify_args(&mut self, args: &[Expr], id: FunctionId, terms: &mut Terms) -> bool {
        args.iter().enumerate().all(|(position, arg)| {
            let value = terms.get(id).args[position];
            self.unify(arg, value, terms)
        })
    }

    fn solve(
        &mut self,
        operator: Binary,
        operands: &[Expr; 2],
        result: i32,
        terms: &mut Terms,
    ) -> Option<bool> {
        let free = usize::from(self.evaluate(&operands[0], terms).is_ok());
        let Ok(Term::Number(known)) = self.evaluate(&operands[1 - free], terms) else {
            return None;
        };
        let value = match (operator, free) {
            (Binary::Add, _) => result.checked_sub(known)?,
            (Binary::Subtract, 0) => result.checked_add(known)?,
            (Binary::Subtract, _) => known.checked_sub(result)?,
            (Binary::Multiply, _) if result.checked_rem(known)? == 0 => result / known,
            _ => return None,
        };
        Some(self.unify(&operands[free], Term::Number(value), terms))
    }
}

/// Whether `expr` is a bare name such as `n`, or `-n`.
fn is_written_name(expr: &Expr, terms: &Terms) -> bool {
    match expr {
        Expr::Value(term) => terms
            .function(*term)
            .is_some_and(|function| function.args.is_empty() && function.name != Name::TUPLE),
        Expr::Unary(Unary::Minus, operand) => is_written_name(operand, terms),
        _ => false,
    }
}

fn negative(value: Term, terms: &mut Terms) -> Result<Term, Fault> {
    match value {
        Term::Number(number) => number.checked_neg().map(Term::Number).ok_or(Fault::Overflow),
        Term::Function(id) => Ok(Term::Function(terms.negate(id))),
        _ => Err(Fault::NotANumber(value)),
    }
}

fn apply(operator: Binary, left: i32, right: i32) -> Result<i32, Fault> {
    let result = match operator {
        Binary::Interval => return Err(Fault::NotOneValue),
        Binary::Divide | Binary::Remainder if right == 0 => return Err(Fault::DivisionByZero),
        Binary::Power if left == 0 && right < 0 => return Err(Fault::DivisionByZero),
        Binary::Add => left.checked_add(right),
        Binary::Subtract => left.checked_sub(right),
        Binary::Multiply => left.checked_mul(right),
        Binary::Divide => left.checked_div(right),
        Binary::Remainder => Some(left.wrapping_rem(right)),
        Binary::Power => u32::try_from(right).map_or(Some(0), |power| left.checked_pow(power)),
        Binary::And => Some(left & right),
        Binary::Or => Some(left | right),
        Binary::Xor => Some(left ^ right),
    };
    result.ok_or(Fault::Overflow)
}
