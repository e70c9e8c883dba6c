//! The constructions that give a kind of speaker its name: "toads, who always lie".

use std::ops::Range;
use std::sync::LazyLock;

use super::super::dialogue::Narration;
use super::super::layout::{Run, Token};
use super::super::pattern::{Hole, Match, Pattern};
use super::super::words::lexicon::THIRD_KINDS;
use super::super::words::{self, forms};
use super::habit::{self, Habit};
use super::kinds::is_generic;

pub struct Definition {
    pub noun: String,
    pub habit: Habit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Noun,
    /// "Robots", in "faulty robots".
    Plural,
    Habit,
    /// "Liar" or "truth-teller", which stands for its habit.
    Generic,
    /// "Honest", "always-lying".
    Manner,
    /// Anything short.
    Words,
}

impl Hole for Part {
    const ALL: &[Part] =
        &[Part::Noun, Part::Plural, Part::Habit, Part::Generic, Part::Manner, Part::Words];

    fn longest(self) -> usize {
        match self {
            Part::Habit => habit::LONGEST,
            Part::Words => 7,
            Part::Noun | Part::Plural | Part::Generic | Part::Manner => 1,
        }
    }
}

/// What is left of a definition once it is taken out of its sentence.
#[derive(Clone, Copy, PartialEq)]
enum Left {
    /// It was a clause of its own.
    Nothing,
    /// It described a noun, which the sentence still needs.
    Noun,
}

#[rustfmt::skip]
const CONSTRUCTIONS: &[(Left, &str)] = &[
    (Left::Noun, "Noun ,|-? who|that|which|whose Habit"),
    (Left::Noun, "Noun ( also? called|known_as|aka Words ) ,? who|that|which|whose Habit"),
    (Left::Noun, "Noun ( who|that|they|he|and? Habit )"),
    (Left::Noun, "Noun ,|(? and so|therefore|thus Habit )?"),
    (Left::Noun, "Noun ( or|i.e.? ,? a|an? Generic )"),
    (Left::Noun, "Noun :|-|= they|who|he|these? Habit"),
    (Left::Noun, "Noun ,|- people|those|ones|someone who Habit"),
    (Left::Noun, "Manner Noun"),
    (Left::Noun, "some|those|people|others|ones|one|the_others? who? Habit ( the|a|an? Noun )"),
    (Left::Noun, "those|people|ones|anyone|someone who Habit ,|-|(? is|are? called|known_as the|a|an? Noun )?"),
    (Left::Nothing, "all|every|each|any? the|a|an? Noun Habit"),
    (Left::Nothing, "all? the? Noun Plural Habit"),
    (Left::Nothing, "all|every|each|any? the|a|an? Noun ,? on_the_other_hand|however|of_course|here|by_contrast|in_contrast|on_this_island|on_the_island ,? Habit"),
    (Left::Nothing, "all|every|each|any? the|a|an? Noun is|are always? a|an? Generic"),
    (Left::Nothing, "all|every|each|any? the|a|an? Noun is|are $folk|someone|one|those|a_person who Habit"),
    (Left::Nothing, "all|every|each|any? the|a|an? Noun 's $statement Habit"),
    (Left::Nothing, "all_the|all|the|every|a|any? $folk|those|anyone|everyone of|from|in the? $kind|$land? Noun $kind|$land? Habit"),
    (Left::Nothing, "everything|anything|whatever|what|all that? the|a|an? Noun $say Habit"),
    (Left::Nothing, "every|any|all|each? $statement made|spoken|uttered? by|of|from the|a|an? Noun Habit"),
    (Left::Nothing, "if|when|whenever a|an Noun $say|makes|make a|any|something|anything $statement? ,? then? it|the_sentence|that_sentence|the_statement|that_statement Habit"),
];

static PATTERNS: LazyLock<Vec<(Left, Pattern<Part>)>> = LazyLock::new(|| {
    CONSTRUCTIONS.iter().map(|&(left, pattern)| (left, Pattern::new(pattern))).collect()
});

