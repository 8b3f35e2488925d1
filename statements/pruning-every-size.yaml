title: The second pruning bound is the weaker one at every size
kind: lemma
topic: pruning
provenance: {statement: ai-generated, proof: ai-generated}
text: |
  A network of $n \ge 100$ hidden units is pruned to $\lfloor n/100 \rfloor$ of them. The bound
  $w / \sqrt{\lfloor n/100 \rfloor}$ on the error is never above the simpler $\sqrt{200}\, w / \sqrt{n}$.
symbols:
  kept: hidden units left when n are pruned
let: |
  kept(n) = floor(n / 100)
claims:
  enough_units:
    claim: all(kept(n) >= n / 200 for n in Nat if n >= 100)
    proof: |
      unfold kept
      omega
  bounds:
    claim: all(w / sqrt(floor(n/100)) <= sqrt(200) * w / sqrt(n) for n in Nat for w in Real if n >= 100 and w >= 0)
    proof: |
      intro n w ⟨large, nonneg⟩
      have enough := enough_units n large
      have roots : sqrt n ≤ sqrt 200 * sqrt (kept n) := by
        rw [← Real.sqrt_mul (by norm_num) (by grind)]
        exact Real.sqrt_le_sqrt (by grind)
      have := Real.mul_le_mul_of_nonneg_left roots nonneg
      rw [← kept, Real.div_le_div_iff (Real.sqrt_pos (by grind)) (Real.sqrt_pos (by grind))]
      grind
steps:
  - id: 1.1
    by: [algebra]
    text: From 100 on, rounding down loses at most half of $n/100$.
    claims: [enough_units]
  - id: 2.1
    by: [step 1.1]
    text: Take square roots, multiply by $w$, and divide by both roots.
    claims: [bounds]
