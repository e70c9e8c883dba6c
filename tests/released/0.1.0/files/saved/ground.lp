item(1).
item(2).
item(3).
{ take(1) }.
{ take(2) }.
{ take(3) }.
:~ take(1). [1@0]
:~ take(2). [2@0]
:~ take(3). [3@0]
:- not #count { 0,take(1) : take(1); 0,take(2) : take(2); 0,take(3) : take(3) } = 2.
#show take/1.
