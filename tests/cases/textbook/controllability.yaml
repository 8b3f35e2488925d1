title: Controllability and stability of a third-order system
let: |
  import numpy as np
  from numpy.linalg import matrix_rank, matrix_power
  A = np.array([[0, 1, 0], [0, 0, 1], [-6, -11, -6]])
  B = np.array([[0], [0], [1]])
  C = np.hstack([matrix_power(A, k) @ B for k in range(3)])
claims:
  rank: matrix_rank(C) == A.shape[0]
  poles: np.sort(np.linalg.eigvals(A)) ≈ [-3.0000, -2.0000, -1.0000]
  determinant: np.linalg.det(C) ≈ -1.0000
