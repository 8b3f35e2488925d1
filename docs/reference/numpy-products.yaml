title: Array products and polynomials
functions:
  matmul:
    summary: '`x1 @ x2`'
    domain: matching shapes
    example: matmul([[1, 2]], [3, 4]) = [11]
  inner:
    summary: Sum of products over the last axes
    domain: matching lengths
    example: inner([1, 2], [3, 4]) = 11
  kron:
    summary: Kronecker product
    domain: rectangular
    example: kron([1, 2], [1, 10]) = [1, 10, 2, 20]
  cross:
    summary: Cross product
    domain: vectors of 3 entries
    example: cross([1, 0, 0], [0, 1, 0]) = [0, 0, 1]
  einsum:
    summary: Einstein summation
    domain: matching lengths
    example: einsum("ij,j->i", [[1, 2], [3, 4]], [1, 1]) = [3, 7]
  convolve:
    summary: Convolution; `mode` is `"full"` (default), `"same"` or `"valid"`
    domain: nonempty vectors
    example: convolve([1, 2], [1, 1]) = [1, 3, 2]
  correlate:
    summary: Cross-correlation; `mode` is `"valid"` by default
    domain: nonempty vectors
    example: correlate([1, 2, 3], [1, -1]) = [-1, -1]
  polyval:
    summary: Value of a polynomial, highest coefficient first
    example: polyval([1, 0, -1], 3) = 8
  polyfit:
    summary: Least-squares polynomial, highest coefficient first
    domain: more distinct `x` than `deg`
    example: polyfit([0, 1, 2], [1, 3, 5], 1) = [2, 1]
  matrix_rank:
    summary: Rank, with no tolerance
    domain: vectors and matrices
    example: matrix_rank([[1, 2], [2, 4]]) = 1
  product:
    summary: Cartesian product
    domain: natural `repeat`
    example: product([0, 1], repeat=2) = [(0, 0), (0, 1), (1, 0), (1, 1)]
  permutations:
    summary: Ordered selections
    domain: natural `r`
    example: permutations([1, 2]) = [(1, 2), (2, 1)]
  combinations:
    summary: Unordered selections
    domain: natural `r`
    example: combinations([1, 2, 3], 2) = [(1, 2), (1, 3), (2, 3)]
  combinations_with_replacement:
    summary: Unordered selections with repeats
    domain: natural `r`
    example: combinations_with_replacement([1, 2], 2) = [(1, 1), (1, 2), (2, 2)]
