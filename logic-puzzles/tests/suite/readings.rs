//! Formulas as people write them: what is plainly meant is read, and the rest is never guessed.

use std::fs;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use serde_json::json;

use crate::program::logic;

/// How `written` is read, with every bracket.
fn reading(written: &str, notation: &str) -> String {
    let run = logic(&["parse", written, "--notation", notation, "--json"], "");
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{written}");
    run.json()["ascii"].as_str().unwrap().to_owned()
}

#[test]
fn what_is_plainly_meant_is_read_without_a_word() {
    for (notation, written, meant) in [
        ("standard", "KvL -> LvKvM1", "K | L -> L | K | M1"),
        ("standard", "~Kv~L & (K & L)vM", "~K | ~L & (K & L) | M"),
        ("standard", "kv(l V m) v v", "k | (l | m) | v"),
        ("standard", "sun v cloud", "sun | cloud"),
        ("standard", "Eve & Ava & Ivy & RAIN & A -> avg", "Eve & Ava & Ivy & RAIN & A -> avg"),
        ("standard", "tv -> ~Kv", "tv -> ~Kv"),
        ("standard", "(wet & T) | F", "(wet & true) | false"),
        ("standard", "wet & \"T\"", "wet & T"),
        ("standard", "K ∨ 𝐓 ∧ \\mathbf{F}", "K | true & false"),
        ("standard", "r̄ ∧ Ā ∧ \\bar s ∧ \\overline{r \\lor s}", "~r & ~A & ~s & ~(r | s)"),
        ("standard", "Māori & Zoë", "Māori & Zoë"),
        ("standard", "x₁₂ → 𝑦", "x12 -> y"),
        ("standard", "(a & b)'", "~(a & b)"),
        ("standard", "a & b -> c", "a & b -> c"),
        ("standard", "p & q & r & s & t", "p & q & r & s & t"),
        ("standard", "A & B & C & D & E -> F | T", "A & B & C & D & E -> F | T"),
        ("tf-constants", "A & B & C & D & E -> F", "A & B & C & D & E -> false"),
        ("standard", "a XNOR b & c", "~(a xor b & c)"),
        ("standard", "a <-> b <-> c", "(a <-> b) <-> c"),
        ("standard", "a => b => c", "a -> (b -> c)"),
        ("standard", "-a|-b", "~a | ~b"),
        ("standard", "W1,2 -> W2,2", "\"W1,2\" -> \"W2,2\""),
        ("standard", "out = a & b", "a & b"),
        ("standard", "UvV -> Vv~W.", "U | V -> V | ~W"),
        ("standard", "WA | SA", "WA | SA"),
        ("standard", "k ⇔ l ≡ l ⇔ k", "k <-> l <-> l <-> k"),
        ("standard", "\\phi \\lor ϕ \\lor T", "φ | φ | true"),
        ("boolean", "F = xy + \\bar{x}_1", "x & y | ~x_1"),
        ("boolean", "g(T, Cin) = T'Cin", "~T & Cin"),
        ("textbook", "pvT", "p | true"),
        ("forallx", "pvT", "p | T"),
        ("boolean", "F = ĀB + \\overline{AB}C", "~A & B | ~(A & B) & C"),
        ("boolean", "AvB̄ + EF", "A | ~B | E & F"),
        ("programmer", "bit[0] && !grid[1][2]", "\"bit[0]\" & ~\"grid[1][2]\""),
    ] {
        assert_eq!(reading(written, notation), reading(meant, "plain"), "{written}");
    }
}

/// A formula, and each choice with the formula that it gives.
const TWO_READINGS: &[(&str, [(&str, &str); 2])] = &[
    ("F -> G", [("tf-atoms", "F -> G"), ("tf-constants", "false -> G")]),
    ("P&Q&R&S|T", [("tf-atoms", "P&Q&R&S|T"), ("tf-constants", "P&Q&R&S|true")]),
    ("q | t", [("tc-atoms", "q | t"), ("tc-constants", "q | true")]),
    ("~kvk", [("v-name", "~kvk"), ("v-or", "~k | k")]),
    ("AX -> X", [("ab-name", "AX -> X"), ("ab-and", "A & X -> X")]),
    ("k' | k", [("prime-name", "k' | k"), ("prime-not", "~k | k")]),
    ("k ≡ k ≡ k", [("chain-nested", "k <-> k <-> k"), ("chain-steps", "(k <-> k) & (k <-> k)")]),
    ("k → l ⇒ k", [("arrows-alike", "k -> l -> k"), ("arrows-apart", "(k -> l) -> k")]),
    (
        "atleast(1, W2,1)",
        [("comma-list", "atleast(1, W2, true)"), ("comma-name", "atleast(1, \"W2,1\")")],
    ),
    ("x_1 -> x₁", [("index-apart", "x_1 -> x1"), ("index-same", "x_1 -> x_1")]),
    ("K | ~K ≡ t", [("tc-atoms", "K | ~K <-> t"), ("tc-constants", "K | ~K <-> true")]),
    ("k&l|-k", [("bar-or-not", "k & l | ~k"), ("bar-therefore", "k & l -> k")]),
];

