//! The grammar of claims. Where English allows two readings there are two rules, so that the
//! sentence is refused unless they agree.

use std::sync::LazyLock;

use sat_core::Formula;
use sat_core::formula::Bound::{AtLeast, AtMost, Exactly};

use super::meaning::Quantity::{self as How, Count, Each, NotAll};
use super::meaning::{Parts, Value, apply, subject};
use super::pattern::Category::{self, *};
use super::pattern::Pattern;
use crate::knights::negated as not;

type Meaning = fn(&Parts) -> Option<Value>;

pub struct Rule {
    pub category: Category,
    pub pattern: Pattern,
    pub meaning: Meaning,
}

pub static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let rule =
        |&(category, pattern, meaning)| Rule { category, pattern: Pattern::new(pattern), meaning };
    [CONNECTIVES, CLAIMS, PREDICATES, SUBJECTS].into_iter().flatten().map(rule).collect()
});

fn is(formula: Formula) -> Option<Value> {
    Some(Value::Formula(formula))
}

fn of(quantity: How, people: Vec<Formula>) -> Option<Value> {
    Some(Value::Subject(quantity, people))
}

fn how(quantity: How) -> Option<Value> {
    Some(Value::Quantity(quantity))
}

const SAME: Meaning = |p| p.value(0);
const AND: Meaning = |p| is(p.f(0)? & p.f(1)?);
const OR: Meaning = |p| is(p.f(0)? | p.f(1)?);
const XOR: Meaning = |p| is(p.f(0)? ^ p.f(1)?);
const NOR: Meaning = |p| is(not(p.f(0)?) & not(p.f(1)?));
const IF: Meaning = |p| is(p.f(0)?.implies(p.f(1)?));
const IFF: Meaning = |p| is(p.f(0)?.iff(p.f(1)?));
const NOT: Meaning = |p| is(not(p.f(0)?));
const SAYS: Meaning = |p| is(subject().iff(p.f(0)?));
const DENIES: Meaning = |p| is(subject().iff(not(p.f(0)?)));
const PREDICATE: Meaning = |p| is(p.said_of_subject(p.f(1)?)?);
const JOIN: Meaning = |p| p.joined();

#[rustfmt::skip]
const CONNECTIVES: &[(Category, &str, Meaning)] = &[
    (Claim, "Clause", SAME),
    (Claim, "Claim , $and Clause", AND),
    (Claim, "Claim ; $and? Clause", AND),
    (Claim, "Claim , or else? Clause", OR),
    (Claim, "either Clause , or else? Clause", OR),
    (Claim, "Simple , Simple ,? and Simple", |p| is(p.f(0)? & p.f(1)? & p.f(2)?)),
    (Claim, "either? Simple , Simple ,? or Simple", |p| is(p.f(0)? | p.f(1)? | p.f(2)?)),
    (Claim, "if Clause ,? then|, Junction ,|; otherwise|else ,? Junction",
        |p| is(p.f(0)?.implies(p.f(1)?) & not(p.f(0)?).implies(p.f(2)?))),
    (Claim, "if Clause ,? then|, Junction , $and Junction", |p| is(p.f(0)?.implies(p.f(1)? & p.f(2)?))),
    (Claim, "if Clause ,? then|, Junction , or Junction", |p| is(p.f(0)?.implies(p.f(1)? | p.f(2)?))),
    (Claim, "$not Junction , $and Junction", |p| is(not(p.f(0)? & p.f(1)?))),
    (Claim, "$not Junction , or Junction", |p| is(not(p.f(0)? | p.f(1)?))),
    (Clause, "Junction", SAME),
    (Clause, "if|whenever Claim ,? then Clause", IF),
    (Clause, "if|whenever Junction , Clause", IF),
    (Clause, "if Simple Simple", IF),
    (Clause, "if Person $be Trait ,? then? so $be Person",
        |p| is(apply(&p.f(1)?, &p.f(0)?).implies(apply(&p.f(1)?, &p.f(2)?)))),
    (Clause, "Junction ,? only_if|only_when|implies|implies_that Junction", IF),
    (Clause, "Junction ,? if|whenever|provided|provided_that|as_long_as Junction", |p| is(p.f(1)?.implies(p.f(0)?))),
    (Clause, "Junction ,? $iff Junction", IFF),
    (Clause, "Person $be Trait ,? $iff Person $be too?",
        |p| is(apply(&p.f(1)?, &p.f(0)?).iff(apply(&p.f(1)?, &p.f(2)?)))),
    (Clause, "Junction ,? unless Junction", OR),
    (Clause, "unless Junction , Junction", OR),
    (Clause, "either? Junction ,? or Junction ,? but|and not both", XOR),
    (Clause, "either? Junction ,? or Junction ,? or both", OR),
    (Clause, "either? Choices Does ,? but|and not both",
        |p| is(Count(Exactly, 1).satisfy(&p.pair(0)?, &p.f(1)?))),
    (Clause, "Junction $and if Junction ,? then|, Junction", |p| is(p.f(0)? & p.f(1)?.implies(p.f(2)?))),
    (Clause, "Junction or if Junction ,? then|, Junction", |p| is(p.f(0)? | p.f(1)?.implies(p.f(2)?))),
    (Junction, "Simple", SAME),
    (Junction, "Junction $and Junction", AND),
    (Junction, "Junction or else? Junction", OR),
    (Simple, "( Claim )", SAME),
    (Simple, "either Junction or else? Junction", OR),
    (Simple, "both Simple and Simple", AND),
    (Simple, "neither Simple ,? nor Simple", NOR),
    (Simple, "$not Clause", NOT),
    (Simple, "$indeed ,? Clause", SAME),
    (Simple, "i know that Clause ,? and that Clause", AND),
    (Simple, "< Claim .? > is true", SAME),
    (Simple, "< Claim .? > is false|a_lie|not_true", NOT),
    (Simple, "Quantity of the_following|these statements? is|are true : Items", |p| is(p.quantity(0)?.of(p.group(1)))),
    (Simple, "Quantity of the_following|these statements? is|are false : Items",
        |p| is(p.quantity(0)?.of(p.group(1).into_iter().map(not).collect()))),
    (Items, "that? Simple ,? and|or that? Simple", |p| Some(Value::People(vec![p.f(0)?, p.f(1)?]))),
    (Items, "that? Simple ,|; that? Simple", |p| Some(Value::People(vec![p.f(0)?, p.f(1)?]))),
    (Items, "that? Simple ,|; Items", |p| Some(Value::People([vec![p.f(0)?], p.group(1)].concat()))),
    (Quote, "< Claim .|!|,? >", SAME),
];

