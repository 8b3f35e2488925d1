title: A gradient step of logistic regression
let: |
  import numpy as np
  from scipy.special import expit
  X = np.c_[np.ones(4), [0.5, 1.5, 2.5, 3.5]]
  y = np.array([0, 0, 1, 1])
  w = np.zeros(X.shape[1]) + [-1, 0.5]
  p = expit(X.dot(w))
  H = X.T @ (X * (p * (1 - p)).reshape(-1, 1))
claims:
  loss: -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) ≈ 0.4814
  newton_step: w - np.linalg.solve(H, X.T @ (p - y)) ≈ [-3.5377, 1.7688]
  accuracy: np.mean((p > 0.5) == y) ≈ 1.0000
  wrong_loss:
    claim: -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) ≈ 0.4824
    expect: refuted
