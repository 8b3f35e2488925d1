title: Pruning one hidden layer
kind: theorem
topic: pruning
provenance: {statement: ai-generated}
text: |
  Let $\Phi = \sum_{i=1}^n w_i f_i$, where each hidden unit $f_i$ has norm at most $1$ in $L^2(\mu)$. For each $k \ge 1$
  there are a set $I$ of at most $k$ units and coefficients $c_i$ with
  $$\Bigl\lVert \Phi - \sum_{i \in I} c_i f_i \Bigr\rVert_{L^2(\mu)} \le \frac{\lVert w \rVert_1}{\sqrt{k}}.$$
facts:
  F1:
    text: With one hidden layer and no output bias, a score is a weighted sum of the hidden units.
    uses: [relu-network]
  F2:
    text: $\Phi$ lies in the convex hull of the functions $\pm \lVert w \rVert_1 f_i$.
    uses: [convex-hull-lemma]
