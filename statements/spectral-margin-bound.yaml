title: The spectral margin bound, in outline
kind: theorem
topic: margins
provenance: {statement: ai-adapted}
sources:
  - Bartlett, Foster and Telgarsky, Spectrally-normalized margin bounds for neural networks, Theorem 1.1
text: |
  Draw $n$ independent points. With probability at least $1 - \delta$, every network $f$ of a given shape and every
  $\gamma > 0$ satisfy
  $$R(f) \le \hat{L}_\gamma(f) + \frac{8}{n} + C,$$
  where $R$ is the population error. The remainder $C$ is never negative. It grows with the spectral complexity of $f$
  and with $1/\gamma$ and $1/\delta$. This outline leaves out its exact form.
facts:
  F1:
    text: $\hat{L}_\gamma$ is the empirical margin loss.
    uses: [multiclass-margin]
  F2:
    text: The size of a network is its spectral complexity.
    uses: [spectral-complexity]
  F3:
    text: $R$ is the risk under the zero-one loss.
    uses: [risk]
