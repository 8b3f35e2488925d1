title: Leontief's input-output model
let: |
  import numpy as np
  A = np.array([[0.2, 0.3, 0.1], [0.1, 0.1, 0.4], [0.3, 0.2, 0.2]])
  demand = np.array([100, 50, 80])
  L = np.linalg.inv(np.identity(3) - A)
claims:
  output: L @ demand ≈ [221.7494, 181.7967, 228.6052]
  multipliers: L.sum(axis=0) ≈ [2.6714, 2.6478, 2.9078]
  productive: (L >= 0).all()
