title: One step of k-means on six points
let: |
  import numpy as np
  X = np.array([[1.0, 1.0], [1.5, 2.0], [3.0, 4.0], [5.0, 7.0], [3.5, 5.0], [4.5, 5.0]])
  centers = X[[0, 3]]
  distances = ((X[:, np.newaxis, :] - centers[np.newaxis, :, :]) ** 2).sum(axis=2)
  labels = distances.argmin(axis=1)
  updated = np.array([X[labels == k].mean(axis=0) for k in range(len(centers))])
claims:
  assignment: labels = [0, 0, 0, 1, 1, 1]
  centers: updated ≈ [[1.8333, 2.3333], [4.3333, 5.6667]]
  inertia: distances.min(axis=1).sum() ≈ 24.7500
  wrong_assignment:
    claim: labels = [0, 0, 0, 1, 1, 2]
    expect: refuted
