//! Lists of names as people type them: `Ida, Jon and Kai`.

pub(super) const QUOTES: [char; 3] = ['"', '“', '”'];
const JOINERS: [&str; 2] = ["and", "&"];

fn is_joiner(word: &str) -> bool {
    JOINERS.iter().any(|joiner| word.eq_ignore_ascii_case(joiner))
}

/// What stands before and after the first "and" of `item` that is not in quotes.
fn around_joiner(item: &str) -> Option<(&str, &str)> {
    let start_of = |word: &str| word.as_ptr() as usize - item.as_ptr() as usize;
    let is_quoted = |word: &str| item[..start_of(word)].matches(QUOTES).count() % 2 == 1;
    let joiner = item.split_whitespace().find(|word| is_joiner(word) && !is_quoted(word))?;
    let start = start_of(joiner);
    Some((item[..start].trim(), item[start + joiner.len()..].trim()))
}

fn ends_in_number(item: &str) -> bool {
    item.trim_end_matches(')').ends_with(|c: char| c.is_ascii_digit())
}

/// Names parted by commas or, if there is no comma, by spaces. An "and" parts the last two.
pub(crate) fn names_in(text: &str) -> Vec<&str> {
    let mut names: Vec<&str> = if text.contains([',', ';']) {
        text.split([',', ';']).map(str::trim).collect()
    } else {
        text.split_whitespace().filter(|word| !is_joiner(word)).collect()
    };
    names.retain(|name| !name.is_empty());
    if let Some((last, earlier)) = names.split_last()
        && let Some((before, after)) = around_joiner(last)
    {
        // "Ann and Bo, Cy and Di" are two teams, and so is the last of "Ann 9, Cy and Di 9".
        let are_teams = earlier.iter().any(|name| around_joiner(name).is_some());
        let shares_a_hand = earlier.iter().all(|name| ends_in_number(name))
            && ends_in_number(after)
            && !ends_in_number(before);
        if before.is_empty() || !are_teams && !shares_a_hand {
            names.pop();
            names.extend([before, after]);
        }
    }
    let names = names.into_iter().map(|name| name.trim_matches(QUOTES));
    names.filter(|name| !name.is_empty()).collect()
}

/// A list that [`names_in`] reads back as `names`.
pub(crate) fn as_list<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let quoted = |name: S| {
        let name = name.as_ref();
        let needs_quotes = around_joiner(name).is_some() || name.contains('#');
        if needs_quotes { format!("\"{name}\"") } else { name.to_owned() }
    };
    let names: Vec<String> = names.into_iter().map(quoted).collect();
    match &names[..] {
        [only] if only.contains(' ') => format!("{only},"),
        _ => names.join(", "),
    }
}
