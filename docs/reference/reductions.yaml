title: Reductions and statistics
functions:
  sum:
    summary: Sum
    domain: numbers
    example: sum([[1, 2], [3, 4]], axis=0) = [4, 6]
  prod:
    summary: Product
    domain: numbers
    example: prod(1..4) = 24
  min:
    summary: Least entry, or the lesser of several arguments entry by entry
    domain: nonempty collections
    example: min([3, 1]) = 1 and min([3, 1], 2) = [2, 1]
  max:
    summary: Greatest entry, or the greater of several arguments entry by entry
    domain: nonempty collections
    example: max([[1, 5], [3, 2]], axis=1) = [5, 3]
  mean:
    summary: Arithmetic mean
    domain: nonempty collections
    example: mean([1, 2]) = 1.5
  median:
    summary: Middle entry, or the mean of the middle two
    domain: nonempty collections
    example: median([4, 1, 2, 3]) = 2.5
  var:
    summary: Sum of squared deviations over `len(v) - ddof`; `ddof` is 0 by default
    domain: '`len(v) > ddof`'
    example: var([1, 2, 3], ddof=1) = 1
  std:
    summary: Square root of `var`
    domain: '`len(v) > ddof`'
    example: std([1, 3]) = 1
  cov:
    summary: Covariance of two vectors, over `len(u) - ddof`; `ddof` must be given
    domain: equal lengths above `ddof`
    example: cov([1, 2, 3], [2, 4, 6], ddof=1) = 2
  corr:
    summary: Pearson's correlation
    domain: equal lengths; neither vector is constant
    example: corr([1, 2, 3], [6, 4, 2]) = -1
  softmax:
    summary: '`exp(v) / sum(exp(v))`'
    domain: nonempty collections
    example: softmax([1, 1]) = [1/2, 1/2]
