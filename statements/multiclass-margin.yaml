title: Margins and the empirical margin loss
kind: definition
topic: margins
provenance: {statement: ai-generated}
text: |
  The *margin* of the scores $s$ at a point $(x, y)$ is the lead of the true class over its best rival,
  $$s(x)_y - \max_{j \ne y} s(x)_j.$$
  For $\gamma > 0$, the *empirical margin loss* $\hat{L}_\gamma(s)$ is the share of the sample whose margin is at most
  $\gamma$.
facts:
  F1:
    text: A network gives each class a score.
    uses: [relu-network]
  F2:
    text: The share of a sample is an empirical risk.
    uses: [risk]
