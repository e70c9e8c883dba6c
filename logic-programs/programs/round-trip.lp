% A Hamiltonian cycle on an n by n grid. `reached` is a positive loop: without the check for
% unfounded sets, several small cycles would pass for one.
#const n = 4.

town((1..n, 1..n)).
road((R, C), (R2, C2)) :- town((R, C)), town((R2, C2)), |R - R2| + |C - C2| = 1.

{ go(A, B) : road(A, B) } = 1 :- town(A).
{ go(A, B) : road(A, B) } = 1 :- town(B).
reached(B) :- go((1, 1), B).
reached(B) :- reached(A), go(A, B).
:- town(A), not reached(A).

#show go/2.
