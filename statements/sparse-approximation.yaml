title: Both bounds of the pruning argument at one size
topic: pruning
text: |
  Prune a network with one hidden layer from $n$ units down to $\lfloor n/100 \rfloor$. The pruning argument bounds
  the error twice, first by the number of units kept and then by $n$ alone.

  With {{n}} units and output weights whose absolute values sum to {{norm}}, the first bound is {{first_bound}} and the
  second is {{second_bound}}. The error itself is taken at a point where it vanishes, so this tries the arithmetic of
  the argument. It does not show that a good pruned network exists.
facts:
  F1:
    text: Some choice of $k$ units has an error of at most $\lVert w \rVert_1 / \sqrt{k}$.
    uses: [pruning-bound]
  A1: The biases are zero, and the error is measured at the input $0$ alone.
inputs: {n: 100, norm: 2}
symbols:
  n: hidden units before pruning
  norm: sum of the absolute output weights
let: |
  kept = floor(n / 100)
  network_value = 0
  approximation = 0
  error = abs(network_value - approximation)
  first_bound = norm / sqrt(kept)
  second_bound = sqrt(200) * norm / sqrt(n)
claims:
  enough_units: kept >= n / 200
  chain: error <= first_bound <= second_bound
  first_value: first_bound = 2
  second_value: second_bound ≈ 2.828
  every_size: all(floor(m / 100) >= m / 200 for m in Nat if m >= 100)
steps:
  - id: 1.1
    by: [A1]
    text: Every hidden unit outputs $0$ there, so the network and its pruned form are both $0$.
  - id: 1.2
    by: [given, algebra]
    text: From $100$ units on, rounding down loses at most half of $n/100$.
    claims: [enough_units, every_size]
  - id: 2.1
    by: [step 1.1, step 1.2, F1]
    text: Put the number of units kept into [F1], and then the smaller number $n/200$. This gives {{chain}}.
    claims: [chain, first_value, second_value]
