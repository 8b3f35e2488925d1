import LeanBridge.Real.Basic

/-!
# Arithmetic

Each operation is exact on fractions and builds a `Term` otherwise. In a representation `x`, the
fields `x.1`, `x.2` and `x.3` are the positive part, the negative part and the denominator.
-/

namespace LeanBridge.Real
noncomputable section
open Lean.Grind

theorem Rep.exact_of_beq {x y : Rep} (h : (x.3.mul y.3).beq (nat_lit 0) = false) :
    x.3 ≠ 0 ∧ y.3 ≠ 0 := Nat.mul_ne_zero_iff.1 (Nat.ne_of_beq_eq_false h)

/-! ## Sums -/

def Rep.neg (x : Rep) : ℝ := Quot.mk _ ⟨x.2, x.1, x.3, .neg x.4⟩

theorem Rep.neg_computes : Computes Rep.neg fun x => ofModel (-x) := fun x => eq_ofModel <| by
  show Rep.val ⟨x.2, x.1, x.3, .neg x.4⟩ = _
  simp only [Rep.val, Term.val, RealModel.ratio]
  split
  · rfl
  · grind only

protected def neg : ℝ → ℝ := Quot.lift Rep.neg Rep.neg_computes.respects

instance : Neg ℝ := ⟨Real.neg⟩

@[simp] theorem val_neg (a : ℝ) : (-a).val = -a.val := congrArg val (Rep.neg_computes.lift_eq a)

/-- The formula for the sum is correct, provided that `t` denotes the sum. -/
private theorem val_reduce_add (x y : Rep) {t : Term} (ht : t.val = x.val + y.val) :
    (reduce (x.1 * y.3 + y.1 * x.3) (x.2 * y.3 + y.2 * x.3) (x.3 * y.3) t).val = x.val + y.val := by
  by_cases h : x.3 * y.3 = 0
  · rw [h, val_reduce_zero, ht]
  · have ⟨hx, hy⟩ := Nat.mul_ne_zero_iff.1 h
    rw [val_reduce h, Rep.val_exact hx, Rep.val_exact hy]
    simp only [RealModel.ratio, RealModel.natCast_add, RealModel.natCast_mul]
    replace hx := natCast_ne_zero hx
    replace hy := natCast_ne_zero hy
    clear h ht
    grind only

def Rep.add (x y : Rep) : ℝ :=
  reduce ((x.1.mul y.3).add (y.1.mul x.3)) ((x.2.mul y.3).add (y.2.mul x.3)) (x.3.mul y.3)
    (.add x.toTerm y.toTerm)

theorem Rep.add_computes : Computes₂ Rep.add fun x y => ofModel (x + y) := fun x y =>
  eq_ofModel (val_reduce_add x y (by simp only [Term.val, val_toTerm]))

protected def add : ℝ → ℝ → ℝ :=
  Quot.lift (fun x => Quot.lift (Rep.add x) (Rep.add_computes.right x)) Rep.add_computes.left

instance : Add ℝ := ⟨Real.add⟩

@[simp] theorem val_add (a b : ℝ) : (a + b).val = a.val + b.val :=
  congrArg val (Rep.add_computes.lift_eq a b)

def Rep.sub (x y : Rep) : ℝ :=
  reduce ((x.1.mul y.3).add (y.2.mul x.3)) ((x.2.mul y.3).add (y.1.mul x.3)) (x.3.mul y.3)
    (.add x.toTerm (.neg y.toTerm))

theorem Rep.sub_computes : Computes₂ Rep.sub fun x y => ofModel (x - y) := fun x y => eq_ofModel <| by
  have negated : Rep.val ⟨y.2, y.1, y.3, .neg y.4⟩ = -y.val := congrArg Real.val (neg_computes y)
  rw [Ring.sub_eq_add_neg, ← negated]
  exact val_reduce_add x ⟨y.2, y.1, y.3, .neg y.4⟩ (by simp only [Term.val, val_toTerm, negated])