#[test]
fn readings_with_different_results_are_both_shown_and_can_be_chosen() {
    for (written, choices) in TWO_READINGS {
        let refusal = logic(&["valid", written, "--json"], "");
        assert_eq!((refusal.status, refusal.out.as_str()), (2, ""), "{written}");
        for (choice, meant) in choices {
            assert!(refusal.err.contains(&format!("--notation {choice}")), "{}", refusal.err);
            assert_eq!(reading(written, choice), reading(meant, "plain"));
        }
        assert_eq!(reading(&written.replace('₁', "1"), "plain"), reading(choices[0].1, "plain"));
    }
}

#[test]
fn readings_with_the_same_result_are_answered() {
    for notation in ["standard", "textbook"] {
        let entails =
            |argument| logic(&["entails", argument, "--notation", notation, "--json"], "");
        assert_eq!(entails("F ⊃ G, ∼G ⊢ ∼F").json()["entailed"], true);
        assert_eq!(entails("T v S therefore S").json()["entailed"], false);
        assert_eq!(entails("T v F therefore T").status, 2);
    }
    assert!(logic(&["deduce", "T & S |- T"], "").out.contains("T /\\ S"));
}

/// Each random formula is written with habits whose meaning is known. An answer must be right for it.
#[test]
fn no_habit_of_writing_gets_a_wrong_answer() {
    let habits: [&[(&str, &str)]; 6] = [
        &[("P", "P"), ("Q", "Q"), ("PvQ", "P | Q"), ("Qv~P", "Q | ~P"), ("F", "F"), ("T", "T")],
        &[("P", "P"), ("Q", "Q"), ("F", "false"), ("T", "true"), ("TvP", "true | P")],
        &[("p", "p"), ("pvq", "p | q"), ("qvp", "q | p"), ("t", "true"), ("c", "false")],
        &[("A", "A"), ("AB", "A & B"), ("A'B", "~A & B"), ("B'", "~B"), ("BA", "B & A")],
        &[("p", "p"), ("p'", "p'"), ("pq", "pq"), ("q", "q"), ("t", "t")],
        &[("p₁", "p1"), ("p1", "p1"), ("p̄₁", "~p1"), ("q̄", "~q"), ("T", "true")],
    ];
    let mut rng = Rng::seed_from_u64(1);
    let mut answered = 0;
    for habit in habits.iter().cycle().take(120) {
        let (mut written, mut meant) = (format!("({})", habit[0].0), format!("({})", habit[0].1));
        for _ in 0..rng.random_range(1..4) {
            let sign = ["->", "|", "&", "<->"].choose(&mut rng).unwrap();
            let (part, meaning) = habit.choose(&mut rng).unwrap();
            written = format!("({written} {sign} ({part}))");
            meant = format!("({meant} {sign} ({meaning}))");
        }
        let run = logic(&["valid", &written, "--json"], "");
        if run.status != 2 {
            let expected = logic(&["valid", &meant, "--notation", "plain", "--json"], "").json();
            assert_eq!(run.json()["valid"], expected["valid"], "{written}");
            answered += 1;
        }
    }
    assert!(answered > 80, "only {answered} were answered");
}

#[test]
fn other_doubts_are_asked_about() {
    for arguments in [
        &["valid", "k ⇔ l ⇒ (k → l)"][..],
        &["valid", "k ∧ l ⇒ k ∧ m ⇒ k"],
        &["valid", "k ∨ F₀ ⇔ k"],
        &["equiv", "a & ~a", "c"],
        &["count", "--notation", "boolean", "A + BCin"],
        &["count", "--notation", "boolean", "Tx + T'y"],
        &["check", "k -> l", "k → l ≡ ¬k ∨ l"],
    ] {
        assert_eq!(logic(arguments, "").status, 2, "{arguments:?}");
    }
    assert_eq!(logic(&["equiv", "a & (b | c)", "a & b | c"], "").status, 0);
    assert_eq!(logic(&["count", "A | F", "--over", "A,F", "--json"], "").json()["count"], "3");
    assert_eq!(
        logic(&["count", "W1,1 | W1,2", "--over", "W1,1", "--json"], "").json()["count"],
        "2"
    );
}

