title: Knots and B-splines
kind: definition
topic: splines
provenance: {statement: ai-generated}
text: |
  Take knots $t_0 \le t_1 \le \dots \le t_m$. The *B-spline* $B_{i,0}$ is $1$ on $[t_i, t_{i+1})$ and $0$ elsewhere, and
  $$B_{i,k}(x) = \frac{x - t_i}{t_{i+k} - t_i} B_{i,k-1}(x) + \frac{t_{i+k+1} - x}{t_{i+k+1} - t_{i+1}} B_{i+1,k-1}(x),$$
  where a fraction whose denominator is zero counts as $0$. The knots are *clamped* for degree $k$ if each end occurs
  exactly $k + 1$ times.
