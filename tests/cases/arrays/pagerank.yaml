title: PageRank of four pages by power iteration
let: |
  import numpy as np
  links = np.array([[0, 1, 1, 0], [0, 0, 1, 0], [1, 0, 0, 1], [0, 0, 1, 0]], dtype=float)
  n = links.shape[0]
  G = 0.85 * links / links.sum(axis=1, keepdims=True) + 0.15 / n
  ranks = np.full(n, 1 / n) @ np.linalg.matrix_power(G, 20)
claims:
  values: ranks ≈ [0.2199, 0.1310, 0.4292, 0.2199]
  order: np.argsort(-ranks)[:1] = [2]
  stochastic: np.allclose(G.sum(axis=1), 1)
  wrong_values:
    claim: ranks ≈ [0.2199, 0.1310, 0.4292, 0.2209]
    expect: refuted