#[test]
fn the_number_of_a_premise_is_no_constant() {
    let entailed = |arguments: &[&str], text| {
        logic(&[&["entails", "--notation", "textbook", "--json"], arguments].concat(), text).json()
            ["entailed"]
            .clone()
    };
    assert_eq!(entailed(&["-", "M"], "0. K\n1. L\n"), false);
    assert_eq!(entailed(&["-"], "1. K > L\n2) K\n-----\nL\n"), true);
    assert_eq!(entailed(&["{K > L, K} ⊨ L"], ""), true);
}

#[test]
fn slashes_separate_an_argument() {
    for argument in ["K ⊃ (L • M) / ∼M / K v N // N", "K ⊃ L, K / L", "K /\\ L /∴ K \\/ M"]
    {
        assert_eq!(logic(&["entails", argument, "--json"], "").json()["entailed"], true);
    }
    assert_eq!(logic(&["tree", "K ⊃ L / K / L"], "").status, 2);
}

#[test]
fn a_function_is_named_only_by_what_is_not_in_it() {
    let minimal = |text| logic(&["dnf", "--minimal", "--notation", "boolean", text, "--json"], "");
    assert_eq!(minimal("H = XY' + XY").json()["result"], "X");
    assert_eq!(minimal("XY = YX").status, 2);
    assert_eq!(logic(&["count", "f(a, b, c) = a & b", "--json"], "").json()["count"], "2");
    assert_eq!(logic(&["entails", "-", "G = a & b"], "a\nb\n").status, 2);
}

#[test]
fn the_repl_reads_its_premises_together() {
    let run = logic(&["repl"], "tell AB\nask A\nnotation ab-and\nask B\n");
    assert!(run.err.contains("`notation ab-and`"), "{}", run.err);
    assert!(run.out.ends_with("Yes: B follows.\n"), "{}", run.out);
    let run = logic(&["repl"], "tell wet\nnotation boolean\nlist\n");
    assert!(run.err.contains("retract them first") && run.out.ends_with("1. wet\n"), "{}", run.out);
}

#[test]
fn a_proof_is_read_by_the_atoms_of_its_argument() {
    let proof = "k :PR\nkvl :vI 1\n";
    assert_eq!(
        logic(&["check-deduction", "k |- k v l", "-", "--json"], proof).json()["correct"],
        true
    );
    assert_eq!(logic(&["check-deduction", "F |- G", "-"], "F :PR\nG :X 1\n").status, 2);
    assert_eq!(logic(&["check", "k | l", "lvk", "--json"], "").json()["correct"], true);
}

fn grade(sheet: &str, answers: &str) -> casefile_runner::Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.txt");
    fs::write(&path, sheet).unwrap();
    logic(&["grade", path.to_str().unwrap(), "-", "--json"], answers)
}

#[test]
fn a_teacher_is_asked_once_and_each_question_keeps_its_meaning() {
    let questions = "1. Valid: T v K |- T\n2. Equivalent: k -> k, T\n3. DNF: k -> l\n";
    let answers = "1. no: T = false, K = true\n2. yes\n3. k'vl\n";
    let refusal = grade(&format!("Notation: textbook\n{questions}"), answers);
    assert_eq!(refusal.status, 2);
    assert!(refusal.err.contains("`Notation: textbook,tf-atoms`"), "{}", refusal.err);
    let marked = grade(&format!("Notation: textbook,tf-atoms\n{questions}"), answers);
    assert_eq!(marked.json()["students"][0]["score"], 3);

    let keyed = "1. Symbolise: Tea or food.\nKey: T: tea; F: food\nAnswer: T v F\n";
    assert_eq!(grade(keyed, "1. FvT").json()["students"][0]["score"], 1);
}

#[test]
fn a_stored_question_keeps_its_plain_atoms() {
    let question = json!({"topic": "normal-forms", "form": "dnf", "formula": "KvL -> p₁ | T | k'"});
    let file = json!({"version": 1, "questions": [question]}).to_string();
    assert_eq!(grade(&file, "1. ~KvL | p₁ | T | k'").json()["students"][0]["score"], 1);
}

