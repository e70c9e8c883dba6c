//! Names cut to the width of a column, so that each still tells whose it is.

use casefile_io::clip;

use crate::names::fold;

/// Each of `names` in at most `room` columns. Names that start alike keep their first letter and
/// then go on from where they differ, as `Mrk` and `Mri`. A seat's number is the last resort.
pub(super) fn heads(names: &[&str], room: usize) -> Vec<String> {
    let head = |name: &str| {
        let start = clip(name, room);
        let looks_alike = |other: &&&str| **other != name && fold(clip(other, room)) == fold(start);
        let shared =
            |other: &&str| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        match names.iter().filter(looks_alike).map(shared).max() {
            Some(shared) if start != name => {
                let last_shown = shared.min(name.chars().count() - 1);
                let from = (last_shown + 2).saturating_sub(room).max(1);
                let letters = name.chars().take(1).chain(name.chars().skip(from));
                clip(&letters.collect::<String>(), room).to_owned()
            }
            _ => start.to_owned(),
        }
    };
    let heads: Vec<String> = names.iter().map(|name| head(name)).collect();
    let distinct = |(index, head): (usize, &String)| {
        if head == names[index] || heads.iter().filter(|other| *other == head).count() == 1 {
            return head.clone();
        }
        let number = (index + 1).to_string();
        format!("{}{number}", clip(head, room.saturating_sub(number.len())))
    };
    heads.iter().enumerate().map(distinct).collect()
}

#[cfg(test)]
mod tests {
    use super::heads;

    #[test]
    fn names_that_start_alike_are_told_apart() {
        assert_eq!(heads(&["Mum", "Mark", "Maria", "Nick"], 3), ["Mum", "Mrk", "Mri", "Nic"]);
        assert_eq!(heads(&["Mum", "Mark", "Maria"], 5), ["Mum", "Mark", "Maria"]);
        assert_eq!(heads(&["Christine", "Christopher", "Chr"], 3), ["Cti", "Cto", "Chr"]);
        assert_eq!(heads(&["Ann", "Anna", "太郎"], 3), ["Ann", "Ana", "太"]);
    }
}
