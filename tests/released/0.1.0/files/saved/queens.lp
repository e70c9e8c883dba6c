% n queens, none of which attacks another. Try -c n=10.
#const n = 8.

{ queen(Row, 1..n) } = 1 :- Row = 1..n.
:- Column = 1..n, not { queen(1..n, Column) } = 1.
:- Sum = 2..2*n, 2 { queen(Row, Sum-Row) : Row = 1..n }.
:- Gap = 1-n..n-1, 2 { queen(Row, Row+Gap) : Row = 1..n }.
