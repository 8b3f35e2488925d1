title: Jacobians, Hessians and gradients of arrays
let: |
  f(x) = (1 - x[0])**2 + 100 * (x[1] - x[0]**2)**2
  newton(k) = [-1.2, 1] if k = 0 else newton(k - 1) - solve(hessian(f, newton(k - 1)), gradient(f, newton(k - 1)))
  polar(p) = [p[0] * cos(p[1]), p[0] * sin(p[1])]
  g(x) = exp(x) - 2
  step(x, n) = x if n = 0 else step(x - g(x) / derivative(g, x), n - 1)
  slope(k) = 1 if k = 0 else gradient(lambda x: x[0] * slope(k - 1), [1])[0] + 1
  h(x) = exp(x[0]) + (x[0] - x[1])**2 + x[1]**2
  descent(k) = [1, 0] if k = 0 else descent(k - 1) - solve(hessian(h, descent(k - 1)), gradient(h, descent(k - 1)))
claims:
  irrational_pivots: descent(3) ≈ [-0.567, -0.283] ± 0.001
  hess: hessian(f, [1, 1]) = [[802, -400], [-400, 200]]
  newton: newton(3) ≈ [0.7634, 0.5828]
  polar: det(jacobian(polar, [2, 1])) = 2
  polar_all: all(det(jacobian(polar, [r, t])) = r for r in Real for t in Real)
  hess_all: 'all(hessian(lambda v: v[0]**2 * v[1], x) = [[2 * x[1], 2 * x[0]], [2 * x[0], 0]] for x in Real^2)'
  scalar_newton: step(1, 4) ≈ 0.693147
  logdet: 'gradient(lambda M: log(det(M)), [[2, 1], [0, 3]]) = transpose(inv([[2, 1], [0, 3]]))'
  slope: slope(3) = 4
  kink: {claim: 'jacobian(abs, [1, 0]) = [[1, 0], [0, 0]]', expect: undefined}
  transposed: {claim: 'jacobian(cumsum, [2, 3]) = [[1, 1], [0, 1]]', expect: refuted}