#[rustfmt::skip]
const CLAIMS: &[(Category, &str, Meaning)] = &[
    (Simple, "Subject Does", PREDICATE),
    // "All of us are not knights" may deny the "all".
    (Simple, "all|both of? Group $be not Trait", |p| is(not(p.each(1)?))),
    (Simple, "Group $be all Trait", |p| is(p.each(1)?)),
    (Simple, "Group all|each Does", |p| is(p.each(1)?)),
    (Simple, "Group $be both Trait", |p| p.pair(0).and(is(p.each(1)?))),
    (Simple, "Group both Does", |p| p.pair(0).and(is(p.each(1)?))),
    (Simple, "Group $be not all Trait", |p| is(not(p.each(1)?))),
    (Simple, "Group $be not both Trait", |p| p.pair(0).and(is(not(p.each(1)?)))),
    (Simple, "Group $be either? both Trait ,? or both Trait", |p| p.pair(0).and(is(p.each(1)? | p.each(2)?))),
    (Simple, "Group $be either? all Trait ,? or all Trait", |p| is(p.each(1)? | p.each(2)?)),
    (Simple, "all_of|all? Group $be $same $kind?", |p| is(p.alike()?)),
    (Simple, "both_of|both Group $be $same $kind?", |p| p.pair(0).and(is(p.alike()?))),
    (Simple, "Group have|belong_to the same $kind", |p| is(p.alike()?)),
    (Simple, "Group $be not $same $kind?", |p| is(not(p.alike()?))),
    (Simple, "Group $be|have|belong_to $different $kind?", |p| p.pair(0).and(is(not(p.alike()?)))),
    (Simple, "Group $be not $different $kind?", |p| p.pair(0).and(is(p.alike()?))),
    (Simple, "exactly? one of Group $be Trait ,? $and|, the? other|one one? $be? Trait", |p| {
        let (pair, first, second) = (p.pair(0)?, p.f(1)?, p.f(2)?);
        let way = |a: usize, b: usize| apply(&first, &pair[a]) & apply(&second, &pair[b]);
        is(way(0, 1) | way(1, 0))
    }),
    (Simple, "of|among|between Group ,? Quantity Does", |p| is(p.quantity(1)?.satisfy(&p.group(0), &p.f(2)?))),
    (Simple, "Quantity $folk? Does", |p| is(p.quantity(0)?.satisfy(&p.everyone(), &p.f(1)?))),
    (Simple, "both Does", |p| is(Each.satisfy(&p.everyone(), &p.f(0)?)).filter(|_| p.people.len() == 2)),
    (Simple, "there $be Quantity Role among|between Group", |p| is(p.quantity(0)?.satisfy(&p.group(2), &p.f(1)?))),
    (Simple, "there $be Quantity Role here?", |p| is(p.quantity(0)?.satisfy(&p.everyone(), &p.f(1)?))),
    (Simple, "there $be a|an Role among Group", |p| is(How::Some.satisfy(&p.group(1), &p.f(0)?))),
    (Simple, "among|of Group ,? there $be Quantity Role", |p| is(p.quantity(1)?.satisfy(&p.group(0), &p.f(2)?))),
    (Simple, "there $be more Role than Role among_us|here?", |p| {
        let most = Count(AtLeast, p.people.len() / 2 + 1).satisfy(&p.everyone(), &p.f(0)?);
        is(most).filter(|_| p.f(0) != p.f(1))
    }),
    (Simple, "an odd number of Group Does", |p| is(p.parity()?)),
    (Simple, "an even number of Group Does", |p| is(not(p.parity()?))),
    (Simple, "only Names Does", |p| is(p.only(p.everyone())?)),
    (Simple, "Person alone Does", |p| is(p.only(p.everyone())?)),
    (Simple, "Names $be the only Role here|among_us?", |p| is(p.only(p.everyone())?)),
    (Simple, "Subject $be Trait ,? $and Subject $be not",
        |p| is(p.said_of_subject(p.f(1)?)? & p.quantity(2)?.satisfy(&p.group(2), &not(p.f(1)?)))),
    (Simple, "Subject $be not Trait ,? $and Person $be", |p| is(p.said_of_subject(not(p.f(1)?))? & apply(&p.f(1)?, &p.f(2)?))),
    (Simple, "Subject $be Trait ,? and_so|as $be Subject",
        |p| is(p.said_of_subject(p.f(1)?)? & p.quantity(2)?.satisfy(&p.group(2), &p.f(1)?))),
    (Simple, "Person $be Trait ,? and Person $be too|as_well|also", |p| is(p.each(1)? & apply(&p.f(1)?, &p.f(2)?))),
    (Simple, "Person $be not Trait ,? and? neither|nor $be Person", |p| is(not(p.each(1)?) & not(apply(&p.f(1)?, &p.f(2)?)))),
    (Simple, "Person $be Trait ,? and Person a|an Role", |p| is(p.each(1)? & apply(&p.f(3)?, &p.f(2)?))),
    (Simple, "only? a|an Role $would $say $hearer? that? Clause", |p| is(apply(&p.f(0)?, &p.f(1)?))),
    (Simple, "only Role $would $say $hearer? that? Clause", |p| is(apply(&p.f(0)?, &p.f(1)?))),
    (Simple, "Person $would? $say $hearer? ,|:? Quote", IFF),
    (Simple, "Person 's statement|claim|answer $be true|correct", |p| is(p.f(0)?)),
    (Simple, "Person 's statement|claim|answer $be false|a_lie|not_true", NOT),
    (Simple, "what Person $say $be true", |p| is(p.f(0)?)),
    (Simple, "what Person $say $be false|a_lie|not_true", NOT),
    (Simple, "do not believe|trust Person", NOT),
    (Simple, "Number plus|+ Number is|equals|=|makes Number", |p| is(Formula::constant(p.number(0)? + p.number(1)? == p.number(2)?))),
    (Question, "$be Subject Trait", PREDICATE),
    (Question, "do|does|did|would|could|will|can Subject Does", PREDICATE),
    (Question, "$be Group all Trait", |p| is(p.each(1)?)),
    (Question, "$be Group both Trait", |p| p.pair(0).and(is(p.each(1)?))),
    (Question, "$be Group $same $kind?", |p| is(p.alike()?)),
    (Question, "$be Group $different $kind?", |p| p.pair(0).and(is(not(p.alike()?)))),
    (Question, "$be either|any of Group Trait", |p| is(How::Some.satisfy(&p.group(0), &p.f(1)?))),
    (Question, "is it true|the_case that Claim", SAME),
];

