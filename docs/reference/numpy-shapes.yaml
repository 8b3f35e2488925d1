title: Array shapes
functions:
  shape:
    summary: Tuple of the lengths of the axes
    domain: rectangular
    example: shape([[1, 2, 3]]) = (1, 3)
  ndim:
    summary: Number of axes
    domain: rectangular
    example: ndim([[1]]) = 2
  size:
    summary: Number of entries
    domain: rectangular
    example: size([[1, 2], [3, 4]]) = 4
  ravel:
    summary: Entries in row-major order
    domain: rectangular
    example: ravel([[1], [2]]) = [1, 2]
  swapaxes:
    summary: Two axes exchanged
    domain: rectangular
    example: swapaxes([[1, 2]], 0, 1) = [[1], [2]]
  moveaxis:
    summary: One axis moved
    domain: rectangular
    example: moveaxis([[[1, 2]]], -1, 0) = [[[1]], [[2]]]
  matrix_transpose:
    summary: The last two axes exchanged
    domain: rectangular
    example: matrix_transpose([[[1, 2]]]) = [[[1], [2]]]
  squeeze:
    summary: Axes of length 1 removed; `axis` is needed unless the lengths are constants
    domain: each `axis` has length 1
    example: squeeze([[1], [2]]) = [1, 2]
  expand_dims:
    summary: Axes of length 1 inserted
    domain: rectangular
    example: expand_dims([1, 2], 1) = [[1], [2]]
  atleast_2d:
    summary: A number or a vector as a matrix of one row
    domain: rectangular
    example: atleast_2d([1, 2]) = [[1, 2]]
  concatenate:
    summary: Arrays joined along an axis
    domain: equal lengths on the other axes
    example: concatenate(([1], [2, 3])) = [1, 2, 3]
  insert:
    summary: The vector with one number inserted before the index `obj`
    domain: '`-len(arr) <= obj <= len(arr)`'
    example: insert([1, 3], 1, 2) = [1, 2, 3]
  append:
    summary: Two arrays joined; flattened without `axis`
    domain: as `concatenate`
    example: append([1, 2], 3) = [1, 2, 3]
  stack:
    summary: Arrays joined along a new axis
    domain: equal shapes
    example: stack([[1, 2], [3, 4]], axis=1) = [[1, 3], [2, 4]]
  vstack:
    summary: Rows joined
    domain: equal widths
    example: vstack([[1, 2], [[3, 4]]]) = [[1, 2], [3, 4]]
  hstack:
    summary: Vectors, or the columns of matrices, joined
    domain: equal heights
    example: hstack([1, [2, 3]]) = [1, 2, 3]
  column_stack:
    summary: Vectors and matrices as the columns of a matrix
    domain: equal heights
    example: column_stack([[1, 1], [2, 3]]) = [[1, 2], [1, 3]]
  block:
    summary: Matrix from rows of blocks
    domain: matching shapes
    example: block([[eye(1), [[2]]], [[[3]], [[4]]]]) = [[1, 2], [3, 4]]
  tile:
    summary: The whole array repeated
    domain: natural counts
    example: tile([1, 2], 2) = [1, 2, 1, 2]
  repeat:
    summary: Each entry repeated
    domain: natural counts
    example: repeat([1, 2], 2) = [1, 1, 2, 2]
  flip:
    summary: Axes reversed
    domain: rectangular
    example: flip([[1, 2], [3, 4]], axis=1) = [[2, 1], [4, 3]]
  flipud:
    summary: The first axis reversed
    domain: rectangular
    example: flipud([[1], [2]]) = [[2], [1]]
  fliplr:
    summary: The second axis reversed
    domain: rectangular
    example: fliplr([[1, 2]]) = [[2, 1]]
  roll:
    summary: Entries shifted cyclically
    domain: integer `shift`
    example: roll([1, 2, 3], 1) = [3, 1, 2]
  pad:
    summary: A border added; `mode` is `"constant"`, `"edge"`, `"reflect"`, `"symmetric"` or `"wrap"`
    domain: natural widths
    example: pad([1, 2], 1) = [0, 1, 2, 0]
  delete:
    summary: Without the entries at some indexes
    domain: indexes in range
    example: delete([5, 6, 7], 1) = [5, 7]
  nonzero:
    summary: For each axis, the indexes of the entries that are not 0
    domain: rectangular
    example: nonzero([0, 3, 4]) = ([1, 2],)
  flatnonzero:
    summary: Indexes in `ravel(a)` of the entries that are not 0
    domain: rectangular
    example: flatnonzero([[0, 3], [4, 0]]) = [1, 2]
  argwhere:
    summary: A row of indexes for each entry that is not 0
    domain: rectangular
    example: argwhere([[0, 3], [4, 0]]) = [[0, 1], [1, 0]]
  split:
    summary: List of equal sections, or of the parts between some indexes
    domain: the count divides the length
    example: split([1, 2, 3, 4], 2) = [[1, 2], [3, 4]]
  take:
    summary: The entries at some indexes
    domain: indexes in range
    example: take([5, 6, 7], [2, 0]) = [7, 5]
  take_along_axis:
    summary: From each vector along an axis, the entries at its own indexes
    domain: indexes in range
    example: take_along_axis([[5, 6], [7, 8]], [[1], [0]], 1) = [[6], [7]]