#[test]
fn a_false_step_in_the_working_is_named() {
    let sheet = "1. NNF: ~(k & ~l)\n2. Equivalent: k -> l, ~l -> ~k\n";
    let marks = |answers| grade(sheet, answers).json()["students"][0].clone();
    let sound = marks("1. ~(k & ~l) ≡ ~k | ~~l ≡ ~k | l\n2. yes\nk -> l = ~k | l\n= ~l -> ~k");
    assert_eq!(sound["score"], 2);
    let unsound =
        marks("1. ~(k & ~l) ≡ ~k & l ≡ ~k | l\n2. yes\nk -> l = ~k | l\n= k | l by magic");
    assert_eq!(unsound["score"], 0);
    assert!(unsound["answers"][0]["feedback"].as_str().unwrap().contains("to ~k & l is false"));
    assert!(unsound["answers"][1]["feedback"].as_str().unwrap().contains("to k | l is false"));
}

#[test]
fn working_is_checked_however_it_is_set_out() {
    let mark = |question: &str, answer: &str| {
        let paper = crate::marking::marks(&format!("1. {question}"), &format!("Q1. {answer}"));
        let mark = &paper["answers"][0];
        if mark["flagged"].is_string() { "flagged".to_owned() } else { mark["correct"].to_string() }
    };
    let alike = "Equivalent: ¬(k → l), k ∧ ¬l";
    let unlike = "Equivalent: k → l, k ∨ l";
    for (question, answer, expected) in [
        (alike, "Yes, because ¬(k → l) ≡ ¬(¬k ∨ l) ≡ k ∧ ¬l", "true"),
        (alike, "Yes, because ¬(k → l) ≡ k ∨ l ≡ k ∧ ¬l", "flagged"),
        (alike, "yes\n¬(k → l) ≡ k ∨ m ≡ k ∧ ¬l", "flagged"),
        (alike, "yes\nLHS ≡ k ∨ l\n≡ RHS", "flagged"),
        (
            alike,
            "yes\n\\neg(k \\to l) &\\equiv k \\lor l \\\\\n&\\equiv k \\land \\neg l",
            "flagged",
        ),
        (alike, "yes\n¬(k → l) ↔ k ∨ l ↔ k ∧ ¬l", "flagged"),
        (alike, "yes\n¬(k ∨ l) ≡ ¬k ∨ ¬l", "flagged"),
        (unlike, "no: k = T, l = F\nk → l ≡ T → F ≡ F", "true"),
        (unlike, "no: k = T, l = F\nk → l ≡ ¬k ∨ l ≢ k ∨ l", "true"),
        ("Classify: k ∨ ¬k", "valid, since k ∨ ¬k ≡ k ≡ T", "flagged"),
        ("CNF: k → l", "k ≡ ¬k ∨ l", "flagged"),
        ("CNF: k → l", "F = ¬k ∨ l", "true"),
        ("CNF: k → l", "≡ k ∧ l\n≡ ¬k ∨ l", "flagged"),
        ("CNF: k → l", "k → l\n⇒ ¬k ∨ l", "flagged"),
        ("CNF: k → l", "k ↔ l", "false"),
        ("CNF: G = k & l", "l & k", "true"),
        ("Valid: W1,1 → W1,2, W1,2 |- W1,1", "no: ~\"W1,1\", W1,2", "true"),
    ] {
        assert_eq!(mark(question, answer), expected, "{answer}");
    }
}

#[test]
fn the_name_of_a_file_is_not_taken_for_an_atom() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rules"), "k | l\n").unwrap();
    let count = |formula| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_logic"));
        casefile_runner::Run::of(command.args(["count", formula]).current_dir(&folder), b"")
            .unwrap()
    };
    assert_eq!([count("rules").status, count("(rules)").status], [2, 0]);
}

#[test]
fn feedback_replaces_only_earlier_feedback() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("sheet.txt"), "1. Classify: k | ~k\n").unwrap();
    for name in ["class", "pages"] {
        fs::create_dir(path(name)).unwrap();
    }
    for student in ["Ada", "Ben"] {
        fs::write(path(&format!("class/{student}.txt")), "1. valid\n").unwrap();
    }
    let mark =
        || logic(&["grade", &path("sheet.txt"), &path("class"), "--feedback", &path("pages")], "");
    fs::write(path("pages/Ben.txt"), "Week 1, for Ben: key\n\nQ1. valid\n").unwrap();
    assert_eq!(mark().status, 2);
    assert_eq!(fs::read_dir(path("pages")).unwrap().count(), 1);
    fs::remove_file(path("pages/Ben.txt")).unwrap();
    assert_eq!([mark().status, mark().status], [0, 0]);
}
