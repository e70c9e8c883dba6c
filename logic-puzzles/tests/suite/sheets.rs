//! A teacher's own sheet, from typing it to the gradebook.

use std::io::Write;
use std::path::Path;

use logic_puzzles::Source;
use logic_puzzles::course::sheets::Sheet;
use serde_json::json;

use crate::marking::marks;
use crate::program::logic;

const SHEET: &str = "\
Title: Week #5
Notation: forallx
Rules: basic
Work alone.

1. Prove: T -> S |- ~S -> ~T  (2.5 points)

Key:
  R: the road is wet
  F: there is fog

Now some English.
2) Symbolize: The road is wet unless there is fog.
   Answer: R v F
Q3. [3 marks] Tree: A v B, ~A
4. Valid?: A > B
   B
   ∴ A
";

fn path(folder: &Path, name: &str) -> String {
    folder.join(name).to_str().unwrap().to_owned()
}

fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> String {
    std::fs::write(folder.join(name), content).unwrap();
    path(folder, name)
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_typed_sheet_keeps_its_points_rules_and_notation_as_a_questions_file() {
    let saved = json!(
        Sheet::read(&Source::new("sheet", SHEET), &logic_puzzles::Engine::default()).unwrap()
    )
    .to_string();
    assert_eq!(
        json!(
            Sheet::read(&Source::new("saved", &saved), &logic_puzzles::Engine::default()).unwrap()
        )
        .to_string(),
        saved
    );
    let key = logic(&["exercises", "--from", "-", "--key"], SHEET).out;
    assert!(key.starts_with("Week #5: key"));
    let answers = "Q1.\nT > S :PR\n  ~S :AS\n  ~T :MT 1,2\n~S > ~T :>I 2-3\nQ2. FvR";
    for sheet in [SHEET, &saved] {
        assert_eq!(marks(sheet, &key)["score"], 7.5);
        let paper = marks(sheet, answers);
        assert!(
            paper["score"] == 1
                && paper["answers"][0]["feedback"].as_str().unwrap().contains("MT may not be used")
        );
    }
}

#[test]
fn a_sheet_is_checked_on_loading() {
    for (sheet, line, why) in [
        ("\n1. Prove: A | B |- A", 2, "not valid"),
        ("1. Counterexample: A |- A", 1, "is valid"),
        ("Rules: basic, no IP\n1. Prove: ~~A |- A", 2, "no proof was found"),
        ("1. Table: A\n3. Table: B", 2, "this is question 2"),
        ("1. Tabel: A", 1, "no task"),
        ("1. Table: A\n\nProve: A |- A", 3, "no number"),
        ("Pionts: 2\n1. Table: A", 1, "did you mean `points`"),
        ("1. Table: avb", 1, "two readings"),
        ("1. Symbolise: It rains.\nAnswer: R", 1, "the key lacks R"),
        ("1. Table: A\nAnswer: TF", 2, "worked out"),
        ("Just words.", 1, "no question"),
        ("1. Satisfiable:\n  - A", 2, "bullet"),
        ("1. Table: A\n\nQuestion 2: Table: B", 3, "looks like a question"),
        ("Allowed rules: basic\n1. Prove: A |- A", 1, "did you mean `rules`"),
        ("1. Table: A\n\nPoints: 5", 3, "no question follows"),
    ] {
        let error = Sheet::read(&Source::new("sheet", sheet), &logic_puzzles::Engine::default())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(&format!("line {line},")) && error.contains(why),
            "{sheet}: {error}"
        );
    }
}

#[test]
fn each_student_is_marked_against_their_own_sheet() {
    for source in [&["--topic", "deduction", "--topic", "tables"][..], &["--from", "-"]] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let (class, week) =
            (write(folder, "class.txt", "Zoë van Dam\n../Li Wei\n"), path(folder, "week"));
        assert_eq!(
            logic(&[&["exercises", "--students", &class, "--out", &week], source].concat(), SHEET)
                .status,
            0
        );
        let key = std::fs::read(folder.join("week/keys/Zoë van Dam.txt")).unwrap();
        let files = zip(&[
            ("vandamzoë_LATE_7_70_a.txt", &key),
            ("weili_8_80_copied.txt", &key),
            ("nobody_9_90_a.txt", &key),
        ]);
        let grades =
            logic(&["grade", &week, &write(folder, "all.zip", files), "--json"], "").json();
        let [nobody, zoe, li] = &grades["students"].as_array().unwrap()[..] else {
            panic!("{grades}")
        };
        assert!(nobody["error"].as_str().unwrap().contains("no sheet"));
        assert!(zoe["score"] == grades["out_of"] && li["score"] != grades["out_of"], "{grades}");
    }
}

