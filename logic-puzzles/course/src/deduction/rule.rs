//! The rules, their names, and sets of them.

use std::fmt;
use std::str::FromStr;

use casefile_io::{CommandError, list};

/// A rule of *forall x: Calgary*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each has a `Description`")]
pub enum Rule {
    Premise,
    Assumption,
    Reiteration,
    AndIntro,
    AndElim,
    OrIntro,
    OrElim,
    ImpliesIntro,
    ImpliesElim,
    IffIntro,
    IffElim,
    NotIntro,
    NotElim,
    Explosion,
    IndirectProof,
    DisjunctiveSyllogism,
    ModusTollens,
    DoubleNegation,
    ExcludedMiddle,
    DeMorgan,
}

/// What there is to say about a rule.
#[derive(Debug)]
pub struct Description {
    /// Which it is about.
    pub rule: Rule,
    /// As Carnap's text form has it.
    pub ascii: &'static str,
    /// As the book has it.
    pub unicode: &'static str,
    /// In words.
    pub name: &'static str,
    /// How many lines it cites.
    pub lines: usize,
    /// How many subproofs it cites.
    pub subproofs: usize,
    /// Completes "It needs".
    pub needs: &'static str,
}

const fn describe(
    rule: Rule,
    [ascii, unicode, name]: [&'static str; 3],
    [lines, subproofs]: [usize; 2],
    needs: &'static str,
) -> Description {
    Description { rule, ascii, unicode, name, lines, subproofs, needs }
}

/// In the order of [`Rule`]: the basic rules, then the derived ones.
#[rustfmt::skip]
pub const RULES: [Description; 20] = [
    describe(Rule::Premise, ["PR", "PR", "premise"], [0, 0], "one of the argument's premises"),
    describe(Rule::Assumption, ["AS", "AS", "assumption"], [0, 0], "to open a subproof"),
    describe(Rule::Reiteration, ["R", "R", "reiteration"], [1, 0], "a line with the very same formula"),
    describe(Rule::AndIntro, ["/\\I", "∧I", "conjunction introduction"], [2, 0], "a line for each conjunct"),
    describe(Rule::AndElim, ["/\\E", "∧E", "conjunction elimination"], [1, 0], "a conjunction"),
    describe(Rule::OrIntro, ["\\/I", "∨I", "disjunction introduction"], [1, 0], "a line with one side of the disjunction that it gives"),
    describe(Rule::OrElim, ["\\/E", "∨E", "disjunction elimination"], [1, 2], "a disjunction, and a subproof from each of its sides, both ending with the same formula"),
    describe(Rule::ImpliesIntro, ["->I", "→I", "conditional introduction"], [0, 1], "a subproof from the antecedent to the consequent"),
    describe(Rule::ImpliesElim, ["->E", "→E", "conditional elimination"], [2, 0], "a conditional and its antecedent"),
    describe(Rule::IffIntro, ["<->I", "↔I", "biconditional introduction"], [0, 2], "a subproof from each side to the other"),
    describe(Rule::IffElim, ["<->E", "↔E", "biconditional elimination"], [2, 0], "a biconditional and one of its sides"),
    describe(Rule::NotIntro, ["~I", "¬I", "negation introduction"], [0, 1], "a subproof that ends with _|_"),
    describe(Rule::NotElim, ["~E", "¬E", "negation elimination"], [2, 0], "a formula and its negation"),
    describe(Rule::Explosion, ["X", "X", "explosion"], [1, 0], "a line with _|_"),
    describe(Rule::IndirectProof, ["IP", "IP", "indirect proof"], [0, 1], "a subproof from a negation to _|_"),
    describe(Rule::DisjunctiveSyllogism, ["DS", "DS", "disjunctive syllogism"], [2, 0], "a disjunction and the negation of one of its sides"),
    describe(Rule::ModusTollens, ["MT", "MT", "modus tollens"], [2, 0], "a conditional and the negation of its consequent"),
    describe(Rule::DoubleNegation, ["DNE", "DNE", "double-negation elimination"], [1, 0], "a formula that starts with two negations"),
    describe(Rule::ExcludedMiddle, ["LEM", "LEM", "excluded middle"], [0, 2], "a subproof from a formula and one from its negation, both ending with the same formula"),
    describe(Rule::DeMorgan, ["DeM", "DeM", "De Morgan"], [1, 0], "a negated conjunction or disjunction, or a conjunction or disjunction of two negations"),
];

/// Other signs for the connectives, each with the sign that the rules' names have.
const SIGNS: &[(&[&str], &str)] = &[
    (&["&", "&&", "^", "and", "·"], "/\\"),
    (&["|", "||", "v", "or"], "\\/"),
    (&["=>", ">", "⊃", "–>", "—>", "-->"], "->"),
    (&["<=>", "<>", "≡", "iff"], "<->"),
    (&["-", "!", "not", "∼", "−"], "~"),
];

/// Names from other editions of the book, and words.
const ALIASES: &[(&[&str], Rule)] = &[
    (&["prem"], Rule::Premise),
    (&["assume", "ass", "hyp"], Rule::Assumption),
    (&["reit"], Rule::Reiteration),
    (&["⊥i", "_|_i"], Rule::NotElim),
    (&["⊥e", "_|_e"], Rule::Explosion),
    (&["tnd"], Rule::ExcludedMiddle),
];

impl Rule {
    /// Its names, and what it needs.
    pub fn description(self) -> &'static Description {
        &RULES[self as usize]
    }

    /// The rule that `name` stands for. Letter case and spaces do not count.
    pub fn named(name: &str) -> Option<Rule> {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
        let mut name = squeezed(name);
        if let Some((_, rule)) = ALIASES.iter().find(|(names, _)| names.contains(&name.as_str())) {
            return Some(*rule);
        }
        if let Some(sign) = name.strip_suffix(['i', 'e'])
            && let Some((_, usual)) = SIGNS.iter().find(|(others, _)| others.contains(&sign))
        {
            name = format!("{usual}{}", &name[sign.len()..]);
        }
        let is_named = |each: &&Description| {
            [each.ascii, each.unicode, each.name].iter().any(|known| squeezed(known) == name)
        };
        RULES.iter().find(is_named).map(|each| each.rule)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.description().ascii)
    }
}

