title: An integer program and its relaxation
claims:
  relaxation: max(5*x + 8*y for x, y in Real^2 if x >= 0 and y >= 0 and x + y <= 6 and 5*x + 9*y <= 45) = 41.25
  integer_value: max(5*x + 8*y for x in Nat for y in Nat if x + y <= 6 and 5*x + 9*y <= 45) = 40
  integer_point: maximizer(5*x + 8*y for x in Nat for y in Nat if x + y <= 6 and 5*x + 9*y <= 45) = (0, 5)
  order_quantity: minimizer(1200*50/q + 3*q/2 for q in Nat if q > 0) = 200
