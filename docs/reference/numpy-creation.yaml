title: Creating arrays
functions:
  asarray:
    summary: The same as `array`
    domain: rectangular
    example: asarray([(1, 2)]) = [[1, 2]]
  zeros:
    summary: Array of 0s
    domain: natural lengths
    example: zeros((1, 2)) = [[0, 0]]
  ones:
    summary: Array of 1s
    domain: natural lengths
    example: ones(2) = [1, 1]
  full:
    summary: Array of one value
    domain: natural lengths
    example: full((2, 1), 7) = [[7], [7]]
  zeros_like:
    summary: 0s in the shape of `a`
    domain: rectangular
    example: zeros_like([3, 4]) = [0, 0]
  ones_like:
    summary: 1s in the shape of `a`
    domain: rectangular
    example: ones_like([[3], [4]]) = [[1], [1]]
  full_like:
    summary: One value in the shape of `a`
    domain: rectangular
    example: full_like([3, 4], 0.5) = [0.5, 0.5]
  eye:
    summary: Matrix with 1s on diagonal `k`
    domain: natural lengths
    example: eye(2, 3, k=1) = [[0, 1, 0], [0, 0, 1]]
  arange:
    summary: Numbers from `start` up to, but without, `stop`
    domain: '`step != 0`'
    example: arange(0, 1, 0.25) = [0, 0.25, 0.5, 0.75]
  linspace:
    summary: '`num` evenly spaced numbers, 50 by default'
    domain: natural `num`
    example: linspace(0, 1, 3) = [0, 0.5, 1]
  diag:
    summary: A matrix from its diagonal, or the diagonal of a matrix
    domain: integer `k`
    example: diag([1, 2]) = [[1, 0], [0, 2]]
  diagonal:
    summary: The entries `a[i, i + offset]`
    domain: matrices
    example: diagonal([[1, 2], [3, 4]]) = [1, 4]
  diagflat:
    summary: The diagonal matrix of the flattened array
    example: diagflat([[1], [2]]) = [[1, 0], [0, 2]]
  tril:
    summary: 0 above diagonal `k`
    domain: integer `k`
    example: tril([[1, 2], [3, 4]]) = [[1, 0], [3, 4]]
  triu:
    summary: 0 below diagonal `k`
    domain: integer `k`
    example: triu([[1, 2], [3, 4]], 1) = [[0, 2], [0, 0]]
  meshgrid:
    summary: The two coordinate matrices of a grid
    example: meshgrid([1, 2], [3]) = ([[1, 2]], [[3, 3]])
  list:
    summary: The entries of a collection, as a list
    example: list((1, 2)) = [1, 2]
  float:
    summary: A number, or a truth value as 0 or 1
    example: float(1 < 2) = 1
  int:
    summary: '`float`, rounded toward 0'
    example: int(-2.5) = -2
  bool:
    summary: Whether a number is not 0
    example: bool(2)
  tril_indices:
    summary: Row and column indexes of a lower triangle
    domain: integer `k`
    example: tril_indices(2) = ([0, 1, 1], [0, 0, 1])
  triu_indices:
    summary: Row and column indexes of an upper triangle
    domain: integer `k`
    example: triu_indices(3, k=1) = ([0, 0, 1], [1, 2, 2])
  vander:
    summary: Matrix of the powers of `x`, highest first
    domain: natural `N`
    example: vander([2, 3], 3) = [[4, 2, 1], [9, 3, 1]]
