title: Contrastive learning with hidden classes
kind: definition
topic: contrastive-learning
provenance: {statement: ai-generated}
text: |
  Each hidden class $c$ has a law $D_c$ of augmented inputs. A *positive pair* is two independent draws from the law of
  one random class, and a *negative point* is a draw from that of a fresh random class. The learner sees triplets of a
  pair and a negative point, but never a class. Its representation is judged by the risk of the best linear classifier
  of the classes on top of it.
facts:
  F1:
    text: The risk is the expected loss.
    uses: [risk]
