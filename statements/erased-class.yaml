title: An augmentation that drops the class leaves a hinge risk of 1
topic: contrastive-learning
provenance: {statement: ai-generated, proof: ai-generated}
text: |
  A raw input is a pair $(c, n)$ of independent fair signs: the class $c$ and some noise $n$. The augmentation
  $T(c, n) = n$ keeps the noise and throws the class away.

  After it, positive pairs look exactly like two unrelated draws, so contrastive training has nothing to learn from.
  Whatever representation it returns, the best linear classifier on top has a hinge risk of {{risk(0, 0)}}, which is
  what the constant score $0$ achieves.
sources:
  - Ting Chen et al., A Simple Framework for Contrastive Learning of Visual Representations, Section 3
facts:
  F1:
    text: A positive pair shares a hidden class. A negative point has a class of its own.
    uses: [latent-class-model]
  F2:
    text: A score $z$ for a point of class $c$ costs $\max(0, 1 - cz)$.
    uses: [hinge-loss]
  A1: The representation is deterministic and sees only the augmented input.
symbols:
  U: a fair sign
  D: the law of an augmented input of one class
  D_sim: the law of a positive pair
  D_neg: the law of a negative point
let: |
  U = uniform({-1, 1})
  T(c, n) = n
  D(c) = law(T(c, n) for n in U)
  D_neg = law(x for c in U for x in D(c))
  D_sim = law((x, z) for c in U for x in D(c) for z in D(c))
  hinge(t) = max(0, 1 - t)
  # Any representation and weight vector give one real score for each of the two inputs.
  risk(a, b) = E(hinge(c * (a if x = 1 else b)) for c in U for x in D(c))
claims:
  same_law: D(1) = D(-1) = U = D_neg
  pairs_independent: D_sim = law((x, z) for x in D_neg for z in D_neg)
  triplets: law((x, z, w) for (x, z) in D_sim for w in D_neg) = law((x, z, w) for x in U for z in U for w in U)
  pointwise: all((hinge(z) + hinge(-z)) / 2 >= 1 for z in Real)
  lower_bound: all(risk(a, b) >= 1 for a in Real for b in Real)
  attained: risk(0, 0) = 1
steps:
  - id: 1.1
    by: [given, F1]
    text: 'Both classes give the same augmented input, and so does their mixture: {{same_law}}.'
    claims: [same_law]
  - id: 1.2
    by: [step 1.1, F1]
    text: Sharing a class therefore ties nothing together. A training triplet is three independent fair signs.
    claims: [pairs_independent, triplets]
  - id: 2.1
    by: [A1]
    text: |
      There are two augmented inputs, so a representation followed by a linear map comes down to two real scores,
      $a$ and $b$.
  - id: 3.1
    by: [step 1.1, step 2.1, F2, cases]
    text: |
      Each score meets both classes equally often, and its two losses average at least $1$. The scores $a = b = 0$
      reach that value.
    claims: [pointwise, lower_bound, attained]
