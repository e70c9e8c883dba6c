//! Answer-set programs. The ground program reads back.
#![no_main]

mod limits;

use libfuzzer_sys::fuzz_target;
use logic_programs::asp::{Program, Task};

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = casefile_io::decode(bytes) else { return };
    let limits = limits::small();
    let read = |text: &str| {
        let mut program = Program::new();
        program.add(text).map(|()| program)
    };
    let _ = Program::new().define(&text);
    if let Ok(ground) = read(&text).and_then(|program| program.ground(&limits)) {
        ground.search(Task::default()).take(3).for_each(drop);
        if let Err(error) = read(&ground.to_string()) {
            assert!(error.to_string().contains("more than"), "{error}\n{ground}");
        }
        let _ = read(&text)
            .and_then(|program| program.trace(&limits))
            .map(|trace| trace.take(20).count());
    }
});
