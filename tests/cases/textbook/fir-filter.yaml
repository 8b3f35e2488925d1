title: A windowed-sinc low-pass filter
let: |
  import numpy as np
  n = np.arange(7)
  window = 0.54 - 0.46 * np.cos(2 * np.pi * n / 6)
  h = np.sinc(0.5 * (n - 3)) * window
  taps = h / h.sum()
claims:
  taps: taps ≈ [-0.0087, 0.0000, 0.2518, 0.5138, 0.2518, 0.0000, -0.0087]
  step: np.convolve(np.ones(8), taps, mode='valid') ≈ [1.0000, 1.0000]