/// Takes the definitions out of `narration`. `all` is every token of the puzzle.
pub fn take(narration: &mut Narration, all: &[Token]) -> Vec<Definition> {
    let tokens = &narration.tokens;
    let is_candidate = tokens
        .has("$habit-truth|$habit-lie|$habit-alternates|anything|both|either|each|other|randomly")
        || tokens.iter().any(|token| is_generic(&token.word));
    if !narration.counts() || narration.is_question() || !is_candidate {
        return Vec::new();
    }
    let (mut definitions, mut kept, mut at) = (Vec::new(), Vec::new(), 0);
    while at < tokens.len() {
        let Some((left, noun, definition, end)) = longest_at(tokens, at, all) else {
            kept.push(tokens[at].clone());
            at += 1;
            continue;
        };
        if left == Left::Noun {
            kept.push(Token { is_name: false, ..tokens[noun].clone() });
        }
        at = end;
        if definition.habit == Habit::Alternating {
            at += unknown_order(&tokens[end..]);
        }
        definitions.push(definition);
    }
    narration.defines = !definitions.is_empty();
    narration.tokens = kept;
    definitions
}

/// The length of a remark that an alternator may start either way.
fn unknown_order(rest: &[Token]) -> usize {
    let is_about_order = rest.has("order|first|start|starts|starting|begin|begins");
    let is_unknown = rest.has_phrase("either|not_known|unknown|not_know");
    if is_about_order && is_unknown && !rest.has(";") { rest.len() } else { 0 }
}

fn longest_at(
    tokens: &[Token],
    start: usize,
    all: &[Token],
) -> Option<(Left, usize, Definition, usize)> {
    let mut fits = |part, run: Range<usize>| fits(part, tokens, run);
    let mut found = Vec::new();
    for (left, pattern) in PATTERNS.iter() {
        for candidate in pattern.prefixes(tokens, start, &mut fits) {
            let Some((noun, habit)) = meaning(tokens, &candidate) else { continue };
            let is_adjective = candidate.holes.iter().any(|hole| hole.0 == Part::Plural)
                && !tokens[noun].is("$someone");
            let starts_clause = start == 0 || tokens.is_before(start, "$opener");
            if is_adjective && starts_clause
                || is_general(tokens, start..candidate.end, noun, *left, all)
            {
                let definition = Definition { noun: tokens[noun].word.clone(), habit };
                found.push((*left, noun, definition, candidate.end));
            }
        }
    }
    found.into_iter().max_by_key(|candidate| candidate.3)
}

fn fits(part: Part, tokens: &[Token], run: Range<usize>) -> bool {
    let first = &tokens[run.start];
    match part {
        Part::Noun => {
            let is_other = first.is("$habit-truth|$habit-lie|guilty|innocent|majority|minority|$statement|$kind|$container|$culprit|$culprits|$authority|$land|$say");
            let is_honest = first.is("$honest|$dishonest") && tokens.is_at(run.end, "ones|$folk");
            let is_one = first.is("$authority") && tokens.is_before(run.start, "a|an") && tokens.is_before(run.start - 1, "$be|one|or|and");
            (first.is_content() || first.is_name) && (!is_other || is_honest || is_one)
        }
        Part::Plural => {
            let is_noun = forms::looks_plural(&first.word) || first.is("ones|folk");
            is_noun && !first.is("$say|$auxiliary|$telling|always|sometimes") && !words::is_stock_role(&first.word) && !first.is_name
        }
        Part::Habit => habit::starting_at(tokens, run.start).is_some_and(|(_, end)| end == run.end),
        Part::Generic => is_generic(&first.word),
        Part::Manner => first.is("$honest|$dishonest|lying|truth-telling|always-truth-telling|always-lying|always-truthful"),
        Part::Words => !tokens[run].has("(|)|$telling"),
    }
}

