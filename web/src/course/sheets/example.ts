export const EXAMPLE_SHEET = `Title: A first sheet
Feedback: yes
Hints: yes

Key:
  K: the kettle is on
  L: the lamp is lit

1. Symbolise: The lamp is lit only if the kettle is not on.
   Answer: L -> ~K
2. Table: K -> (K & L)
3. Valid: K | L, K |- ~L
4. Prove: K & L |- L & K  (2 points)
`;
