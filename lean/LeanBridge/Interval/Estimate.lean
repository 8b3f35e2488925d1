/-!
# Estimates

Heuristics on natural numbers for interval arithmetic. Nothing is proved about them: an inaccurate
estimate widens an interval and cannot make it unsound.
-/

namespace LeanBridge.Estimate
noncomputable section

/-! ## Sizes

The kernel runs `Nat.log2` one bit at a time. `smallSize` instead copies `n` into 14 lanes of 128
bits and compares it with `2 ^ (8 * i)` in lane `i`, all at once. Bit 115 of each lane holds the
answer, and counts for 8 modulo `2 ^ 16 - 1`.
-/

private def laneOnes : Nat := (Nat.pow 2 (128 * 14) - 1) / (Nat.pow 2 128 - 1)
private def laneFlags : Nat := Nat.shiftLeft laneOnes 115
private def laneOffsets : Nat := laneFlags - (Nat.pow 2 (136 * 14) - 1) / (Nat.pow 2 136 - 1)
private def smallLimit : Nat := Nat.pow 2 112

private def smallSize (n : Nat) : Nat :=
  Nat.mod (Nat.land (Nat.add (Nat.mul n laneOnes) laneOffsets) laneFlags) (nat_lit 65535)

private def stride (n : Nat) : Nat :=
  Bool.rec (Bool.rec (nat_lit 28672) (nat_lit 896) (Nat.beq (n.shiftRight (nat_lit 28672)) (nat_lit 0)))
    (nat_lit 112) (Nat.beq (n.shiftRight (nat_lit 896)) (nat_lit 0))

private def largeSize : Nat → Nat :=
  Nat.rec smallSize
    (fun _ rest n => Bool.rec (smallSize n) (Nat.add (stride n) (rest (n.shiftRight (stride n))))
      (Nat.ble smallLimit n))
    (nat_lit 100000)

/-- The number of bits of `n`, rounded up to a multiple of 8. -/
@[irreducible] def size (n : Nat) : Nat :=
  Bool.rec (motive := fun _ => Nat → Nat) smallSize largeSize (Nat.ble smallLimit n) n

/-- The number of bits of each byte, in 4 bits each. -/
private def byteBits : Nat :=
  Nat.rec (nat_lit 0)
    (fun i table => Nat.add table
      (Nat.div (Nat.sub (Nat.pow 16 256) (Nat.pow 16 (Nat.pow 2 i))) 15))
    (nat_lit 8)

private def refineSize (n low : Nat) : Nat :=
  Nat.add low (Nat.land (byteBits.shiftRight (Nat.mul (n.shiftRight low) (nat_lit 4))) (nat_lit 15))

/-- The number of bits of `n`. -/
@[irreducible] def bits (n : Nat) : Nat := refineSize n (Nat.sub (size n) (nat_lit 8))

/-! ## Roots, logarithms and `pi` -/

private def newton (m g : Nat) : Nat := Nat.shiftRight (Nat.add g (Nat.div m g)) (nat_lit 1)

private def extraSteps (p : Nat) : Nat := bits (Nat.div (Nat.sub p (nat_lit 1)) (nat_lit 80))

/-- `√m` to `p / 2` bits by Newton's method, where `m` has `b` bits. Four steps give 40 bits. -/
@[irreducible] def root (p m b : Nat) : Nat :=
  newton m <| newton m <| newton m <| newton m <|
    Nat.rec (Nat.shiftLeft (nat_lit 1) (b.div (nat_lit 2))) (fun _ => newton m) (extraSteps p)

/-- `t + t³/3 + t⁵/5 + ⋯` to `n` terms if `combine` is addition, and the alternating series if it
is subtraction. Numbers are multiples of `2 ^ -w`. -/
private def oddSeries (combine : Nat → Nat → Nat) (w n t : Nat) : Nat :=
  Nat.rec (nat_lit 0)
    (fun i rest => combine (Nat.div t (Nat.sub (Nat.mul (Nat.sub n i) (nat_lit 2)) (nat_lit 1)))
      (Nat.shiftRight (Nat.mul rest (Nat.shiftRight (Nat.mul t t) w)) w))
    n

/-- `2 ^ w * log (a / b)` to `p` bits, for `b ≤ a ≤ 2 * b`. -/
@[irreducible] def logRatio (p w a b : Nat) : Nat :=
  Nat.mul (nat_lit 2) (oddSeries Nat.add w (Nat.succ (Nat.div p (nat_lit 3)))
    (Nat.div (Nat.shiftLeft (Nat.sub a b) w) (Nat.add a b)))

private def arctanInv (w k bitsPerTerm : Nat) : Nat :=
  oddSeries Nat.sub w (Nat.succ (Nat.div w bitsPerTerm)) (Nat.div (Nat.pow 2 w) k)

/-- `2 ^ w * pi / 2` to within 32 or so, by Machin's formula. -/
@[irreducible] def halfPi (w : Nat) : Nat := Nat.sub (Nat.mul 8 (arctanInv w 5 4)) (Nat.mul 2 (arctanInv w 239 15))

end
end LeanBridge.Estimate
