title: Lists
functions:
  array:
    summary: The same entries, as nested lists; `dtype` is `float`, `int` or `bool`
    domain: rectangular lists or tuples
    example: array([1/3]) * 3 = [1]
  range:
    summary: Python's `range`, as a list
    domain: integers; `step != 0`
    example: range(1, 8, 3) = [1, 4, 7]
  len:
    summary: Number of entries
    domain: any collection
    example: len({1, 1, 2}) = 2
  zip:
    summary: Tuples of corresponding entries
    domain: equal lengths
    example: zip([1, 2], [3, 4]) = [(1, 3), (2, 4)]
  enumerate:
    summary: Pairs of an index and an entry
    domain: integer `start`
    example: enumerate(["a"]) = [(0, "a")]
  sorted:
    summary: Entries in ascending order
    domain: no sets or dictionaries among the entries
    example: sorted([2, 1]) = [1, 2]
  reversed:
    summary: Entries in reverse order
    domain: any collection
    example: reversed([1, 2]) = [2, 1]
  concat:
    summary: Lists, end to end
    domain: lists of one type
    example: concat([1], [2, 3]) = [1, 2, 3]
  flatten:
    summary: Entries at every depth, as one list
    domain: any collection
    example: flatten([[1], [2, 3]]) = [1, 2, 3]
  reshape:
    summary: Entries in another shape, row by row; one length may be -1
    domain: as many entries as the shape has
    example: reshape(1..4, 2, 2) = [[1, 2], [3, 4]]
  cumsum:
    summary: Running totals; without `axis`, of all the entries
    example: cumsum([1, 2, 3]) = [1, 3, 6]
  argsort:
    summary: Indexes that sort `v`; equal entries keep their order
    domain: no lists or sets among the entries
    example: argsort([3, 1, 2]) = [1, 2, 0]
  argmax:
    summary: Least index of the greatest entry
    domain: nonempty vectors
    example: argmax([1, 5, 5]) = 1
  argmin:
    summary: Least index of the least entry
    domain: nonempty vectors
    example: argmin([2, 1, 1]) = 1
  subsets:
    summary: List of the subsets with `k` members
    domain: natural `k`
    example: len(subsets(1..4, 2)) = 6
  all:
    summary: Whether every entry is true
    domain: truth values
    example: all(k > 0 for k in 1..3)
  any:
    summary: Whether some entry is true
    domain: truth values
    example: any(k > 2 for k in 1..3)
  count:
    summary: Number of true entries
    domain: truth values
    example: count(k > 1 for k in 1..3) = 2
  set:
    summary: The set of the entries
    example: set([2, 1, 2]) = {1, 2}
  map:
    summary: The list of `f(x)` for each `x` in `xs`
    example: map(abs, [-1, 2]) = [1, 2]
  filter:
    summary: The entries of `xs` for which `f` is true
    example: filter(is_prime, [4, 5]) = [5]
