title: Arrays, entry by entry
functions:
  add:
    summary: '`x1 + x2`'
    example: add([1, 2], 1) = [2, 3]
  subtract:
    summary: '`x1 - x2`'
    example: subtract([1, 2], 1) = [0, 1]
  multiply:
    summary: '`x1 * x2`'
    example: multiply([1, 2], 2) = [2, 4]
  divide:
    summary: '`x1 / x2`'
    domain: '`x2 != 0`'
    example: divide([1, 2], 2) = [0.5, 1]
  floor_divide:
    summary: '`x1 // x2`'
    domain: '`x2 != 0`'
    example: floor_divide([3, -3], 2) = [1, -2]
  mod:
    summary: '`x1 % x2`'
    domain: '`x2 != 0`'
    example: mod([3, -3], 2) = [1, 1]
  power:
    summary: '`x1 ** x2`'
    domain: as `**`
    example: power([2, 3], 2) = [4, 9]
  square:
    summary: '`x ** 2`'
    example: square([2, 3]) = [4, 9]
  absolute:
    summary: The same as `abs`
    example: absolute([-2]) = [2]
  around:
    summary: The same as `round`
    domain: integer `decimals`
    example: around(0.125, 2) = 0.12
  trunc:
    summary: Rounded toward 0
    example: trunc([-1.5, 1.5]) = [-1, 1]
  maximum:
    summary: The greater of two
    example: maximum([-1, 2], 0) = [0, 2]
  minimum:
    summary: The lesser of two
    example: minimum([-1, 2], 0) = [-1, 0]
  clip:
    summary: Limited to an interval
    example: clip([-1, 0.5, 2], 0, 1) = [0, 0.5, 1]
  where:
    summary: '`x` where the condition holds, and `y` elsewhere; with one argument, `nonzero`'
    domain: both branches are defined
    example: where([1, -2] > 0, 1, 0) = [1, 0]
  cbrt:
    summary: Cube root
    example: cbrt(-8) = -2
  radians:
    summary: The same as `deg2rad`
    example: radians(180) = pi
  degrees:
    summary: The same as `rad2deg`
    example: degrees(pi) = 180
  sinc:
    summary: '`sin(pi * x) / (pi * x)`, and 1 at 0'
    example: sinc([0, 1]) = [1, 0]
  hypot:
    summary: '`sqrt(x1^2 + x2^2)`'
    example: hypot(3, 4) = 5
  exp2:
    summary: '`2^x`'
    example: exp2(3) = 8
  expm1:
    summary: '`exp(x) - 1`'
    example: expm1(0) = 0
  log1p:
    summary: '`log(1 + x)`'
    domain: '`x > -1`'
    example: log1p(1) ≈ 0.693
  logaddexp:
    summary: '`log(exp(x1) + exp(x2))`'
    example: logaddexp(0, 0) ≈ 0.693
  sinh:
    summary: Hyperbolic sine
    example: sinh(1) ≈ 1.175
  cosh:
    summary: Hyperbolic cosine
    example: cosh(1) ≈ 1.543
  arctan:
    summary: The same as `atan`
    example: arctan(1) ≈ 0.785
  deg2rad:
    summary: Degrees as radians
    example: deg2rad(90) ≈ 1.571
  rad2deg:
    summary: Radians as degrees
    example: rad2deg(1) ≈ 57.3
  equal:
    summary: '`x1 == x2` for each entry'
    example: equal([1, 2], [1, 3]) = [true, false]
  not_equal:
    summary: '`x1 != x2` for each entry'
    example: not_equal([1, 2], [1, 3]) = [false, true]
  less:
    summary: '`x1 < x2`'
    example: less([1, 2], 2) = [true, false]
  less_equal:
    summary: '`x1 <= x2`'
    example: less_equal([1, 3], 1) = [true, false]
  greater:
    summary: '`x1 > x2`'
    example: greater([1, 2], 1) = [false, true]
  greater_equal:
    summary: '`x1 >= x2`'
    example: greater_equal([1, 2], 2) = [false, true]
  logical_and:
    summary: '`x1 & x2`'
    example: logical_and([1, 0], [1, 1]) = [true, false]
  logical_or:
    summary: Whether either is true
    example: logical_or([1, 0], [0, 0]) = [true, false]
  logical_xor:
    summary: Whether exactly one is true
    example: logical_xor([1, 0], [1, 1]) = [false, true]
  logical_not:
    summary: '`~x1`'
    example: logical_not([1, 0]) = [false, true]
  isin:
    summary: Whether each entry is one of `test_elements`
    example: isin([1, 2], [2, 5]) = [false, true]
  isclose:
    summary: '`abs(a - b) <= atol + rtol * abs(b)`; the defaults are `rtol=1e-5` and `atol=1e-8`'
    example: isclose([1, 1], [1.000001, 1.1]) = [true, false]
  allclose:
    summary: Whether `isclose` holds for every entry
    example: allclose([1, 2], [1.000001, 2])
  array_equal:
    summary: Whether the shapes and the entries are equal
    domain: rectangular
    example: not array_equal([1], [[1]])
