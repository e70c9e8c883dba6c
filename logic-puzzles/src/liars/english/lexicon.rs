//! Classes of words and phrases. `|` parts the members, and `_` the words of a phrase.

const CLASSES: &[(&str, &str)] = &[
    ("be", "is|are|am|was|were|must_be"),
    (
        "say",
        "say|says|said|claim|claims|claimed|state|states|stated|assert|asserts|asserted|declare|\
      declares|declared|remark|remarks|remarked|comment|comments|commented|mention|mentions|mentioned|\
      note|notes|noted|express|expresses|expressed|reply|replies|replied|answer|answers|answered|\
      respond|responds|responded|add|adds|added|insist|insists|insisted|announce|announces|announced|\
      exclaim|exclaims|exclaimed|whisper|whispers|whispered|shout|shouts|shouted|observe|observes|\
      observed|maintain|maintains|maintained|report|reports|reported|affirm|affirms|affirmed|swear|\
      swears|swore|proclaim|proclaims|proclaimed|retort|retorts|retorted|continues|continued|admits|\
      admitted|explains|explained|argues|argued|alleges|alleged|testifies|testified|mutters|muttered|\
      counters|countered|confirms|confirmed|confesses|confessed|cries|cried|yells|yelled|writes|wrote|\
      suggests|suggested|reveals|revealed|contends|contended|protests|protested|interjects|interjected|\
      tell|tells|told|informs|informed|assures|assured|was_heard_saying|is_heard_saying|was_heard_to_say|\
      points_out|pointed_out|chimes_in|chimed_in|pipes_up|piped_up|speaks_up|spoke_up|has_said|goes_on_to_say|\
      makes_the_following_statement|made_the_following_statement|makes_the_statement|made_the_statement",
    ),
    ("hearer", "you|me|us|to_you|to_me|to_us"),
    ("deny", "deny|denies|denied"),
    (
        "adverb",
        "then|also|now|next|finally|first|later|simply|just|promptly|calmly|firmly|proudly|quietly|loudly|boldly|confidently|further",
    ),
    (
        "lead",
        "then|next|finally|first|now|so|and|but|also|later|however|meanwhile|lastly|suppose|\
      suppose_that|moreover|in_addition|at_this_point|in_response|again|this_time|afterwards|well",
    ),
    ("would", "would|could|will|can|might"),
    ("kind", "type|types|kind|kinds|sort|sorts|role|roles|tribe|tribes|nature|identity|identities"),
    (
        "same",
        "the_same|of_the_same|alike|identical|from_the_same|both_the_same|all_the_same|both_of_the_same|all_of_the_same",
    ),
    (
        "different",
        "different|of_different|opposite|of_opposite|opposites|the_opposite|of_the_opposite|a_different|of_a_different|from_different|unlike",
    ),
    (
        "folk",
        "inhabitants|inhabitant|people|person|persons|islanders|islander|natives|native|residents|\
      resident|individuals|locals|men|man|women|woman|strangers|villagers|citizens|characters|friends|brothers|sisters|others",
    ),
    (
        "truthful",
        "tell_the_truth|tells_the_truth|told_the_truth|speak_the_truth|speaks_the_truth|spoke_the_truth|\
      never_lie|never_lies|make_true_statements|makes_true_statements|are_always_truthful|are_truthful|are_always_honest",
    ),
    (
        "lying",
        "lie|lies|lied|tell_lies|tells_lies|never_tell_the_truth|never_tells_the_truth|make_false_statements|makes_false_statements|tell_falsehoods",
    ),
    (
        "silent",
        "says_nothing|said_nothing|say_nothing|is_silent|was_silent|are_silent|remains_silent|remained_silent|\
      remain_silent|stays_silent|stayed_silent|keeps_silent|keeps_quiet|kept_quiet|stays_quiet|does_not_speak|did_not_speak|\
      does_not_say_anything|did_not_say_anything|makes_no_statement|says_nothing_at_all|does_not_answer|refuses_to_answer",
    ),
    (
        "iff",
        "if_and_only_if|iff|exactly_when|precisely_when|just_in_case|when_and_only_when|exactly_if|if_,_and_only_if_,",
    ),
    ("and", "and|but|while|whereas|yet|although|though|and_also"),
    (
        "not",
        "it_is_false_that|it_is_not_the_case_that|it_is_not_true_that|it_is_untrue_that|it_is_a_lie_that",
    ),
    (
        "indeed",
        "it_is_true_that|it_is_the_case_that|i_know_that|i_know|we_know_that|you_know_that|it_is_known_that|you_are_told_that|in_fact|actually|indeed|of_course",
    ),
    ("asked", "asked|when|on|upon"),
    ("ask", "ask|asks|asked"),
    (
        "asker",
        "you|i|we|someone|a_visitor|the_visitor|a_stranger|the_stranger|a_traveler|the_traveler|a_traveller|the_traveller",
    ),
    (
        "wh",
        "who|what|which|can|could|determine|find|identify|decide|work|figure|is|are|how|tell|solve|classify",
    ),
    (
        "unfinished",
        ",|:|;|-|and|or|but|that|if|then|nor|of|as|a|the|unless|whether|either|neither|both",
    ),
    // Words that set the scene, and can say nothing of who has which role.
    (
        "scenery",
        "a|an|the|this|that|there|is|are|was|were|lies|on|in|of|by|to|at|from|with|where|which|whose|\
      very|special|certain|remote|small|strange|distant|mysterious|faraway|famous|fictional|magical|island|land|\
      village|town|country|kingdom|planet|city|world|place|road|inhabited|populated|home|has|have|live|lives|\
      living|only|solely|entirely|exclusively|two_kinds|two_types|two_sorts|two_tribes|two_groups|you|i|we|\
      visit|visiting|visited|arrive|arrived|walking|travel|traveling|travelling|while|upon|once|time|called|\
      known|as|named|namely|their|its|opposites|and|but|whereas|who|always|recall|remember|suppose|assume|\
      imagine|puzzle|day|one_day|every|each|either|everyone|here|they|say|said|make|made|following|statement|\
      statements|these|,|:|;|-|(|)",
    ),
    (
        "meet",
        "meet|met|meets|encounter|encountered|encounters|come_across|came_across|come_upon|see|saw|find|\
      run_into|approach|approached_by|there_are|there_were|we_have|consider|are|involves",
    ),
    (
        "query",
        "who|what|which|can|could|you|we|it|be|is|are|was|were|a|an|the|and|or|of|them|each|one|ones|so|now|\
      determine|determined|find|out|identify|decide|work|figure|tell|me|say|deduce|conclude|solve|classify|puzzle|\
      how|many|there|they|these|those|their|his|her|about|possible|to|if_possible|whether|telling|truth|lying|\
      tells|lies|do|does|please|question|among|every|everyone|two|three|really|respectively|'s|,|:",
    ),
    // Never names, though a sentence may start with them.
    (
        "reserved",
        "he|she|him|they|you|whoever|anyone|anybody|nothing|something|yes|no|most|many|few|several|\
      maybe|perhaps|probably|sometimes|because|since|therefore|thus|hence|given|hint|note|according|spy|spies",
    ),
];

/// One who tells the truth and one who lies, unless the puzzle says otherwise.
pub const ROLE_PAIRS: [[&str; 2]; 9] = [
    ["knight", "knave"],
    ["saint", "sinner"],
    ["angel", "devil"],
    ["hero", "villain"],
    ["sage", "fool"],
    ["altruist", "egoist"],
    ["pioneer", "laggard"],
    ["truth-teller", "liar"],
    ["truthteller", "liar"],
];

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
                       fourteen fifteen sixteen seventeen eighteen nineteen twenty";

pub fn number(word: &str) -> Option<usize> {
    NUMBERS.split(' ').position(|name| name == word).or(word.parse::<u16>().ok().map(usize::from))
}

pub fn class(name: &str) -> impl Iterator<Item = &'static str> {
    CLASSES.iter().filter(move |class| class.0 == name).flat_map(|class| class.1.split('|'))
}

pub fn in_class(name: &str, word: &str) -> bool {
    class(name).any(|member| member == word)
}

pub fn all_words() -> impl Iterator<Item = &'static str> {
    CLASSES.iter().flat_map(|class| class.1.split(['|', '_'])).chain(NUMBERS.split(' '))
}
