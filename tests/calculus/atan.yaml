title: The inverse tangent
let: |
  f(x) = atan(x)
  g(x) = x * atan(x^2) - log(1 + x^2)
  slope(x) = derivative(f, x)
claims:
  zero: atan(0) = 0
  quarter_turn: 4 * atan(1) = pi
  standard_values: atan(sqrt(3)) = pi / 3 and atan(1 / sqrt(3)) = pi / 6 and atan(-1) = -pi / 4
  half_angles: atan(2 - sqrt(3)) = pi / 12 and atan(sqrt(2) + 1) = 3 * pi / 8
  inside_functions: atan(1)^2 = pi^2 / 16 and sin(atan(1)) = sqrt(2) / 2 and atan(tan(pi / 3)) = pi / 3
  odd: atan(-2) = -atan(2) and atan(-1/3) + atan(1/3) = 0 and atan(-e) = -atan(e)
  reciprocal: atan(2) + atan(1/2) = pi / 2
  equal_arguments: atan(sqrt(8) / 4) + atan(sqrt(1/2)) = 2 * atan(sqrt(2) / 2)
  near_standard_value: {claim: 'atan(1 + 10^-40) = pi / 4', expect: refuted}
  wrong_standard_value: {claim: 'atan(sqrt(3)) = pi / 6', expect: refuted}
  even: {claim: 'atan(-2) = atan(2)', expect: refuted}
  tiny: atan(10^-50) < 10^-50 and atan(10^-50) * 10^50 ≈ 1.000000000000000000000000000000
  huge: atan(10^100) < pi / 2
  derivative: derivative(f, 2) = 1/5 and derivative(slope, 1) = -1/2
  chain_rule: derivative(g, 1) = pi / 4
  wrong_derivative: {claim: 'derivative(f, 2) = 1/4', expect: refuted}
  symbolic_derivative: all(derivative(f, x) = 1 / (1 + x^2) for x in Real)
  antiderivative: integral(1 / (1 + x^2) for x in interval(0, 1)) = atan(1)
  antiderivative_as_pi: integral(4 / (1 + x^2) for x in interval(0, 1)) = pi
  antiderivative_as_atom: integral(1 / (1 + x^2) for x in interval(-2, 3)) = atan(3) + atan(2)
  scaled_antiderivative: integral(1 / (4 + x^2) for x in interval(0, 2)) = pi / 8
  completed_square: integral(1 / (x^2 + x + 1) for x in interval(0, 1)) = pi / (3 * sqrt(3))
  by_parts: integral(atan(x) for x in interval(0, 1)) = pi / 4 - log(2) / 2
  enclosed_integral: integral(atan(x) / (1 + x) for x in interval(0, 1)) ≈ 0.272198261288
  across_zero: integral(atan(5 * x)^2 for x in interval(-2, 3)) ≈ 8.76834305
  wrong_integral: {claim: 'integral(atan(x) for x in interval(0, 1)) ≈ 0.4389', expect: refuted}
  below_identity: all(atan(x) <= x for x in interval(0, 2))
  below_right_angle: all(atan(x) < pi / 2 for x in Real)
  bounded: all(abs(atan(x)) < 1.571 for x in Real)
  tight_at_endpoint: all(atan(x) <= pi / 4 for x in interval(0, 1))
  cubic_lower_bound: all(atan(x) >= x - x^3 / 3 for x in Real if x >= 0)
  approximation_error: all(abs(atan(x) - x / (1 + 0.28 * x^2)) < 0.01 for x in interval(-1, 1))
  increasing: all(atan(x) < atan(y) for x in Real for y in Real if x < y)
  odd_everywhere: all(atan(-x) = -atan(x) for x in Real)
  reciprocal_everywhere: all(atan(x) + atan(1 / x) = pi / 2 for x in Real if x > 0)
  right_inverse: all(tan(atan(x)) = x for x in Real)
  wrong_bound: {claim: 'all(atan(x) < 1.5 for x in Real)', expect: refuted}
  wrong_side: {claim: 'all(atan(x) <= x for x in interval(-1, 1))', expect: refuted}
