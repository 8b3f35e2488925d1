title: A Cobb-Douglas consumer on a budget
let: |
  utility(x, y) = x^0.3 * y^0.7
claims:
  demand: maximizer(utility(x, y) for x, y in Real^2 if x >= 0 and y >= 0 and 2*x + y <= 100) = [15, 70]
  best_utility: max(utility(x, y) for x, y in Real^2 if x >= 0 and y >= 0 and 2*x + y <= 100) ≈ 44.10
