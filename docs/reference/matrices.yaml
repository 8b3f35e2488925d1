title: Matrices
functions:
  dot:
    summary: Product as in NumPy, which is `u @ v` for vectors and matrices
    domain: matching shapes
    example: dot([1, 2], [3, 4]) = 11
  outer:
    summary: Matrix of the products `u[i] * v[j]`
    domain: vectors
    example: outer([1, 2], [3]) = [[3], [6]]
  transpose:
    summary: The axes in reverse order
    domain: rows of equal length
    example: transpose([[1, 2]]) = [[1], [2]]
  identity:
    summary: Identity matrix
    domain: natural `n`
    example: identity(2) = [[1, 0], [0, 1]]
  trace:
    summary: Sum of the diagonal
    domain: square matrices
    example: trace([[1, 2], [3, 4]]) = 5
  det:
    summary: Determinant
    domain: square matrices
    example: det([[1, 2], [3, 4]]) = -2
  inv:
    summary: Inverse
    domain: nonsingular matrices
    example: inv([[2]]) = [[1/2]]
  solve:
    summary: The `x` with `A @ x = b`
    domain: nonsingular `A`; matching shapes
    example: solve([[1, 1], [0, 2]], [3, 4]) = [1, 2]
  rank:
    summary: Rank
    domain: rows of equal length
    example: rank([[1, 2], [2, 4]]) = 1
  matrix_power:
    summary: Repeated matrix product
    domain: square `M`; integer `k`; nonsingular if `k < 0`
    example: matrix_power([[2]], 3) = [[8]]
