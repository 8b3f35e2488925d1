title: The power spectrum of a short signal, and Parseval's identity
let: |
  import numpy as np
  x = np.array([1, 2, 0, -1])
  N = len(x)
  n = np.arange(N)
  angles = 2 * np.pi * np.outer(n, n) / N
  power = (np.cos(angles) @ x)**2 + (np.sin(angles) @ x)**2
claims:
  spectrum: power ≈ [4.0000, 10.0000, 0.0000, 10.0000]
  parseval: power.sum() / N - np.sum(x**2) + 1 ≈ 1.0000
  decibels: 10 * np.log10(power.max()) ≈ 10.0000
