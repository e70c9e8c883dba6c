right(a, b). right(b, c). sokoban(a). box(b). storage(c).
