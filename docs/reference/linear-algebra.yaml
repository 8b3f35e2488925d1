title: Decompositions and norms
functions:
  norm:
    summary: NumPy's norm of a vector or a matrix; `p`, or `ord`, is by default 2 for a vector and `"fro"` for a matrix
    domain: 'vectors: a number, `inf` or `-inf`; matrices: ±1, ±2, ±`inf`, `"fro"` or `"nuc"`'
    example: norm([[3, 0], [4, 5]], 2) = 3 * sqrt(5)
  cond:
    summary: Condition number in the norm `p`, which is 2 by default
    domain: full rank; square unless `p` is ±2
    example: cond([[3, 0], [4, 5]]) = 3
  cholesky:
    summary: Lower triangular `L` with a positive diagonal and `L @ L.T = a`
    domain: symmetric positive definite matrices
    example: cholesky([[4, 2], [2, 5]]) = [[2, 0], [1, 2]]
  qr:
    summary: '`(Q, R)`; by convention, the diagonal of `R` is not negative'
    domain: '`mode` is `"reduced"`, `"complete"` or `"r"`'
    example: qr([[3], [4]]) = ([[3/5], [4/5]], [[5]])
  eigh:
    summary: Ascending eigenvalues, and unit eigenvectors as columns; by convention, the first nonzero entry of each is positive
    domain: symmetric matrices
    example: eigh([[2, 1], [1, 2]])[1][:, 0] = [1, -1] / sqrt(2)
  eigvalsh:
    summary: Ascending eigenvalues
    domain: symmetric matrices
    example: eigvalsh([[2, 1], [1, 2]]) = [1, 3]
  eig:
    summary: Eigenvalues and unit eigenvectors, with the conventions of `eigvals` and `eigh`
    domain: square matrices; `unknown` if an eigenvalue is complex
    example: eig([[1, 3], [0, 5]])[1][:, 1] = [3/5, 4/5]
  eigvals:
    summary: Eigenvalues; by convention, they ascend
    domain: square matrices; `unknown` if an eigenvalue is complex
    example: eigvals([[0.9, 0.1], [0.5, 0.5]]) = [0.4, 1]
  svd:
    summary: '`(U, s, Vh)`; by convention, the first nonzero entry of each row of `Vh`, and of each column of `U` that has no positive singular value, is positive'
    domain: matrices
    example: svd([[3, 4]])[2][0] = [3/5, 4/5]
  svdvals:
    summary: Descending singular values
    domain: matrices
    example: svdvals([[3, 0], [4, 5]]) = [3 * sqrt(5), sqrt(5)]
  pinv:
    summary: Moore-Penrose pseudoinverse, with no tolerance
    domain: matrices
    example: pinv([[1, 2], [2, 4]]) = [[1, 2], [2, 4]] / 25
  lstsq:
    summary: '`(x, residuals, rank, s)`, where `x` is the least-squares solution of least norm'
    domain: '`b` has a row for each row of `a`'
    example: lstsq([[1, 0], [1, 1], [1, 2]], [6, 0, 0])[0] = [5, -3]
