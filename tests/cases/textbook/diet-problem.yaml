title: The cheapest diet of corn, milk and bread
let: |
  cost = [0.18, 0.23, 0.05]
  vitamin_a = [107, 500, 0]
  calories = [72, 121, 65]
  is_adequate(x) = 5000 <= vitamin_a @ x <= 50000 and 2000 <= calories @ x <= 2250 and all(0 <= s <= 10 for s in x)
claims:
  least_cost: min(cost @ x for x in Real^3 if is_adequate(x)) = 3.15
  servings: minimizer(cost @ x for x in Real^3 if is_adequate(x)) ≈ [1.944, 10, 10]
  wrong_cost: {claim: 'min(cost @ x for x in Real^3 if is_adequate(x)) ≈ 3.05', expect: refuted}