protected def sub : ℝ → ℝ → ℝ :=
  Quot.lift (fun x => Quot.lift (Rep.sub x) (Rep.sub_computes.right x)) Rep.sub_computes.left

instance : Sub ℝ := ⟨Real.sub⟩

@[simp] theorem val_sub (a b : ℝ) : (a - b).val = a.val - b.val :=
  congrArg val (Rep.sub_computes.lift_eq a b)

/-! ## Products -/

/-- Whether `x` is a fraction equal to `n`. -/
def Rep.isExactly (x : Rep) (n : Nat) : Bool :=
  Bool.rec (x.1.beq ((n.mul x.3).add x.2)) false (x.3.beq (nat_lit 0))

theorem Rep.val_of_isExactly {x : Rep} {n : Nat} (h : x.isExactly n = true) :
    x.val = OfNat.ofNat n := by
  obtain ⟨p, m, _ | d, t⟩ := x
  · cases h
  · have : p = n * (d + 1) + m := Nat.eq_of_beq_eq_true h
    rw [← val_ofNat]
    exact (ratio_eq_ratio d.succ_ne_zero Nat.one_ne_zero).2 (by simp [this])

/-- A product with a symbolic factor, which is exact if the other factor is zero. -/
def Rep.mulSymbolic (x y : Rep) : ℝ :=
  Bool.rec (Bool.rec (ofTerm (.mul x.toTerm y.toTerm)) 0 (y.isExactly (nat_lit 0))) 0
    (x.isExactly (nat_lit 0))

def Rep.mul (x y : Rep) : ℝ :=
  Bool.rec
    (reduce ((x.1.mul y.1).add (x.2.mul y.2)) ((x.1.mul y.2).add (x.2.mul y.1)) (x.3.mul y.3) .pi)
    (mulSymbolic x y) ((x.3.mul y.3).beq (nat_lit 0))

theorem Rep.mul_computes : Computes₂ Rep.mul fun x y => ofModel (x * y) := fun x y => by
  refine bool_rec_eq (fun h => ?_) fun _ => bool_rec_eq (fun _ => bool_rec_eq (fun _ => ?_) fun h => ?_)
    fun h => ?_
  all_goals apply eq_ofModel
  · have ⟨hx, hy⟩ := exact_of_beq h
    rw [val_reduce (Nat.ne_of_beq_eq_false h), val_exact hx, val_exact hy]
    simp only [RealModel.ratio, Nat.add_eq, Nat.mul_eq, RealModel.natCast_add, RealModel.natCast_mul,
      Field.div_eq_mul_inv, Field.inv_mul]
    grind only
  · simp only [val_ofTerm, Term.val, val_toTerm]
  · rw [val_ofNat, val_of_isExactly h, Semiring.mul_zero]
  · rw [val_ofNat, val_of_isExactly h, Semiring.zero_mul]

protected def mul : ℝ → ℝ → ℝ :=
  Quot.lift (fun x => Quot.lift (Rep.mul x) (Rep.mul_computes.right x)) Rep.mul_computes.left

instance : Mul ℝ := ⟨Real.mul⟩

@[simp] theorem val_mul (a b : ℝ) : (a * b).val = a.val * b.val :=
  congrArg val (Rep.mul_computes.lift_eq a b)

/-! ## Quotients -/

def Rep.inv (x : Rep) : ℝ :=
  Bool.rec
    (Bool.rec (Quot.mk _ ⟨x.3, nat_lit 0, x.1.sub x.2, .pi⟩)
      (Bool.rec (Quot.mk _ ⟨nat_lit 0, x.3, x.2.sub x.1, .pi⟩) 0 ((x.2.sub x.1).beq (nat_lit 0)))
      ((x.1.sub x.2).beq (nat_lit 0)))
    (ofTerm (.inv x.4)) (x.3.beq (nat_lit 0))

