title: The Gini coefficient and the Lorenz curve
let: |
  import numpy as np
  income = np.array([12, 55, 30, 20, 83], dtype=float)
  lorenz = np.insert(np.cumsum(np.sort(income)) / income.sum(), 0, 0)
  gini = np.abs(income[:, None] - income[None, :]).mean() / (2 * income.mean())
claims:
  gini: gini ≈ 0.3540
  lorenz: lorenz ≈ [0.0000, 0.0600, 0.1600, 0.3100, 0.5850, 1.0000]
  below_mean: (income < income.mean()).mean() ≈ 0.6000
