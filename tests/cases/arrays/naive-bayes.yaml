title: Bernoulli naive Bayes with Laplace smoothing
let: |
  import numpy as np
  X = np.array([[1, 0, 1], [1, 1, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]])
  y = np.array([0, 0, 1, 1, 1])
  classes, counts = np.unique(y, return_counts=True)
  Y = np.eye(len(classes))[y]
  theta = (Y.T @ X + 1) / (counts[:, None] + 2)
  x = np.array([1, 0, 0])
  joint = counts / counts.sum() * np.prod(np.where(x == 1, theta, 1 - theta), axis=1)
claims:
  posterior: joint / joint.sum() ≈ [0.7962, 0.2038]
  prediction: classes[np.argmax(joint)] = 0
  wrong_posterior:
    claim: joint / joint.sum() ≈ [0.7962, 0.2048]
    expect: refuted