theorem Rep.inv_computes : Computes Rep.inv fun x => ofModel x⁻¹ := fun x => by
  refine bool_rec_eq (fun h => ?_) fun h => eq_ofModel ?_
  · rw [val_exact (Nat.ne_of_beq_eq_false h), RealModel.ratio, ← natCast_sub_sub]
    refine bool_rec_eq (fun hp => eq_ofModel ?_) fun hp => bool_rec_eq (fun hm => eq_ofModel ?_) fun hm => ?_
    · replace hp : x.1 - x.2 ≠ 0 := Nat.ne_of_beq_eq_false hp
      refine (Real.val_exact _ 0 _ hp).trans ?_
      rw [show x.2 - x.1 = 0 by omega, RealModel.ratio, RealModel.natCast_zero]
      simp only [Ring.sub_eq_add_neg, AddCommGroup.neg_zero, Semiring.add_zero,
        Field.div_eq_mul_inv, Field.inv_mul, Field.inv_inv, CommSemiring.mul_comm]
    · replace hm : x.2 - x.1 ≠ 0 := Nat.ne_of_beq_eq_false hm
      refine (Real.val_exact 0 _ _ hm).trans ?_
      rw [show x.1 - x.2 = 0 by omega, RealModel.ratio, RealModel.natCast_zero]
      simp only [Ring.sub_eq_add_neg, AddCommMonoid.zero_add, Field.div_eq_mul_inv, Field.inv_mul,
        Field.inv_inv, Field.inv_neg, Ring.mul_neg, CommSemiring.mul_comm]
    · rw [show x.1 - x.2 = 0 from Nat.eq_of_beq_eq_true hp,
        show x.2 - x.1 = 0 from Nat.eq_of_beq_eq_true hm, AddCommGroup.sub_self,
        Field.div_eq_mul_inv, Semiring.zero_mul]
      exact eq_ofModel ((val_ofNat 0).trans Field.inv_zero.symm)
  · rw [val_symbolic (Nat.eq_of_beq_eq_true h)]
    rfl

protected def inv : ℝ → ℝ := Quot.lift Rep.inv Rep.inv_computes.respects

instance : Inv ℝ := ⟨Real.inv⟩

@[simp] theorem val_inv (a : ℝ) : a⁻¹.val = a.val⁻¹ := congrArg val (Rep.inv_computes.lift_eq a)

/-- `x * y⁻¹`, without the multiplication if `x` is 1. -/
def Rep.mulInv (x y : Rep) : ℝ := Bool.rec (Real.mul (Real.mk x) y.inv) y.inv (x.isExactly (nat_lit 1))

theorem Rep.mulInv_eq (x y : Rep) : mulInv x y = Real.mk x * y.inv :=
  bool_rec_eq (fun _ => rfl) fun h => ext (by rw [val_mul, val_mk, val_of_isExactly h, Semiring.one_mul])

/-- A single reduction if `x` is a fraction and `y` a positive fraction; otherwise `mulInv`. -/
def Rep.div (x y : Rep) : ℝ :=
  Bool.rec (reduce (x.1.mul y.3) (x.2.mul y.3) (x.3.mul (y.1.sub y.2)) .pi)
    (mulInv x y) (((x.3.mul (y.1.sub y.2)).mul y.3).beq (nat_lit 0))

