title: Sparse averages in a convex hull
kind: lemma
topic: pruning
provenance: {statement: ai-generated}
text: |
  Let $G$ be a set of vectors of norm at most $B$ in a Hilbert space, and let $v$ lie in its convex hull. For each
  $k \ge 1$ there are $g_1, \dots, g_k \in G$, not necessarily distinct, with
  $$\Bigl\lVert v - \frac{1}{k} \sum_{i=1}^k g_i \Bigr\rVert \le \frac{B}{\sqrt{k}}.$$
