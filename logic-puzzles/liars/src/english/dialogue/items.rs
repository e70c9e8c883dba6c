//! A numbered list that stands for the speakers: "Each makes a statement. 1. ... 2. ..."

use super::{Passage, Speech, narrations, speeches};
use crate::english::layout::{Marker, Run, Token};
use crate::model::{Key, Mention};

/// Whether `tokens` say that everybody speaks.
pub fn is_each_speaking(tokens: &[Token]) -> bool {
    let speaks = |at: usize| {
        let makes = tokens.is_at(at, "make|makes|made")
            && tokens[at..].iter().take(4).any(|token| token.is("$statement"));
        let tells = tokens.is_at(at, "says|said|tells|told")
            && !tokens[at..].has("truth|lies|lie|true|false");
        (makes || tells) && tokens[at.saturating_sub(3)..at].has("each")
    };
    (0..tokens.len()).any(speaks)
}

/// Where each is said to speak but nobody does, gives the numbered sentences to speakers 1, 2 and so on.
pub fn attribute(passages: &mut [Passage]) {
    if speeches(passages).next().is_some()
        || !narrations(passages).any(|narration| is_each_speaking(&narration.tokens))
    {
        return;
    }
    let mut number = 0;
    for passage in passages {
        let Passage::Narration(item) = passage else { continue };
        if item.counts()
            && item.tokens.first().is_some_and(|token| token.marker == Some(Marker::Number))
            && item.tokens.has("$be|$lying")
            && !is_each_speaking(&item.tokens)
        {
            number += 1;
            let speaker =
                Mention { key: Key::Label(number), name: number.to_string(), is_place: false };
            *passage = Passage::Speech(Speech::labelled(speaker, &item.tokens, item.span.clone()));
        }
    }
}
