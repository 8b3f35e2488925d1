title: Jacobi iteration for a discrete Poisson equation
let: |
  import numpy as np
  n = 4
  A = 2 * np.eye(n) - np.eye(n, k=1) - np.eye(n, k=-1)
  b = np.ones(n)
  D = np.diag(A)
  x = lambda k: np.zeros(n) if k == 0 else (b - (A - np.diagflat(D)) @ x(k - 1)) / D
claims:
  iterate: x(10) ≈ [1.7725, 2.6318, 2.6318, 1.7725]
  error: np.linalg.norm(x(10) - np.linalg.solve(A, b), np.inf) ≈ 0.3682
