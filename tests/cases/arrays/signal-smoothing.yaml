title: Moving average, autocorrelation and trend of a series
let: |
  import numpy as np
  x = np.array([3, 5, 4, 6, 8, 7, 9, 12])
  t = np.arange(len(x))
  slope, intercept = np.polyfit(t, x, 1)
  centred = x - x.mean()
  acf = np.correlate(centred, centred, mode='full')[len(x) - 1:] / (centred @ centred)
claims:
  average: np.convolve(x, np.ones(3) / 3, mode='valid') ≈ [4.0000, 5.0000, 6.0000, 7.0000, 8.0000, 9.3333]
  trend: "[slope, intercept] ≈ [1.1190, 2.8333]"
  lags: acf[:3] ≈ [1.0000, 0.4233, 0.2038]
  r_squared: np.corrcoef(t, x)[0, 1] ** 2 ≈ 0.8840
  wrong_average:
    claim: np.convolve(x, np.ones(3) / 3, mode='valid') ≈ [4.0000, 5.0000, 6.0000, 7.0000, 8.0000, 9.3343]
    expect: refuted
