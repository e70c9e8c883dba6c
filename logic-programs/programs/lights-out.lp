% Lights Out with every lamp on. A press flips a lamp and its neighbours; press as few as can be.
#const n = 5.

lamp(1..n, 1..n).
lit(R, C) :- lamp(R, C).
flips(R, C, R2, C2) :- lamp(R, C), lamp(R2, C2), |R - R2| + |C - C2| <= 1.

{ press(R, C) } :- lamp(R, C).
odd(R, C) :- lamp(R, C), N = #count { R2, C2 : press(R2, C2), flips(R2, C2, R, C) }, N \ 2 = 1.
:- lit(R, C), not odd(R, C).
:- odd(R, C), not lit(R, C).

#minimize { 1, R, C : press(R, C) }.
#show press/2.
