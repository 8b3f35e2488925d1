title: Max pooling and average pooling of a 4 by 4 image
let: |
  import numpy as np
  image = np.array([[1, 3, 2, 1], [4, 6, 5, 0], [7, 2, 9, 8], [1, 0, 3, 4]])
  blocks = image.reshape(2, 2, 2, 2)
  padded = np.pad(image, 1)
  sobel = np.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]])
  edges = np.array([[(padded[i:i+3, j:j+3] * sobel).sum() for j in range(4)] for i in range(4)])
claims:
  maximum: blocks.max(axis=(1, 3)) = [[6, 5], [7, 9]]
  average: blocks.mean(axis=(1, 3)) ≈ [[3.5000, 2.0000], [2.5000, 6.0000]]
  edge_row: edges[1] = [17, 5, -8, -21]
  wrong_maximum:
    claim: blocks.max(axis=(1, 3)) = [[6, 5], [7, 10]]
    expect: refuted