#[rustfmt::skip]
const PREDICATES: &[(Category, &str, Meaning)] = &[
    (Does, "$be also|always|really|indeed|certainly|definitely? Trait too?", SAME),
    (Does, "$be not|no|never Trait", NOT),
    (Does, "always? $truthful", |_| is(subject())),
    (Does, "always? $lying", |_| is(!subject())),
    (Does, "do|does|did not $truthful", |_| is(!subject())),
    (Does, "do|does|did not $lying", |_| is(subject())),
    (Does, "$would? also? $say $hearer? that? Clause", SAYS),
    (Does, "$would? $deny that Clause", DENIES),
    (Does, "would_not|would_never|could_not|could_never|cannot|can_not $say $hearer? that? Clause", DENIES),
    (Does, "$would? $say to be Trait", |p| is(subject().iff(p.f(0)?))),
    (Does, "$would $say yes if|when asked if|whether Clause", SAYS),
    (Does, "$would $say no if|when asked if|whether Clause", DENIES),
    (Does, "$would? call|calls|called Person a|an Role", |p| is(subject().iff(apply(&p.f(1)?, &p.f(0)?)))),
    (Trait, "a|an|the? Role", SAME),
    (Trait, "truthful|honest|telling_the_truth|speaking_the_truth|right|correct", |_| is(subject())),
    (Trait, "lying|dishonest|untruthful|telling_a_lie|wrong", |_| is(!subject())),
    (Trait, "either? a|an Role or a|an Role", OR),
    (Trait, "both? a|an Role and a|an Role", AND),
    (Trait, "neither a|an? Role nor a|an? Role", NOR),
    (Trait, "a|an Role ,? and|but? not a|an Role", |p| is(p.f(0)? & not(p.f(1)?))),
    (Trait, "$same $kind? as Person $be?", SAYS),
    (Trait, "like Person", SAYS),
    (Trait, "$different $kind? from|than|to|of Person", DENIES),
];

