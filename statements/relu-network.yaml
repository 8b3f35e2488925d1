title: Layered networks and their predictions
kind: definition
topic: foundations
provenance: {statement: ai-generated}
text: |
  A *layered network* applies affine maps in turn, with an activation on each coordinate between one map and the next.
  The usual activation is $\mathrm{relu}(t) = \max(0, t)$. The last map gives one *score* for each class, and the network
  predicts the first class whose score is highest.
