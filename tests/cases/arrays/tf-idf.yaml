title: TF-IDF weights and cosine similarity
let: |
  import numpy as np
  counts = np.array([[3, 0, 1, 0], [2, 0, 0, 1], [3, 2, 0, 0]])
  tf = counts / counts.sum(axis=1)[:, None]
  idf = np.log((1 + len(counts)) / (1 + (counts > 0).sum(axis=0))) + 1
  weights = tf * idf
  unit = weights / np.linalg.norm(weights, axis=1, keepdims=True)
claims:
  idf_values: idf ≈ [1.0000, 1.6931, 1.6931, 1.6931]
  similarity: (unit @ unit.T)[0, 1:] ≈ [0.6647, 0.5775]
  wrong_idf_values:
    claim: idf ≈ [1.0000, 1.6931, 1.6931, 1.6941]
    expect: refuted
