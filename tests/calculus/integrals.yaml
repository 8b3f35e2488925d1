title: Exact integrals, enclosed ones, and some with no value
let: |
  U = uniform(0, 1)
  cube(x) = x^3
  density(x) = exp(-x^2 / 2) / sqrt(2 * pi)
claims:
  polynomial: integral(x^9 * (1 - x)^4 for x in interval(0, 1)) = 1/10010
  wrong: {claim: 'integral(x for x in interval(0, 1)) = 1', expect: refuted}
  empty: integral(exp(x) for x in interval(2, 2)) = 0
  backwards: {claim: 'integral(x for x in interval(1, 0)) = -1/2', expect: undefined}
  irrational_ends: integral(x^3 for x in interval(0, sqrt(2))) = 1
  hinge: integral(max(0, 1 - 3*x) + min(x, 0.7) for x in interval(0, 1)) = 1/6 + 0.455
  single_point: integral(5 if x = 1/3 else 1 for x in interval(0, 1)) = 1
  staircase: integral(floor(3*x) * x for x in interval(-1, 1)) = 35/18
  curved_switch: integral(abs(x^2 - 1/4) for x in interval(0, 1)) = 1/4
  touching_switch: integral(max(x, x^2) for x in interval(0, 2)) = 17/6
  irrational_switch: Pr(x^2 < 1/2 for x in U) = sqrt(2) / 2
  transcendental_switch: Pr(exp(x) < 2 for x in U) = log(2)
  no_closed_switch: Pr(x < cos(x) for x in U) ≈ 0.73909
  conditional: E(x for x in U if x > 1/2) = 3/4 and Var(x^2 for x in uniform(-1, 1)) = 4/45
  null_condition: {claim: 'E(x for x in U if x = 1/2) = 1/2', expect: undefined}
  mixed_draws: E(k * x for k in binomial(3, 1/2) for x in uniform(0, k + 1)) = 9/4
  double: E((x - y)^2 for x in U for y in U) = 1/6
  double_pieces: Pr(x + y < 1/2 for x in U for y in U) = 1/8 and E(abs(x - y) for x in U for y in U) = 1/3
  double_variance: Var(max(x, y) for x in U for y in U) = 1/18
  triangle: integral(x * y for x in interval(0, 1) for y in interval(0, x)) = 1/8
  hyperbola: Pr(x * y < 1/2 for x in U for y in U) ≈ 0.84657359
  triple: E(x * y * z for x in U for y in U for z in U) = 1/8
  triple_pieces: Pr(x + y + z < 1 for x in U for y in U for z in U) = 1/6
  of_a_derivative: integral(derivative(cube, x) for x in interval(0, 2)) = 8
  sine: integral(sin(x) for x in interval(0, pi)) = 2
  sine_squared: integral(sin(x)^2 for x in interval(0, pi)) = pi / 2
  rectified: integral(abs(sin(x)) for x in interval(-pi/2, pi/2)) = 2
  logarithm: integral(1 / x for x in interval(1, 2)) = log(2) and integral(log(x) for x in interval(1, e)) = 1
  negative_side: integral(1 / x for x in interval(-2, -1)) = -log(2)
  by_parts: integral(x * exp(-2*x) for x in interval(0, 1)) = (1 - 3 * exp(-2)) / 4
  softplus: integral(sigmoid(x) for x in interval(-1, 1)) = 1
  root: integral(sqrt(x) for x in interval(0, 4)) = 16/3
  cube_root: integral(x^(1/3) for x in interval(0, 8)) = 12
  half_power: integral(x^1.5 for x in interval(0, 1)) = 0.4
  doubling: integral(2^x for x in interval(0, 1)) = 1 / log(2)
  normal: normal_cdf(1.96) ≈ 0.975002104852
  tail: normal_cdf(-8) ≈ 6.22096e-16
  symmetry: normal_cdf(0) = 1/2 and normal_cdf(1) + normal_cdf(-1) = 1
  tiny: integral(density(x) for x in interval(10, 12)) ≈ 7.61985e-24
  thirty_digits: integral(4 / (1 + x^2) for x in interval(0, 1)) ≈ 3.141592653589793238462643383280
  wrong_digit: {claim: 'integral(exp(-x^2) for x in interval(0, 1)) ≈ 0.746824132813', expect: refuted}
  guarded: integral(sqrt(x) if x > 0 else 0 for x in interval(-1, 1)) ≈ 0.66667
  pole_inside: {claim: 'integral(1 / (3*x - 1) for x in interval(0, 1)) = 0', expect: undefined}
  irrational_pole: {claim: 'integral(1 / (x^2 - 2) for x in interval(0, 2)) = 0', expect: undefined}
  tangent: {claim: 'integral(sin(x) / cos(x) for x in interval(0, 2)) = 0', expect: undefined}
  improper: {claim: 'integral(log(x) for x in interval(0, 1)) = -1', expect: undefined}
  narrow_gap: {claim: 'integral(sqrt((x - 0.3) * (x - 0.301)) for x in interval(0, 1)) = 0', expect: undefined}
  scaled: integral(x * density(x) for x in interval(0, 1)) = (1 - exp(-1/2)) / sqrt(2*pi)
  period: integral(sin(pi * x) for x in interval(0, 1)) = 2 / pi
  rational: integral(1 / (x * (x + 1)) for x in interval(1, 2)) = log(4/3)
  hyperbolic: integral(tanh(x) for x in interval(0, 1)) = log((e + 1/e) / 2)
  substitution: integral(x / sqrt(1 + x^2) for x in interval(0, 1)) = sqrt(2) - 1
  orthogonal: integral(sin(x) * sin(2*x) for x in interval(0, 2*pi)) = 0
  fourier: integral(x * sin(x) for x in interval(-pi, pi)) = 2*pi
  quantile: normal_cdf(1.6448) < 0.95 < normal_cdf(1.6449)
  posterior_mean: E(p for p in U for k in binomial(5, p) if k = 4) = 5/7
