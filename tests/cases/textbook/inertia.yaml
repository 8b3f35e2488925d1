title: The inertia tensor of point masses
let: |
  import numpy as np
  m = np.array([1, 2, 3])
  r = np.array([[1, 0, 0], [0, 1, 1], [1, 1, -1]])
  d = r - np.average(r, axis=0, weights=m)
  I = sum(mi * (ri @ ri * np.eye(3) - np.outer(ri, ri)) for mi, ri in zip(m, d))
  omega = np.array([0, 0, 2])
claims:
  principal: np.linalg.eigvalsh(I) ≈ [1.0000, 6.0000, 7.0000]
  momentum: (m[:, None] * np.cross(d, np.cross(omega, d))).sum(axis=0) ≈ [4.6667, 0.3333, 4.3333]
  energy: omega @ I @ omega / 2 ≈ 4.3333
