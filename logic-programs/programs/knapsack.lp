% Pack the most value within a weight. The items' weights and values are made up by arithmetic.
#const n = 12.

item(I, (I*29) \ 31 + 8, (I*43) \ 37 + 8) :- I = 1..n.

{ pack(I) : item(I, _, _) }.
:- #sum { Weight, I : pack(I), item(I, Weight, _) } > 9*n.

#maximize { Value, I : pack(I), item(I, _, Value) }.
#show pack/1.
