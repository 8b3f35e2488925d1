title: Classical Runge-Kutta on a damped oscillator
let: |
  import numpy as np
  def f(t, y):
      return np.array([y[1], -y[0] - 0.1 * y[1]])
  def rk4(f, t, y, h):
      k1 = f(t, y)
      k2 = f(t + h / 2, y + h / 2 * k1)
      k3 = f(t + h / 2, y + h / 2 * k2)
      k4 = f(t + h, y + h * k3)
      return y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
  y = lambda n: np.array([1.0, 0.0]) if n == 0 else rk4(f, 0.1 * (n - 1), y(n - 1), 0.1)
claims:
  state: y(10) ≈ [0.5550, -0.8008]
