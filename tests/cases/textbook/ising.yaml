title: The partition function of a ring of four spins
let: |
  import itertools
  import numpy as np
  beta = 0.5
  states = np.array(list(itertools.product([-1, 1], repeat=4)))
  energy = -(states * np.roll(states, 1, axis=1)).sum(axis=1)
  weights = np.exp(-beta * energy)
  Z = weights.sum()
claims:
  partition: Z ≈ 27.0488
  transfer: (2 * np.cosh(beta))**4 + (2 * np.sinh(beta))**4 ≈ 27.0488
  energy: weights @ energy / Z ≈ -2.1454
