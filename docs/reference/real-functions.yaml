title: Real functions
functions:
  pi:
    summary: The constant π
    example: pi ≈ 3.14159
  π:
    summary: The same as `pi`
    example: π = pi
  e:
    summary: The base of natural logarithms
    example: e ≈ 2.71828
  sqrt:
    summary: Nonnegative square root
    domain: '`x >= 0`'
    example: sqrt(8) = 2 * sqrt(2)
  exp:
    summary: Exponential
    domain: all numbers
    example: exp(2) ≈ 7.389
  log:
    summary: Logarithm; natural without `base`
    domain: '`x > 0`; `base > 0` and not 1'
    example: log(8, base=2) = 3
  log2:
    summary: Logarithm to base 2
    domain: '`x > 0`'
    example: log2(32) = 5
  log10:
    summary: Logarithm to base 10
    domain: '`x > 0`'
    example: log10(2) ≈ 0.30103
  sin:
    summary: Sine, in radians
    domain: all numbers
    example: sin(pi/6) = 1/2
  cos:
    summary: Cosine, in radians
    domain: all numbers
    example: cos(pi/3) = 1/2
  tan:
    summary: Tangent, in radians
    domain: '`cos(x) != 0`'
    example: tan(pi/4) = 1
  atan:
    summary: Inverse tangent, in radians, between -pi/2 and pi/2
    domain: all numbers
    example: 4*atan(1) = pi
  tanh:
    summary: Hyperbolic tangent
    domain: all numbers
    example: tanh(1) ≈ 0.7616
  normal_cdf:
    summary: Distribution function of the standard normal law
    domain: all numbers
    example: normal_cdf(1.96) ≈ 0.975
  relu:
    summary: '`max(0, x)`'
    domain: all numbers
    example: relu([-1, 2]) = [0, 2]
  sigmoid:
    summary: '`1 / (1 + exp(-x))`'
    domain: all numbers
    example: sigmoid(0) = 1/2
  interval:
    summary: The closed interval, as a domain or after `in`
    domain: all numbers
    example: 1/2 in interval(0, 1)
  derivative:
    summary: Derivative of the function `f` at `x`
    domain: '`f` is differentiable at `x`'
    example: derivative(sqrt, 4) = 1/4
  gradient:
    summary: Partial derivatives of `f` at the array `v`, in the shape of `v`
    domain: each of them exists
    example: gradient(prod, [2, 3]) = [3, 2]
  jacobian:
    summary: The gradient of each entry of `f(x)`; for vectors, one row for each output
    domain: each partial derivative exists
    example: jacobian(cumsum, [2, 3]) = [[1, 0], [1, 1]]
  hessian:
    summary: Second partial derivatives of `f` at `x`
    domain: each of them exists
    example: hessian(prod, [2, 3]) = [[0, 1], [1, 0]]
  integral:
    summary: Riemann integral
    domain: the body is defined and integrable; `a <= b`
    example: integral(x^2 for x in interval(0, 3)) = 9
