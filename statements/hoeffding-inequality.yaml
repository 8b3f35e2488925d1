title: Hoeffding's inequality for a fixed predictor
kind: theorem
topic: foundations
provenance: {statement: ai-generated}
text: |
  Fix a predictor $h$ before drawing $n$ independent points, and let the loss lie in $[0, 1]$. For each $t > 0$,
  $$\Pr\bigl(R(h) - \hat{R}_S(h) \ge t\bigr) \le e^{-2nt^2}.$$
facts:
  F1:
    text: $R$ is the risk, and $\hat{R}_S$ the empirical risk.
    uses: [risk]