/// The rules that a natural deduction may use. Premises and assumptions are always allowed.
///
/// It is written as a list of `all`, `basic`, the names of rules, and `no` before a name.
///
/// ```
/// use casefile_course::deduction::Rules;
///
/// let rules: Rules = "basic, MT, no IP".parse()?;
/// assert_ne!(rules, Rules::default());
/// assert_eq!(rules.to_string(), "basic, no IP, MT");
/// # Ok::<(), casefile_course::CommandError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules(u32);

impl Rules {
    const ALWAYS: Rules = Rules::up_to(Rule::Assumption);
    pub(crate) const BASIC: Rules = Rules::up_to(Rule::IndirectProof);
    const ALL: Rules = Rules::up_to(Rule::DeMorgan);

    const fn up_to(last: Rule) -> Rules {
        Rules((2 << last as u32) - 1)
    }

    pub(crate) fn allows(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 == 1
    }

    /// The rules that are allowed.
    pub fn iter(self) -> impl Iterator<Item = Rule> {
        RULES.iter().map(|each| each.rule).filter(move |&rule| self.allows(rule))
    }
}

/// The basic and the derived rules.
impl Default for Rules {
    fn default() -> Rules {
        Rules::ALL
    }
}

impl FromStr for Rules {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Rules, CommandError> {
        let text = text.to_lowercase();
        let words = text.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
        let mut rules = None;
        let mut is_removal = false;
        for word in words {
            let named = match word {
                "no" | "without" | "except" => {
                    is_removal = true;
                    continue;
                }
                "rules" | "only" | "and" => continue,
                "all" => Rules::ALL.0,
                "basic" => Rules::BASIC.0,
                "derived" => Rules::ALL.0 & !Rules::BASIC.0,
                _ => 1 << Rule::named(word).ok_or_else(|| unknown_rule(word))? as u32,
            };
            rules = Some(match is_removal {
                true => rules.unwrap_or(Rules::ALL.0) & !named,
                false => rules.unwrap_or(0) | named,
            });
            is_removal = false;
        }
        match rules {
            Some(rules) if !is_removal => Ok(Rules(rules | Rules::ALWAYS.0)),
            // The list is empty, or ends in `no`.
            _ => Err(unknown_rule("")),
        }
    }
}

fn unknown_rule(word: &str) -> CommandError {
    let names = list(RULES.iter().map(|each| each.ascii), "and");
    CommandError::request(format!("there is no rule `{word}`"))
        .advise(format!("write `all`, `basic`, or some of {names}"))
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let starts =
            [(Rules::ALL, Some("all")), (Rules::BASIC, Some("basic")), (Rules::ALWAYS, None)];
        let distance = |(start, _): &(Rules, _)| (start.0 ^ self.0).count_ones();
        let (start, name) = starts.into_iter().min_by_key(distance).unwrap_or(starts[0]);
        let mut words = Vec::from_iter(name.map(str::to_owned));
        for rule in Rules(start.0 ^ self.0).iter() {
            words.push(if self.allows(rule) { rule.to_string() } else { format!("no {rule}") });
        }
        f.write_str(&if words.is_empty() { Rule::Premise.to_string() } else { words.join(", ") })
    }
}
