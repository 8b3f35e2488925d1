title: Optimization
functions:
  minimizer:
    summary: The one point where the body is least; see [optimization](optimization.md)
    domain: exactly one point attains the minimum
    example: minimizer((x - 3)^2 + 1 for x in Real) = 3 and min((x - 3)^2 + 1 for x in Real) = 1
  maximizer:
    summary: The one point where the body is greatest
    domain: exactly one point attains the maximum
    example: maximizer(x * (4 - x) for x in Real) = 2 and max(x * (4 - x) for x in Real) = 4
  root:
    summary: The one point where the body is zero
    domain: there is exactly one such point
    example: root(x^3 - x - 2 for x in interval(1, 2)) ≈ 1.5214
