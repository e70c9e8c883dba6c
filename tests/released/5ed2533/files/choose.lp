#const n=2.
item(1..3).
{ take(I) : item(I) } = n.
#show take/1.
