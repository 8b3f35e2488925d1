title: Least squares with non-negative coefficients
let: |
  A = [[1, 1, 0], [1, 2, 1], [1, 3, 4], [1, 4, 9], [1, 5, 16]]
  b = [1.2, 2.9, 4.1, 4.8, 5.0]
claims:
  nonnegative: minimizer(norm(A @ x - b) for x in Real^3 if all(x >= 0)) ≈ [0.75, 0.95, 0]
  residual: min(norm(A @ x - b)^2 for x in Real^3 if all(x >= 0)) ≈ 0.875
