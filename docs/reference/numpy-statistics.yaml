title: Array statistics
functions:
  amin:
    summary: The same as `np.min`
    domain: nonempty
    example: amin([[3, 1], [2, 4]]) = 1
  amax:
    summary: The same as `np.max`
    domain: nonempty
    example: amax([[3, 1], [2, 4]]) = 4
  ptp:
    summary: Greatest entry minus the least
    domain: nonempty
    example: ptp([3, 1, 7]) = 6
  count_nonzero:
    summary: Number of entries that are true or not 0
    example: count_nonzero([0, 2, 3]) = 2
  average:
    summary: Weighted mean
    domain: the weights do not sum to 0
    example: average([1, 2], weights=[3, 1]) = 1.25
  quantile:
    summary: Quantile, by linear interpolation
    domain: '`0 <= q <= 1`; nonempty'
    example: quantile([1, 2, 3, 4], 0.25) = 1.75
  percentile:
    summary: '`quantile` at `q / 100`'
    domain: '`0 <= q <= 100`; nonempty'
    example: percentile([1, 2, 3, 4], [50, 100]) = [2.5, 4]
  cumprod:
    summary: Running products
    example: cumprod([1, 2, 3]) = [1, 2, 6]
  diff:
    summary: Differences of neighbours, `n` times
    example: diff([1, 4, 9]) = [3, 5]
  sort:
    summary: Sorted along an axis, by default the last
    example: sort([[2, 1], [0, 3]]) = [[1, 2], [0, 3]]
  unique:
    summary: The distinct entries, ascending
    example: unique([2, 1, 2], return_counts=True) = ([1, 2], [1, 2])
  bincount:
    summary: Number, or total weight, of the occurrences of 0, 1, ...
    domain: natural numbers
    example: bincount([0, 2, 2]) = [1, 0, 2]
  corrcoef:
    summary: Matrix of the correlations of the rows
    domain: no row is constant
    example: corrcoef([1, 2, 3], [6, 4, 2]) = [[1, -1], [-1, 1]]
  logsumexp:
    summary: '`log(sum(exp(a)))`'
    domain: nonempty
    example: logsumexp([0, 0]) ≈ 0.693
  log_softmax:
    summary: '`x - logsumexp(x)`'
    domain: nonempty
    example: log_softmax([0, 0]) ≈ -0.693
  trapezoid:
    summary: Trapezoidal rule
    domain: vectors
    example: trapezoid([0, 1, 4], dx=0.5) = 1.5
  interp:
    summary: Piecewise linear interpolation, constant beyond the ends
    domain: increasing `xp`
    example: interp(1.5, [1, 2], [10, 20]) = 15
  searchsorted:
    summary: Indexes at which `v` would be inserted
    domain: '`a` ascends'
    example: searchsorted([1, 3, 5], 3) = 1
  digitize:
    summary: Index of the bin of each entry
    domain: '`bins` ascends'
    example: digitize([0.5, 2], [0, 1, 2]) = [1, 3]
  histogram:
    summary: Counts and edges of bins; the last bin includes its upper edge
    domain: the edges ascend
    example: histogram([0, 1, 2], 2) = ([1, 2], [0, 1, 2])
