% Colour the squares of a board so that squares a queen's move apart differ.
#const n = 5.
#const colours = 5.

square((1..n, 1..n)).
edge((R, C), (R2, C2)) :- square((R, C)), square((R2, C2)), (R, C) < (R2, C2),
    (R - R2) * (C - C2) * (|R - R2| - |C - C2|) = 0.

{ colour(S, 1..colours) } = 1 :- square(S).
:- edge(S, T), colour(S, K), colour(T, K).

#show colour/2.
