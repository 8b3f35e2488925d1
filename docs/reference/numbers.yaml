title: Numbers
functions:
  abs:
    summary: Absolute value
    domain: all numbers
    example: abs(-2) = 2
  sign:
    summary: -1, 0 or 1
    domain: all numbers
    example: sign(-3) = -1
  floor:
    summary: Greatest integer that is at most `x`
    domain: all numbers
    example: floor(-2.5) = -3
  ceil:
    summary: Least integer that is at least `x`
    domain: all numbers
    example: ceil(2.1) = 3
  round:
    summary: Nearest multiple of `10^-digits`; ties go to the even one
    domain: integer `digits`
    example: round(2.5) = 2 and round(1/3, 2) = 0.33
  gcd:
    summary: Greatest common divisor
    domain: integers
    example: gcd(12, -18) = 6
  lcm:
    summary: Least common multiple
    domain: integers
    example: lcm(4, 6) = 12
  factorial:
    summary: '`1 * 2 * ... * n`'
    domain: natural numbers
    example: factorial(5) = 120
  comb:
    summary: Binomial coefficient; 0 if `k > n`
    domain: natural numbers
    example: comb(5, 2) = 10
  is_prime:
    summary: Whether `n` is prime
    domain: integers
    example: is_prime(13)
  divisors:
    summary: Positive divisors, ascending
    domain: positive integers
    example: divisors(6) = [1, 2, 3, 6]
  digits:
    summary: Decimal digits, most significant first
    domain: natural numbers
    example: digits(120) = [1, 2, 0]
