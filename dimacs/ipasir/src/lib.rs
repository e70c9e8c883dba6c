//! Casefile's SAT solver through IPASIR. `include/ipasir.h` describes each function.
//!
//! A `solver` argument is null, which does nothing, or a pointer from [`ipasir_init`] that has not been
//! released and that no other call is using. That is the invariant of every `unsafe` function here.

#![expect(unsafe_code, reason = "this is the C interface")]
#![expect(clippy::missing_safety_doc, reason = "the invariant is stated once, above")]

mod state;

use std::ffi::{c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use state::State;

/// The caller's pointer for a callback.
#[derive(Clone, Copy)]
struct Data(*mut c_void);

// SAFETY: it is never read, only handed back, on the thread that calls `ipasir_solve`.
unsafe impl Send for Data {}
// SAFETY: as above.
unsafe impl Sync for Data {}

impl Data {
    /// A closure that named the field would capture the bare pointer, which is not `Send`.
    fn pointer(self) -> *mut c_void {
        self.0
    }
}

/// Runs `action`. If the solver is null or broken, or the action panics, the result is 0.
unsafe fn guarded<T: Default>(solver: *mut c_void, action: impl FnOnce(&mut State) -> T) -> T {
    // SAFETY: by the invariant, this is the only reference to a live `State`.
    let state = unsafe { solver.cast::<State>().as_mut() };
    let Some(state) = state.filter(|state| !state.is_broken) else { return T::default() };
    catch_unwind(AssertUnwindSafe(|| action(state))).unwrap_or_else(|_| {
        state.is_broken = true;
        T::default()
    })
}

/// The library's name and version.
#[unsafe(no_mangle)]
pub extern "C" fn ipasir_signature() -> *const c_char {
    concat!("casefile-", env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A solver with no clauses.
#[unsafe(no_mangle)]
pub extern "C" fn ipasir_init() -> *mut c_void {
    catch_unwind(|| Box::into_raw(Box::<State>::default()).cast()).unwrap_or_default()
}

/// Frees a solver.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ipasir_release(solver: *mut c_void) {
    if !solver.is_null() {
        // SAFETY: by the invariant, it came from `Box::into_raw` and is freed only here.
        let state = unsafe { Box::from_raw(solver.cast::<State>()) };
        _ = catch_unwind(AssertUnwindSafe(|| drop(state)));
    }
}

/// Adds a literal to a clause, or ends the clause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ipasir_add(solver: *mut c_void, lit_or_zero: i32) {
    // SAFETY: the caller keeps the invariant.
    unsafe { guarded(solver, |state| state.add(lit_or_zero)) }
}

/// Takes a literal as true in the next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ipasir_assume(solver: *mut c_void, lit: i32) {
    // SAFETY: the caller keeps the invariant.
    unsafe { guarded(solver, |state| state.assume(lit)) }
}

/// Solves the clauses under the assumptions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ipasir_solve(solver: *mut c_void) -> c_int {
    // SAFETY: the caller keeps the invariant.
    unsafe { guarded(solver, State::solve) }
}

/// The literal or its negation, whichever the model has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ipasir_val(solver: *mut c_void, lit: i32) -> i32 {
    // SAFETY: the caller keeps the invariant.
    unsafe { guarded(solver, |state| state.value(lit)) }
}

/// Whether an assumption was needed to rule out a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ipasir_failed(solver: *mut c_void, lit: i32) -> c_int {
    // SAFETY: the caller keeps the invariant.
    unsafe { guarded(solver, |state| state.has_failed(lit).into()) }
}

/// Sets the callback that can stop a call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ipasir_set_terminate(
    solver: *mut c_void,
    data: *mut c_void,
    terminate: Option<extern "C" fn(*mut c_void) -> c_int>,
) {
    let data = Data(data);
    let terminate =
        terminate.map(|terminate| Arc::new(move || terminate(data.pointer()) != 0) as _);
    // SAFETY: the caller keeps the invariant.
    unsafe { guarded(solver, |state| state.set_terminate(terminate)) }
}

/// Sets the callback that gets learned clauses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ipasir_set_learn(
    solver: *mut c_void,
    data: *mut c_void,
    max_length: c_int,
    learn: Option<extern "C" fn(*mut c_void, *mut i32)>,
) {
    let data = Data(data);
    let longest = learn.and(max_length.try_into().ok()).unwrap_or(0);
    let learn = move |clause: &mut [i32]| {
        if let Some(learn) = learn {
            learn(data.pointer(), clause.as_mut_ptr());
        }
    };
    // SAFETY: the caller keeps the invariant.
    unsafe { guarded(solver, |state| state.set_learn(longest, learn)) }
}
