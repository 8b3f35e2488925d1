title: The hinge loss
kind: definition
topic: foundations
provenance: {statement: ai-generated}
text: |
  For a label $y \in \{-1, 1\}$ and a real score $z$, the *hinge loss* is $\max(0, 1 - yz)$. It is convex and
  $1$-Lipschitz in $z$, and it is at least $1$ when the score has the wrong sign.