#[test]
fn a_moodle_export_gives_a_worksheet_pages_and_the_commonest_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let sheet = write(folder, "sheet.txt", "1. Classify: p\n2. Prove: |- p -> p");
    let files = zip(&[
        ("Ada Byron_11_assignsubmission_file_/a.txt", b"Q1. valid"),
        ("Ada Byron_12_assignsubmission_file_a.txt", b"Q1. valid"),
        (
            "Cy_13_assignsubmission_onlinetext/onlinetext.html",
            b"<p>Q1. valid or not</p><p>Q2.<br>&nbsp;&nbsp;p :AS<br>p -&gt; p :-&gt;I 1-1</p>",
        ),
        ("Di_14_assignsubmission_file/huge.txt", &vec![b'Q'; 1 << 20]),
        ("__MACOSX/._a.txt", b"\0"),
    ]);
    let files = write(folder, "all.zip", files);
    let text = logic(&["grade", &sheet, &files, "--feedback", &path(folder, "pages")], "").out;
    for expected in [
        "Ada Byron (12): 0 of 2",
        "Cy: 1 of 2, and 1 answer flagged",
        "> valid or not",
        "limit of 256 KiB",
        "Q1, 2 students",
    ] {
        assert!(text.contains(expected), "{expected}\n{text}");
    }
    let own_folder = folder.to_str().unwrap();
    assert!(
        logic(&["grade", &sheet, own_folder, "--feedback", own_folder], "")
            .err
            .contains("among the answers")
    );
    let page =
        std::fs::read_to_string(folder.join("pages/Cy_13_assignsubmission_file_feedback.txt"))
            .unwrap();
    assert!(page.contains("Left to the teacher") && page.contains("1 of 1. Right."), "{page}");

    let worksheet = logic(
        &["grade", &sheet, &files, "--gradebook", "moodle", "--rulings", "-"],
        "cy, q1: 0.5\nDi Q2: right",
    )
    .out;
    assert!(
        worksheet.starts_with("Identifier,")
            && worksheet.contains("14,Di,1,")
            && worksheet.contains("Participant 13,Cy,1.5,-,"),
        "{worksheet}"
    );
    assert_eq!(logic(&["grade", &sheet, &files, "--gradebook", "canvas"], "").status, 2);
}

#[test]
fn a_slow_answer_is_flagged_and_holds_up_nobody() {
    // Fourteen pigeons in thirteen holes.
    let sits = |pigeon: usize, hole: usize| format!("x{pigeon}_{hole}");
    let homes = (0..14).map(|pigeon| {
        format!("({})", (0..13).map(|hole| sits(pigeon, hole)).collect::<Vec<_>>().join("|"))
    });
    let holes = (0..13).map(|hole| {
        format!(
            "atmost(1,{})",
            (0..14).map(|pigeon| sits(pigeon, hole)).collect::<Vec<_>>().join(",")
        )
    });
    let hard = homes.chain(holes).collect::<Vec<_>>().join("&");
    let paper = marks("1. CNF: p\n2. CNF: q", &format!("Q1. p | {hard}\nQ2. q"));
    assert!(paper["answers"][0]["flagged"].is_string() && paper["score"] == 1, "{paper}");
}

#[test]
fn two_files_of_one_name_are_both_marked() {
    let mut handed_in = logic_puzzles::course::marking::HandedIn::default();
    for answer in ["Q1. valid", "Q1. contingent"] {
        handed_in.add("answers.txt", Ok::<_, String>(answer.as_bytes())).unwrap();
    }
    assert_eq!(handed_in.submissions().len(), 2);
}
