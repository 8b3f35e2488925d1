title: The internal rate of return and the break-even volume
let: |
  cash_flows = [-1000, 300, 400, 500, 200]
  npv(r) = sum(c / (1 + r)^t for t, c in enumerate(cash_flows))
  irr = root(npv(r) for r in Real if r > -1)
  profit(q) = 40*q - 0.02*q^2 - (5000 + 12*q)
claims:
  rate: 100 * irr ≈ 15.32
  breaks_even: npv(irr) = 0
  volume: ceil(root(profit(q) for q in interval(0, 700))) = 211
  two_volumes: {claim: root(profit(q) for q in Real if q >= 0) ≈ 210.1, expect: undefined}
