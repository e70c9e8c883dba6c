//! The order in which atoms are shown.

use sat_core::Formula;

/// The atoms of `formula` in dictionary order, with numbers by value: `p2` before `p10`.
pub(crate) fn sorted_atoms(formula: &Formula) -> Vec<&str> {
    let mut atoms = formula.atoms();
    atoms.sort_by_cached_key(|&name| (sort_key(name), name));
    atoms
}

/// `name` in lower case, with each run of digits led by its length.
fn sort_key(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    let lower = name.to_lowercase();
    for run in lower.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', u8::try_from(run.len() - zeros).unwrap_or(u8::MAX)]);
        }
        key.extend(&run[zeros..]);
    }
    key
}
