title: A vote among three nearest neighbours
let: |
  import numpy as np
  X = np.array([[0, 0], [1, 0], [0, 2], [3, 3], [4, 2], [2, 2]])
  y = np.array([0, 0, 0, 1, 1, 1])
  queries = np.array([[1, 1.2], [3, 1.9]])
  D = np.sqrt(np.sum((queries[:, None] - X) ** 2, axis=-1))
  nearest = np.argsort(D, axis=1)[:, :3]
claims:
  votes: "[np.bincount(y[row]).argmax() for row in nearest] = [0, 1]"
  distances: np.take_along_axis(D, nearest, axis=1) ≈ [[1.2000, 1.2806, 1.2806], [1.0050, 1.0050, 1.1000]]
  wrong_votes:
    claim: "[np.bincount(y[row]).argmax() for row in nearest] = [0, 2]"
    expect: refuted
