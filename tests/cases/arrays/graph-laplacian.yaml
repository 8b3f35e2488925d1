title: Triangles, spanning trees and a graph convolution
let: |
  import numpy as np
  A = np.array([[0, 1, 1, 0], [1, 0, 1, 1], [1, 1, 0, 1], [0, 1, 1, 0]])
  L = np.diag(A.sum(1)) - A
  A_hat = A + np.identity(4)
  D = np.diag(A_hat.sum(axis=1) ** -0.5)
claims:
  triangles: np.trace(A @ A @ A) / 6 ≈ 2.0000
  trees: np.linalg.det(L[1:, 1:]) ≈ 8.0000
  propagation: (D @ A_hat @ D)[0] ≈ [0.3333, 0.2887, 0.2887, 0.0000]
  edges: A[np.triu_indices(4, k=1)].sum() = 5
  wrong_triangles:
    claim: np.trace(A @ A @ A) / 6 ≈ 2.0010
    expect: refuted
