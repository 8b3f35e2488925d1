title: Gini impurity and information gain of a split
let: |
  import numpy as np
  x = np.array([2.7, 1.3, 3.6, 4.1, 0.9, 3.1])
  y = np.array([0, 0, 1, 1, 0, 1])
  def gini(labels):
      p = np.bincount(labels) / labels.size
      return 1 - np.sum(p ** 2)
  def impurity(t):
      left = x <= t
      return left.mean() * gini(y[left]) + (~left).mean() * gini(y[~left])
  thresholds = (np.sort(x)[1:] + np.sort(x)[:-1]) / 2
claims:
  impurities: "[impurity(t) for t in thresholds] ≈ [0.4000, 0.2500, 0.0000, 0.2500, 0.4000]"
  best: thresholds[np.argmin([impurity(t) for t in thresholds])] ≈ 2.9000
  wrong_impurities:
    claim: "[impurity(t) for t in thresholds] ≈ [0.4000, 0.2500, 0.0000, 0.2500, 0.4010]"
    expect: refuted