#[rustfmt::skip]
const SUBJECTS: &[(Category, &str, Meaning)] = &[
    (Subject, "Group", |p| of(Each, p.group(0))),
    (Subject, "Person", |p| of(Each, p.group(0))),
    (Subject, "both of? Group", |p| of(Each, p.pair(0)?)),
    (Subject, "not both of? Group", |p| of(NotAll, p.pair(0)?)),
    (Subject, "all Group", |p| of(Each, p.group(0))),
    (Subject, "not everyone|everybody", |p| of(NotAll, p.everyone())),
    (Subject, "all Number of Group", |p| of(Each, p.sized(1, p.number(0)?)?)),
    (Subject, "Quantity of|among Group", |p| of(p.quantity(0)?, p.group(1))),
    (Subject, "Quantity $folk among Group", |p| of(p.quantity(0)?, p.group(1))),
    (Subject, "Quantity of Choices", |p| of(p.quantity(0)?, p.group(1))),
    (Subject, "neither one? of Group", |p| of(How::None, p.pair(0)?)),
    (Subject, "most|a_majority|the_majority|more_than_half of Group", |p| of(Count(AtLeast, p.group(0).len() / 2 + 1), p.group(0))),
    (Subject, "either? Choices", |p| of(How::Some, p.group(0))),
    (Subject, "neither Person nor Person", |p| of(How::None, p.joined()?.people())),
    (Subject, "neither Person ,? nor? Person ,? nor Person", |p| of(How::None, vec![p.f(0)?, p.f(1)?, p.f(2)?])),
    (Group, "Person ,? and Person", JOIN),
    (Group, "Person ,|and Names", |p| p.joined().filter(|_| p.group(1).len() > 1)),
    (Group, "the Number of Group", |p| p.sized(1, p.number(0)?).map(Value::People)),
    (Group, "Group Number", |p| p.sized(0, p.number(1)?).map(Value::People)),
    (Group, "everyone|everybody here", |p| Some(Value::People(p.everyone()))),
    (Names, "Person", SAME),
    (Names, "Person ,? and Person", JOIN),
    (Names, "Person ,|and Names", |p| p.joined().filter(|_| p.group(1).len() > 1)),
    (Choices, "Person ,? or Person", JOIN),
    (Choices, "Person ,|or Choices", JOIN),
    (Quantity, "all|each|every|every_one|each_one", |_| how(Each)),
    (Quantity, "not all|every|every_one", |_| how(NotAll)),
    (Quantity, "some", |_| how(How::Some)),
    (Quantity, "none|no|not_one", |_| how(How::None)),
    (Quantity, "exactly|precisely|just|only Number", |p| how(Count(Exactly, p.number(0)?))),
    (Quantity, "one and only one", |_| how(Count(Exactly, 1))),
    (Quantity, "at_least|no_fewer_than|no_less_than Number", |p| how(Count(AtLeast, p.number(0)?))),
    (Quantity, "at_most|no_more_than|not_more_than Number", |p| how(Count(AtMost, p.number(0)?))),
    (Quantity, "Number or more", |p| how(Count(AtLeast, p.number(0)?))),
    (Quantity, "Number or fewer|less", |p| how(Count(AtMost, p.number(0)?))),
    (Quantity, "more than Number", |p| how(Count(AtLeast, p.number(0)? + 1))),
    (Quantity, "fewer|less than Number", |p| how(Count(AtMost, p.number(0)?.checked_sub(1)?))),
    // A bare "one of us" may be exactly one, or at least one.
    (Quantity, "Number", |p| how(Count(Exactly, p.number(0)?))),
    (Quantity, "Number", |p| how(Count(AtLeast, Some(p.number(0)?).filter(|&k| k > 0)?))),
];
