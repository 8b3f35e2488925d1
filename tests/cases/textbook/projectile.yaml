title: The range of a projectile, and a rotation
let: |
  import math
  import numpy as np
  g, v0 = 9.81, 20
  theta = np.radians(35)
  vx, vy = v0 * np.cos(theta), v0 * np.sin(theta)
  rotation = lambda a: np.array([[math.cos(a), -math.sin(a)], [math.sin(a), math.cos(a)]])
claims:
  distance: 2 * vx * vy / g ≈ 38.3157
  speed: math.hypot(vx, vy) ≈ 20.0000
  rotated: rotation(-theta) @ [vx, vy] + 1 ≈ [21.0000, 1.0000]
