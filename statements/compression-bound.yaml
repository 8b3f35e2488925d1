title: A risk bound for compressed classifiers
kind: theorem
topic: compression
provenance: {statement: ai-generated}
text: |
  Train $f$ on $n$ independent points. Suppose that, with probability one, the member $g$ that is chosen from a codebook
  of size $N$ compresses $f$ on the sample with tolerance $\gamma/2$. Then, with probability at least $1 - \delta$,
  $$R(g) \le \hat{L}_\gamma(f) + \sqrt{\frac{\log(N/\delta)}{2n}}.$$
  The bound is on the population error of $g$. It says nothing of that of $f$.
facts:
  F1:
    text: Compression moves each score on the sample by the tolerance at most.
    uses: [score-compression]
  F2:
    text: $\hat{L}_\gamma$ is the empirical margin loss.
    uses: [multiclass-margin]
  F3:
    text: Each member of the codebook has an empirical risk close to its risk.
    uses: [hoeffding-inequality]
