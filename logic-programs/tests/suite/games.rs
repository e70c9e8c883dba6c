//! Game descriptions.

use logic_programs::gdl::{Game, StateId};
use logic_programs::{EXAMPLES, Error, Limits};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::Cdcl;

fn game(text: &str) -> Game {
    Game::parse(text, &Limits::default()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn text(name: &str) -> &'static str {
    EXAMPLES.iter().find(|example| example.name == name).unwrap().text
}

#[test]
fn tic_tac_toe_has_its_known_size_in_any_letter_case() {
    for text in [text("tic-tac-toe.kif").to_owned(), text("tic-tac-toe.kif").to_uppercase()] {
        let game = game(&text);
        let model = game.explore().unwrap();
        let counts = model.counts();
        assert_eq!(
            (counts.states, counts.terminal, counts.plays),
            (5_478, 958, Some(255_168u32.into()))
        );
        assert_eq!(counts.wins, [131_184u32.into(), 77_904u32.into()]);
        assert!(model.checks().iter().all(|check| check.holds));
        assert!(game.roles().all(|(role, _)| model.strategy(role).unwrap().value() == 50));
    }
}

#[test]
fn nim_is_won_only_by_taking_four() {
    let game = game(text("nim.gdl"));
    let model = game.explore().unwrap();
    let options = model.strategy(game.role("First").unwrap()).unwrap().options(StateId::START);
    assert_eq!(options, [("take(1)", 0), ("take(2)", 0), ("take(3)", 0), ("take(4)", 100)]);
}

#[test]
fn a_peek_is_known_to_some() {
    let game = game(text("peek.gdl"));
    let mut knowledge = game.knowledge();
    knowledge.play("(wait, wait, wait, heads)").unwrap();
    knowledge.play("peek wait").unwrap();
    let questions = [
        ("Does Alice know whether p?", true),
        ("alice knows that p is false", false),
        ("does Bob know that Alice knows whether p?", true),
        ("bob knows whether p", false),
        ("does Bob know whether Alice knows p?", false),
        ("carol does not know whether alice knows whether p", true),
        ("carol knows (p or not p) and not bob knows p", true),
    ];
    for (question, expected) in questions {
        assert_eq!(knowledge.ask(question).unwrap().holds, expected, "{question}");
    }
    for unclear in
        ["does bob know whether p or not p", "bob knows that alice knows p and carol knows p"]
    {
        assert!(knowledge.ask(unclear).unwrap_err().to_string().contains("unclear"), "{unclear}");
    }
    assert!(knowledge.ask("the alice knows p and bob does not know p").unwrap().holds);
    let sizes: Vec<usize> =
        game.roles().take(3).map(|(role, _)| knowledge.information_set(role).len()).collect();
    assert_eq!(sizes, [1, 2, 2]);
    assert!(
        knowledge.ask("dan knows p").is_err()
            && knowledge.ask("q").is_err()
            && knowledge.play("peek, fly").is_err()
    );
}

#[test]
fn sat_and_the_states_give_the_same_wins() {
    let (mut rng, mut winnable) = (Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for _ in 0..300 {
        let mut text = String::from("role(r) legal(r,m0) init(f0)\n");
        let mut literal = |words: &[&str]| {
            let (word, number) = (words[rng.random_range(0..words.len())], rng.random_range(0..3));
            word.replace('N', &number.to_string())
        };
        let (state, any) = (
            ["true(fN)", "~true(fN)", "dN", "~dN"],
            ["true(fN)", "~true(fN)", "dN", "does(r,mN)", "~does(r,mN)"],
        );
        for _ in 0..4 {
            text += &format!(
                "{} <= {} & {}\n",
                literal(&["dN"]),
                literal(&state[..3]),
                literal(&state[..3])
            );
            text += &format!("{} <= {}\n", literal(&["legal(r,mN)"]), literal(&state));
            text += &format!(
                "{} <= {} & ({} | {})\n",
                literal(&["next(fN)"]),
                literal(&any),
                literal(&any),
                literal(&any)
            );
        }
        text += &format!(
            "terminal <= {} & {}\ngoal(r,100) <= {}",
            literal(&state),
            literal(&state),
            literal(&state)
        );
        let game = game(&text);
        let short = |wins: &mut dyn Iterator<Item = Result<Vec<&str>, Error>>| {
            let mut wins: Vec<String> = wins
                .map_while(Result::ok)
                .take_while(|win| win.len() <= 4)
                .map(|win| win.concat())
                .collect();
            wins.sort();
            wins
        };
        let expected = short(&mut game.explore().unwrap().wins().unwrap());
        assert_eq!(
            short(&mut game.wins_by_sat(Box::new(Cdcl::new()), 4).unwrap()),
            expected,
            "{text}"
        );
        winnable += usize::from(expected.len() > 1);
    }
    assert!(winnable > 20, "{winnable}");
}

#[test]
fn misspelt_fluents_and_moves_get_warnings() {
    let rules = "role(r) init(a) legal(r,go)\nnext(b) <= does(r,go) & true(a)\nnext(a) <= does(r,og)\nterminal <= true(c)";
    let game = game(rules);
    assert_eq!(
        Vec::from_iter(game.warnings().iter().map(|warning| &rules[warning.span.clone().unwrap()])),
        ["does(r,og)", "true(c)"]
    );
}

#[test]
fn a_counter_may_build_terms() {
    let game = game(
        "role(r) legal(r,go) init(c(z))\nnext(c(s(X))) <= true(c(X))\nterminal <= true(c(s(s(z))))",
    );
    assert_eq!(game.explore().unwrap().counts().states, 3);
}

#[test]
fn checks_show_how_a_game_goes_wrong() {
    let game = game(
        "role(r) init(a)\nlegal(r,M) <= true(a) & m(M)\nm(stay) m(quit) m(end)\nnext(a) <= does(r,stay)\nnext(b) <= does(r,end)\nterminal <= true(b)",
    );
    let model = game.explore().unwrap();
    let failures: Vec<_> = model
        .checks()
        .into_iter()
        .map(|check| (check.holds, check.witness.concat().concat()))
        .collect();
    assert_eq!(failures, ["quit", "stay", "end", ""].map(|witness| (false, witness.to_owned())));
}

#[test]
fn broken_restrictions_are_named_at_their_place() {
    let cases = [
        ("p(X) <= ~q(X)", "X", "unsafe"),
        ("p <= ~q\nq <= p", "q", "stratified"),
        ("n(s(X)) <= n(X)", "n(X)", "recursion restriction"),
        ("true(a) <= p", "true(a)", "only in a body"),
        ("p <= next(a)", "next(a)", "only in a head"),
        ("p <= does(r,a)\nlegal(r,b) <= p", "p", "may not depend on `does`"),
        ("init(a) <= true(b)", "true(b)", "may not depend on `true`"),
        ("role(X) <= p(X)", "role(X) <= p(X)", "facts"),
        ("legal(a)", "legal(a)", "number of arguments"),
        ("goal(r,101)", "goal(r,101)", "0 to 100"),
        ("p <= does(r(a)\nq", "(", "never closed"),
        ("p <= q r", "r", "end of the line"),
        ("p <= q ; r", ";", "could mean"),
    ];
    for (rules, place, message) in cases {
        let text = format!("role(r)\n{rules}");
        let Err(Error::Text(fault)) = Game::parse(&text, &Limits::default()) else {
            panic!("{rules} was taken")
        };
        assert!(
            fault.message().contains(message) && text[fault.span.clone().unwrap()] == *place,
            "{rules}: {fault:?}"
        );
    }
    let unclosed = Game::parse("(role r)\n(<= p (q 1)\n(<= s t)", &Limits::default());
    assert!(matches!(unclosed, Err(Error::Text(fault)) if fault.line == Some(2)));
}

#[test]
fn one_goal_may_be_the_absence_of_another() {
    let game = game(
        "role(r) init(a) legal(R,go) next(b) <= true(a)\nterminal <= true(b)
         goal(r,0) <= true(a)\ngoal(r,100) <= ~goal(r,0)",
    );
    let counts = game.explore().unwrap().counts();
    assert_eq!((counts.states, counts.wins), (2, vec![1u8.into()]));
}

#[test]
fn a_rule_with_independent_parts_is_not_multiplied_out() {
    let cells: String = (0..30).map(|cell| format!("init(at({cell})) ")).collect();
    let parts =
        ["A", "B", "C", "D", "E", "F"].map(|cell| format!("true(at({cell})) & {cell} != 3"));
    let game = game(&format!(
        "role(r) {cells}\nlegal(r,go) <= {}\nterminal <= ~true(at(0))",
        parts.join(" & ")
    ));
    assert_eq!(game.explore().unwrap().counts().states, 2);
}