fn meaning(tokens: &[Token], found: &Match<Part>) -> Option<(usize, Habit)> {
    let noun = found.holes.iter().find(|hole| hole.0 == Part::Noun)?.1.start;
    let habit = found.holes.iter().find_map(|(part, run)| match part {
        Part::Habit => habit::read(&tokens[run.clone()]),
        Part::Generic if forms::is_form_of(&tokens[run.start].word, "liar") => Some(Habit::Lying),
        Part::Generic => Some(Habit::Truthful),
        // "Honest people" and "a lying thief" define nothing.
        Part::Manner if !words::is_stock_role(&tokens[noun].word) => None,
        Part::Manner if tokens[run.start].is("$habit-lie|$dishonest") => Some(Habit::Lying),
        Part::Manner => Some(Habit::Truthful),
        Part::Noun | Part::Plural | Part::Words => None,
    })?;
    (habit != Habit::Either).then_some((noun, habit))
}

/// Whether the noun stands for a whole kind, and not for somebody in the puzzle.
fn is_general(tokens: &[Token], run: Range<usize>, noun: usize, left: Left, all: &[Token]) -> bool {
    let (start, token, word) = (run.start, &tokens[noun], tokens[noun].word.as_str());
    if words::is_stock_role(word) || THIRD_KINDS.contains(&word) && !token.is_name {
        let is_counted = start > 0 && forms::number(&tokens[start - 1].word).is_some();
        return left == Left::Noun || !is_counted;
    }
    // "Whoever threw the ball is lying" and "the smugglers lie, the innocent do not" are about a deed.
    let is_occasion =
        tokens[run.clone()].has("lying|telling|lied|told") && !habit::is_firm(&tokens[run.clone()]);
    let starts_clause =
        start == 0 || tokens.is_before(start, "$opener|$article") || tokens[start].breaks > 0;
    if left == Left::Nothing && (is_occasion || !starts_clause) || tokens.has("guilty|innocent") {
        return false;
    }
    let first = (start..=noun).find(|&at| !tokens[at].is("the")).unwrap_or(noun);
    let is_some = tokens
        .is_before(start, "both|some|other|these|those|guilty|innocent|remaining|of|no")
        || start > 0 && words::is_number(&tokens[start - 1].word)
        || left == Left::Nothing
            && tokens.is_before(
                start - usize::from(tokens.is_before(start, "$article")),
                "$preposition",
            )
        || left == Left::Nothing
            && token.is_name
            && start == noun
            && tokens.is_before(start, "and|,")
            && start > 1
            && tokens[start - 2].is_name;
    let is_predicate = |at: usize| {
        forms::is_same_noun(&all[at].word, word)
            && all.is_before(at, "a|an|are|is|both|all|not|$kind|from")
            || forms::is_same_noun(&all[at].word, word)
                && at > 2
                && all.phrase_at(at - 3, "one_of_the").is_some()
    };
    // A noun such as "villagers" is a kind only if somebody is said to be one.
    let is_called = (0..all.len()).any(|at| is_predicate(at) && all[at].span != token.span);
    let is_plural = forms::looks_plural(word)
        && !tokens[noun + 1..].iter().take(2).any(|it| it.is("lies|lied|tells|told|speaks|is"));
    let is_any = tokens.is_before(noun, "a|an|every|each|any|$kind|from")
        || first < noun && !tokens[first].is("all");
    let has_plural_verb =
        tokens[noun + 1..run.end].iter().take(4).any(|it| it.is("tell|lie|speak|are|make"));
    let is_term =
        tokens.is_before(noun, "the") || tokens[run].has("called|known") || has_plural_verb;
    let has_article = is_term && is_called || tokens.is_before(noun, "the") && has_plural_verb;
    let is_common = token.is("$someone") && (!is_called || !is_plural);
    !is_some && !is_common && (is_plural || is_any || has_article)
}
