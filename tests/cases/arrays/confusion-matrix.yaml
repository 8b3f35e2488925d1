title: Precision, recall and F1 of a classifier
let: |
  import numpy as np
  y_true = np.array([1, 0, 1, 1, 0, 1, 0, 0, 1, 0])
  scores = np.array([0.9, 0.6, 0.7, 0.4, 0.2, 0.8, 0.3, 0.55, 0.65, 0.1])
  y_pred = (scores >= 0.5).astype(int)
  tp = np.sum((y_pred == 1) & (y_true == 1))
  precision = tp / y_pred.sum()
  recall = tp / y_true.sum()
  auc = np.mean(scores[y_true == 1][:, None] > scores[y_true == 0][None, :])
claims:
  accuracy: (y_pred == y_true).mean() ≈ 0.7000
  f1: 2 * precision * recall / (precision + recall) ≈ 0.7273
  area: auc ≈ 0.9200
  wrong_accuracy:
    claim: (y_pred == y_true).mean() ≈ 0.7010
    expect: refuted
