title: Probability
functions:
  law:
    summary: The law with this table, where repeated outcomes add; or the law of a body over draws
    domain: probabilities are nonnegative and sum to 1
    example: 'law({0: 1/2, 1: 1/2}) = bernoulli(1/2)'
  uniform:
    summary: Each entry of a collection equally likely; with two numbers, the continuous law between them
    domain: nonempty collections; `a < b`
    example: E(uniform([1, 1, 4])) = 2
  bernoulli:
    summary: 1 with probability `p`, and else 0
    domain: '`0 <= p <= 1`'
    example: Var(bernoulli(1/2)) = 1/4
  binomial:
    summary: Number of successes in `n` trials
    domain: natural `n`; `0 <= p <= 1`
    example: Pr(k = 1 for k in binomial(2, 1/2)) = 1/2
  iid:
    summary: Lists of `n` independent draws
    domain: natural `n`
    example: E(sum(s) for s in iid(bernoulli(1/3), 3)) = 1
  E:
    summary: Expectation
    domain: the condition has positive probability
    example: E(x for x in uniform(1..6) if x > 4) = 5.5
  Var:
    summary: Variance
    domain: the condition has positive probability
    example: Var(uniform(1..6)) = 35/12
  Pr:
    summary: Probability
    domain: the condition has positive probability
    example: Pr(x > 4 for x in uniform(1..6)) = 1/3
  entropy:
    summary: Entropy of a law or of probabilities, in nats without `base`
    domain: probabilities are nonnegative and sum to 1
    example: entropy([1/2, 1/2, 0], base=2) = 1
  kl:
    summary: Kullback-Leibler divergence of `p` from `q`
    domain: probabilities; `q > 0` wherever `p > 0`
    example: kl([1, 0], [1/2, 1/2], base=2) = 1
