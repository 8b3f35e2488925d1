title: Three steps of a Kalman filter
let: |
  import numpy as np
  F = np.array([[1, 1], [0, 1]])
  H = np.array([[1, 0]])
  z = [1.1, 1.9, 3.2]
  def estimate(k):
      if k == 0:
          return np.zeros(2), 10 * np.eye(2)
      x, P = estimate(k - 1)
      x = F @ x
      P = F @ P @ F.T + 0.01 * np.eye(2)
      K = P @ H.T / (H @ P @ H.T + 0.25)
      return x + K @ (z[k - 1] - H @ x), (np.eye(2) - K @ H) @ P
  x, P = estimate(3)
claims:
  state: x ≈ [3.1054, 1.0384]
  variances: np.diag(P) ≈ [0.2052, 0.1351]
