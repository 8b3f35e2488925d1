title: The trapezoid rule and Simpson's rule
let: |
  import numpy as np
  x = np.linspace(0, np.pi, 9)
  y = np.sin(x)
  h = x[1] - x[0]
  simpson = h / 3 * (y[0] + 4 * y[1:-1:2].sum() + 2 * y[2:-1:2].sum() + y[-1])
claims:
  trapezoid: np.trapezoid(y, x) ≈ 1.9742
  simpson: simpson ≈ 2.0003
