x :- not y.
y :- not x.
:- y.
