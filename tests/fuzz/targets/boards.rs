//! Every kind of board, level, cave and scramble.
#![no_main]

use libfuzzer_sys::fuzz_target;
use logic_puzzles::{
    planning::Size, planning::cube, planning::lights_out, planning::pegs, planning::sokoban,
    planning::tiles, planning::wumpus,
};

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = casefile_io::decode(bytes) else { return };
    let _ = (text.parse::<Size>(), text.parse::<wumpus::Cave>(), cube::parse_turns(&text));
    let _ = text.parse::<lights_out::Board>().map(|board| board.to_cnf());
    let _ = text.parse::<pegs::Board>().map(|board| (board.to_string(), board.jumps()));
    let _ = text.parse::<tiles::Board>().map(|board| board.ordered());
    let _ = sokoban::Level::parse(&text, 1).map(|level| level.replay(&[]));
});