theorem Rep.div_computes : Computes₂ Rep.div fun x y => ofModel (x / y) := fun x y => by
  refine bool_rec_eq (fun h => eq_ofModel ?_) fun _ => eq_ofModel ?_
  · have ⟨hd, hy⟩ := Nat.mul_ne_zero_iff.1 (Nat.ne_of_beq_eq_false h)
    have ⟨hx, (hn : y.1 - y.2 ≠ 0)⟩ := Nat.mul_ne_zero_iff.1 hd
    rw [val_reduce hd, val_exact hx, val_exact hy]
    simp only [RealModel.ratio, Nat.sub_eq, Nat.mul_eq, RealModel.natCast_mul, Field.div_eq_mul_inv,
      RealModel.natCast_sub (show y.2 ≤ y.1 by omega), Field.inv_mul, Field.inv_inv]
    generalize ((y.1 : RealModel) - (y.2 : RealModel))⁻¹ = u, (x.3 : RealModel)⁻¹ = v
    grind only
  · rw [mulInv_eq, val_mul, inv_computes, val_ofModel, val_mk, Field.div_eq_mul_inv]

protected def div : ℝ → ℝ → ℝ :=
  Quot.lift (fun x => Quot.lift (Rep.div x) (Rep.div_computes.right x)) Rep.div_computes.left

instance : Div ℝ := ⟨Real.div⟩

@[simp] theorem val_div (a b : ℝ) : (a / b).val = a.val / b.val :=
  congrArg val (Rep.div_computes.lift_eq a b)

/-! ## Natural powers -/

/-- `((p - m) / d) ^ n`, where `p` or `m` is zero. -/
def powFraction (p m d n : Nat) : ℝ :=
  Quot.mk _ ⟨((p.add m).pow n).sub ((m.pow n).mul (n.mod (nat_lit 2))),
    (m.pow n).mul (n.mod (nat_lit 2)), d.pow n, .pi⟩

theorem neg_pow_eq (x : RealModel) (n : Nat) : (-x) ^ n = if n % 2 = 0 then x ^ n else -x ^ n := by
  induction n with
  | zero => simp only [Semiring.pow_zero, if_true]
  | succ n ih =>
    rw [Semiring.pow_succ, Semiring.pow_succ, ih]
    generalize x ^ n = y
    split <;> split <;> first | omega | grind only

theorem val_powFraction (p m n : Nat) {d : Nat} (h : d ≠ 0) :
    (powFraction (p - m) (m - p) d n).val = RealModel.ratio p m d ^ n := by
  refine (val_exact _ _ _ (Nat.ne_of_gt (Nat.pow_pos (Nat.pos_of_ne_zero h)))).trans ?_
  show RealModel.ratio ((p - m + (m - p)) ^ n - (m - p) ^ n * (n % 2)) ((m - p) ^ n * (n % 2)) _ = _
  rw [RealModel.ratio, RealModel.ratio, ← natCast_sub_sub p m]
  simp only [Field.div_eq_mul_inv, RealModel.mul_pow, RealModel.inv_pow, RealModel.natCast_pow]
  congr 1
  have sub_zero (x : RealModel) : x - (0 : Nat) = x := by rw [RealModel.natCast_zero]; grind only
  have zero_sub (x : RealModel) : (0 : Nat) - x = -x := by rw [RealModel.natCast_zero]; grind only
  obtain zero | zero : m - p = 0 ∨ p - m = 0 := by omega
  · have : 0 ^ n * (n % 2) = 0 := by cases n <;> simp
    simp only [zero, this, sub_zero, Nat.add_zero, Nat.sub_zero, RealModel.natCast_pow]
  · obtain parity | parity := Nat.mod_two_eq_zero_or_one n <;>
      simp [zero, parity, sub_zero, zero_sub, neg_pow_eq, RealModel.natCast_pow]

/-- A power above the size limit of `Rep.npow`. It stays symbolic unless the base is `0`, `1` or
`-1`. -/
def Rep.npowLarge (n : Nat) (x : Rep) : ℝ :=
  if x.3 = 1 ∧ x.1 + x.2 ≤ 1 ∧ n ≠ 0 then powFraction (x.1 - x.2) (x.2 - x.1) 1 (n % 2 + 2)
  else ofTerm (.npow x.toTerm n)

