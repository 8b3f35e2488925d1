title: Histogram and expected calibration error
let: |
  import numpy as np
  confidence = np.array([0.55, 0.62, 0.71, 0.78, 0.85, 0.93, 0.97, 0.66])
  correct = np.array([1, 0, 1, 1, 0, 1, 1, 1])
  edges = np.linspace(0.5, 1, 3)
  bins = np.digitize(confidence, edges) - 1
  ece = sum(np.mean(bins == b) * abs(correct[bins == b].mean() - confidence[bins == b].mean()) for b in range(2))
claims:
  histogram: np.histogram(confidence, bins=edges)[0] = [4, 4]
  error: ece ≈ 0.1238
  brier: np.mean((confidence - correct) ** 2) ≈ 0.1954
  wrong_histogram:
    claim: np.histogram(confidence, bins=edges)[0] = [4, 5]
    expect: refuted
