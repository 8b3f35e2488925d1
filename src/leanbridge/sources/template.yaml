# Check this file with `leanbridge check`. Only `claims` is needed; delete the rest as you like.
title: Two dice most often sum to seven
text: |
  Roll two fair dice. Their sum is $7$ with probability $1/6$.

# Who wrote the statement and its proof: literature-sourced, ai-adapted, ai-generated or human.
# provenance: {statement: human, proof: human}
# sources: [Author, Title, Example 1.2]

# Values that a reader may change, as in `leanbridge check --set sides=8`.
inputs: {sides: 6}

# Definitions, one a line. It reads as Python, but every number is exact.
let: |
  die = uniform(1..sides)
  total = law(a + b for a in die for b in die)
  chance(n) = Pr(t = n for t in total)

# Each claim becomes a Lean theorem. `≈` (or `~=`) compares with a rounded figure.
claims:
  likeliest: all(chance(n) <= chance(sides + 1) for n in 2..2*sides)
  exact: chance(sides + 1) = 1/sides
  printed: chance(7) ≈ 0.167
  slip:
    claim: chance(2) = 1/11
    expect: refuted