theorem Rep.val_npowLarge (n : Nat) (x : Rep) : (x.npowLarge n).val = x.val ^ n := by
  unfold npowLarge
  split
  next h =>
    rw [val_powFraction _ _ _ Nat.one_ne_zero, val_exact (by omega), h.1, ratio_one]
    obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one_of_ne_zero h.2.2
    obtain e | e | e :
        (x.1 - x.2 : RealModel) = 0 ∨ (x.1 - x.2 : RealModel) = 1 ∨ (x.1 - x.2 : RealModel) = -1 := by
      obtain ⟨p, m⟩ | ⟨p, m⟩ | ⟨p, m⟩ :
        x.1 = 0 ∧ x.2 = 0 ∨ x.1 = 1 ∧ x.2 = 0 ∨ x.1 = 0 ∧ x.2 = 1 := by omega
      all_goals simp only [p, m, RealModel.natCast_ofNat]; grind only
    · simp only [e, Semiring.pow_succ, Semiring.mul_zero]
    · simp only [e, RealModel.one_pow]
    · simp only [e, neg_pow_eq, RealModel.one_pow, Nat.add_mod_right, Nat.mod_mod]
  next => simp only [val_ofTerm, Term.val, val_toTerm]

/-- A power is computed exactly if it has at most `2 ^ 26` bits. Adding 8 to the base also keeps the
exponent below `2 ^ 24`, the kernel's limit for `Nat.pow`. -/
def Rep.npow (n : Nat) (x : Rep) : ℝ :=
  Bool.rec
    (Bool.rec (npowLarge n x) (powFraction (x.1.sub x.2) (x.2.sub x.1) x.3 n)
      (((((x.1.add x.2).add x.3).add (nat_lit 8)).shiftRight
        (Nat.div (nat_lit 67108864) n.succ)).beq (nat_lit 0)))
    (Bool.rec (ofTerm (.npow x.4 n)) 1 (n.beq (nat_lit 0))) (x.3.beq (nat_lit 0))

theorem Rep.npow_computes (n : Nat) : Computes (Rep.npow n) fun x => ofModel (x ^ n) := fun x => by
  refine bool_rec_eq (fun h => bool_rec_eq (fun _ => ?_) fun _ => ?_)
    fun h => bool_rec_eq (fun _ => ?_) fun hn => ?_
  all_goals apply eq_ofModel
  · exact val_npowLarge n x
  · rw [val_exact (Nat.ne_of_beq_eq_false h)]
    exact val_powFraction _ _ _ (Nat.ne_of_beq_eq_false h)
  · rw [val_symbolic (Nat.eq_of_beq_eq_true h)]
    rfl
  · rw [show n = 0 from Nat.eq_of_beq_eq_true hn, Semiring.pow_zero, val_ofNat]

protected def npow (a : ℝ) (n : Nat) : ℝ := Quot.lift (Rep.npow n) (Rep.npow_computes n).respects a

instance : NatPow ℝ := ⟨Real.npow⟩

@[simp] theorem val_npow (a : ℝ) (n : Nat) : (a ^ n).val = a.val ^ n :=
  congrArg val ((Rep.npow_computes n).lift_eq a)

protected def zpow (a : ℝ) (i : Int) : ℝ :=
  Int.rec (Real.npow a) (fun n => Real.inv (Real.npow a n.succ)) i

instance : Pow ℝ Int := ⟨Real.zpow⟩

@[simp] theorem val_zpow (a : ℝ) (i : Int) : (a ^ i).val = a.val ^ i := by
  cases i with
  | ofNat n => exact (val_npow a n).trans (Field.zpow_natCast ..).symm
  | negSucc n =>
    show (a ^ (n + 1))⁻¹.val = a.val ^ (-(n + 1 : Nat) : Int)
    rw [val_inv, val_npow, Field.zpow_neg, Field.zpow_natCast]

attribute [irreducible] Real.neg Real.add Real.sub Real.mul Real.inv Real.div Real.npow

end
end LeanBridge.Real
