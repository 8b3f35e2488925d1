title: The price and duration of a bond, and the best of three projects
let: |
  import numpy as np
  t = np.arange(1, 6)
  cash = np.append(np.full(4, 5), 105)
  price = lambda y: np.sum(cash / (1 + y)**t)
  projects = {"plant": [-100, 60, 60], "mine": [-100, 0, 130], "shop": [-50, 30, 30]}
  npv = lambda flows, r=0.1: sum(c / (1 + r)**k for k, c in enumerate(flows))
  best = max(["plant", "mine", "shop"], key=lambda name: npv(projects[name]))
claims:
  price: price(0.04) ≈ 104.4518
  duration: np.average(t, weights=cash / 1.04**t) ≈ 4.5571
  best: best == "mine"
