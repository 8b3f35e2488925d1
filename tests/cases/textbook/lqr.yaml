title: A discrete-time regulator by Riccati iteration
let: |
  import numpy as np
  A = np.array([[1, 0.1], [0, 1]])
  B = np.array([[0.005], [0.1]])
  Q = np.eye(2)
  R = np.array([[0.5]])
  gain = lambda P: np.linalg.solve(R + B.T @ P @ B, B.T @ P @ A)
  riccati = lambda P: Q + A.T @ P @ (A - B @ gain(P))
  P = lambda k: Q if k == 0 else riccati(P(k - 1))
claims:
  cost: P(5) ≈ [[5.9602, 1.3044], [1.3044, 5.5250]]
  feedback: gain(P(5)) ≈ [[0.2878, 1.0329]]
  symmetric: np.allclose(P(5), P(5).T)
