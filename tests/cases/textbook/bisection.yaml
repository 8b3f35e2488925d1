title: Bisection and the secant method
let: |
  def bisect(f, a, b, n):
      m = (a + b) / 2
      if n == 0:
          return m
      elif f(a) * f(m) <= 0:
          return bisect(f, a, m, n - 1)
      else:
          return bisect(f, m, b, n - 1)
  secant = lambda f, a, b, n: b if n == 0 else secant(f, b, b - f(b) * (b - a) / (f(b) - f(a)), n - 1)
  cubic = lambda x: x**3 - x - 2
claims:
  bisection: bisect(cubic, 1, 2, 20) ≈ 1.5214
  secant: secant(cubic, 1, 2, 5) ≈ 1.5214
  root_two: "bisect(lambda x: x * x - 2, 0, 2, 20) ≈ 1.4142"
