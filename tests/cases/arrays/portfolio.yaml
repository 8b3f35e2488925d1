title: Returns, drawdown and variance of a portfolio
let: |
  import numpy as np
  prices = np.array([[100, 50], [102, 49], [99, 51], [104, 52], [101, 54]])
  returns = np.diff(prices, axis=0) / prices[:-1]
  w = np.array([0.6, 0.4])
  wealth = np.cumprod(1 + returns @ w)
  drawdown = 1 - wealth / np.maximum.accumulate(wealth)
claims:
  volatility: np.sqrt(w @ np.cov(returns.T) @ w) ≈ 0.0191
  largest_drawdown: drawdown.max() ≈ 0.0019
  value_at_risk: np.percentile(returns @ w, 5) ≈ -0.0018
  wrong_volatility:
    claim: np.sqrt(w @ np.cov(returns.T) @ w) ≈ 0.0201
    expect: refuted
