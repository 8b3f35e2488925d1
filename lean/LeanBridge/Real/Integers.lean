import LeanBridge.Real.Field

/-!
# Integers among the reals

The floor, and the operations defined by it: `toNat`, `toInt`, `IsInt`, `IsNat`,
`//`, `%` and `gcd`.
-/

namespace LeanBridge
noncomputable section

/-- `x` is an integer. -/
def IsInt (x : ℝ) : Prop := ∃ i : Int, x = i

/-- `x` is a natural number. -/
def IsNat (x : ℝ) : Prop := ∃ n : Nat, x = n

namespace Real

/-! ## The floor -/

theorem floor_ratio (p m : Nat) {d : Nat} (h : d ≠ 0) :
    RealModel.floor (.ratio p m d) = ((p : Int) - m) / d := by
  have pos : (0 : Int) < d := by omega
  have pos' := RealModel.natCast_pos.2 (Nat.pos_of_ne_zero h)
  rw [RealModel.floor_eq_iff, RealModel.ratio, RealModel.le_div_iff pos', RealModel.div_lt_iff pos']
  simp only [← RealModel.intCast_natCast, ← RealModel.intCast_one, ← RealModel.intCast_add, ← RealModel.intCast_sub,
    ← RealModel.intCast_mul, RealModel.intCast_le, RealModel.intCast_lt]
  exact ⟨Int.ediv_mul_le _ (by omega), Int.lt_ediv_add_one_mul_self _ pos⟩

def floorSymbolic (t : Term) : Int := Option.rec (RealModel.floor t.val) (fun i => i) t.floor

def Rep.toInt (x : Rep) : Int :=
  Bool.rec
    (Bool.rec (.negSucc ((x.2.sub x.1.succ).div x.3)) (.ofNat ((x.1.sub x.2).div x.3))
      (x.2.ble x.1))
    (floorSymbolic x.4) (x.3.beq (nat_lit 0))

theorem Rep.toInt_computes : Computes Rep.toInt RealModel.floor := fun x => by
  refine bool_rec_eq (fun h => ?_) fun h => ?_
  · replace h : x.3 ≠ 0 := Nat.ne_of_beq_eq_false h
    rw [val_exact h, floor_ratio _ _ h]
    refine bool_rec_eq (fun lt => ?_) fun le => ?_
    · have : ¬x.2 ≤ x.1 := Nat.not_le_of_not_ble_eq_true (by simp [lt])
      rw [show (x.1 : Int) - x.2 = .negSucc (x.2 - (x.1 + 1)) by omega]
      obtain ⟨d, e⟩ := Nat.exists_eq_succ_of_ne_zero h
      rw [e]
      rfl
    · rw [← Int.natCast_sub (Nat.le_of_ble_eq_true le)]
      rfl
  · rw [val_symbolic (Nat.eq_of_beq_eq_true h), floorSymbolic]
    cases hfloor : x.4.floor
    · rfl
    · exact (Term.floor_sound hfloor).symm

/-- The floor, as an integer. The kernel reduces it to `Int.ofNat _` or `Int.negSucc _`. -/
def toInt : ℝ → Int := Quot.lift Rep.toInt Rep.toInt_computes.respects

theorem toInt_eq (a : ℝ) : a.toInt = RealModel.floor a.val := Rep.toInt_computes.lift_eq a

def Rep.toNat (x : Rep) : Nat :=
  Bool.rec ((x.1.sub x.2).div x.3) x.toInt.toNat (x.3.beq (nat_lit 0))

theorem Rep.toNat_computes : Computes Rep.toNat fun x => (RealModel.floor x).toNat := fun x => by
  refine bool_rec_eq (fun h => ?_) fun _ => congrArg _ (toInt_computes x)
  show (x.1 - x.2) / x.3 = (RealModel.floor x.val).toNat
  simp only [← toInt_computes x, toInt, h]
  cases le : x.2.ble x.1
  · have : ¬x.2 ≤ x.1 := Nat.not_le_of_not_ble_eq_true (by simp [le])
    rw [show x.1 - x.2 = 0 by omega, Nat.zero_div]
    rfl
  · rfl

/-- The floor, as a natural number; `0` for a negative number. -/
def toNat : ℝ → Nat := Quot.lift Rep.toNat Rep.toNat_computes.respects

theorem toNat_eq (a : ℝ) : a.toNat = a.toInt.toNat := toInt_eq a ▸ Rep.toNat_computes.lift_eq a

@[simp] theorem toInt_intCast (i : Int) : (i : ℝ).toInt = i := by
  rw [toInt_eq, val_intCast, RealModel.floor_intCast]

@[simp] theorem toInt_natCast (n : Nat) : (n : ℝ).toInt = n := toInt_intCast n
@[simp] theorem toNat_intCast (i : Int) : (i : ℝ).toNat = i.toNat := by rw [toNat_eq, toInt_intCast]
@[simp] theorem toNat_natCast (n : Nat) : (n : ℝ).toNat = n := toNat_intCast n

/-- The greatest integer that is at most `a`. -/
def _root_.LeanBridge.floor (a : ℝ) : ℝ := Real.ofInt a.toInt

theorem floor_eq_toInt (a : ℝ) : floor a = a.toInt := rfl

@[simp] theorem val_floor (a : ℝ) : (floor a).val = RealModel.floor a.val := by
  rw [floor_eq_toInt, val_intCast, toInt_eq]

/-! ## Testing for an integer -/

variable {a : ℝ}

theorem isInt_iff : IsInt a ↔ (a.toInt : ℝ) = a :=
  ⟨fun ⟨i, e⟩ => by rw [e, toInt_intCast], fun e => ⟨_, e.symm⟩⟩

theorem isNat_iff : IsNat a ↔ (a.toNat : ℝ) = a :=
  ⟨fun ⟨n, e⟩ => by rw [e, toNat_natCast], fun e => ⟨_, e.symm⟩⟩

/-- An integer in lowest terms is recognised by its denominator; anything else is compared with its
floor. -/
def Rep.isInt (x : Rep) : Bool :=
  Bool.rec (Real.beq (floor (Real.mk x)) (Real.mk x)) true (x.3.beq (nat_lit 1))

theorem Rep.isInt_computes : Computes Rep.isInt fun x => Real.beq (floor (ofModel x)) (ofModel x) :=
  fun x => bool_rec_eq (fun _ => by rw [eq_ofModel (val_mk x)]) fun h => by
    replace h : x.3 = 1 := Nat.eq_of_beq_eq_true h
    refine ((beq_iff ..).2 (isInt_iff.1 ⟨x.1 - x.2, ext ?_⟩)).symm
    simp [val_exact, h, ratio_one, RealModel.intCast_sub, RealModel.intCast_natCast]

def isInt : ℝ → Bool := Quot.lift Rep.isInt Rep.isInt_computes.respects

theorem isInt_eq_true (a : ℝ) : a.isInt = true ↔ IsInt a := by
  rw [show a.isInt = _ from Rep.isInt_computes.lift_eq a, ofModel_val, beq_iff, isInt_iff]
  rfl

/-- Whether `x` has denominator 1 and no negative part. -/
def Rep.isNatLiteral (x : Rep) : Bool := (x.3.mul x.2.succ).beq (nat_lit 1)

private theorem eq_one_of_mul_eq_one {m n : Nat} (h : m * n = 1) : m = 1 ∧ n = 1 :=
  ⟨Nat.eq_one_of_mul_eq_one_right h, Nat.eq_one_of_mul_eq_one_left h⟩

theorem Rep.eq_natCast {x : Rep} (h : x.3 * (x.2 + 1) = 1) : ofModel x.val = x.1 := by
  have ⟨hd, hm⟩ := eq_one_of_mul_eq_one h
  refine ext ?_
  rw [val_ofModel, val_exact (by omega), hd, show x.2 = 0 by omega]
  rfl

def Rep.isNat (x : Rep) : Bool :=
  Bool.rec (Real.beq (Real.ofNat (Real.mk x).toNat) (Real.mk x)) true x.isNatLiteral

theorem Rep.isNat_computes : Computes Rep.isNat fun x => Real.beq (ofModel x).toNat (ofModel x) :=
  fun x => bool_rec_eq (fun _ => by rw [eq_ofModel (val_mk x)]; rfl) fun h =>
    ((beq_iff ..).2 (isNat_iff.1 ⟨_, eq_natCast (Nat.eq_of_beq_eq_true h)⟩)).symm

def isNat : ℝ → Bool := Quot.lift Rep.isNat Rep.isNat_computes.respects

theorem isNat_eq_true (a : ℝ) : a.isNat = true ↔ IsNat a := by
  rw [show a.isNat = _ from Rep.isNat_computes.lift_eq a, ofModel_val, beq_iff, isNat_iff]

instance decIsInt (a : ℝ) : Decidable (IsInt a) := decideFrom a.isInt (IsInt a) (isInt_eq_true a)
instance decIsNat (a : ℝ) : Decidable (IsNat a) := decideFrom a.isNat (IsNat a) (isNat_eq_true a)

/-! ## Division with remainder -/

/-- The floor of the quotient. -/
def _root_.LeanBridge.floorDiv (a b : ℝ) : ℝ := floor (Real.div a b)

theorem floorDiv_def (a b : ℝ) : floorDiv a b = floor (a / b) := rfl

theorem floor_natCast_div (m n : Nat) : floor (m / n) = (m / n : Nat) := by
  refine ext ?_
  rw [val_floor, val_div, val_natCast, val_natCast, val_natCast, ← RealModel.intCast_natCast (m / n)]
  congr 1
  by_cases h : n = 0
  · rw [h, RealModel.natCast_zero, Lean.Grind.Field.div_zero, ← RealModel.intCast_zero, RealModel.floor_intCast]
    simp
  · have := floor_ratio m 0 h
    rwa [RealModel.ratio, RealModel.natCast_zero, show (m : RealModel) - 0 = m by grind only] at this

/-- The remainder, by its definition. -/
def remainder (a b : ℝ) : ℝ := Real.sub a (Real.mul b (floorDiv a b))

theorem remainder_natCast (m n : Nat) : remainder m n = (m % n : Nat) := by
  show (m : ℝ) - n * floor (m / n) = _
  have := congrArg (Nat.cast (R := ℝ)) (Nat.mod_add_div m n)
  rw [Lean.Grind.Semiring.natCast_add, Lean.Grind.Semiring.natCast_mul] at this
  rw [floor_natCast_div, ← this, Lean.Grind.AddCommGroup.add_sub_cancel]

def Rep.mod (x y : Rep) : ℝ :=
  Bool.rec (remainder (Real.mk x) (Real.mk y)) (Real.ofNat (x.1.mod y.1))
    (((x.3.mul x.2.succ).mul (y.3.mul y.2.succ)).beq (nat_lit 1))

theorem Rep.mod_computes : Computes₂ Rep.mod fun x y => remainder (ofModel x) (ofModel y) :=
  fun x y => bool_rec_eq (fun _ => by rw [eq_ofModel (val_mk x), eq_ofModel (val_mk y)]) fun h => by
    have ⟨hx, hy⟩ := eq_one_of_mul_eq_one (Nat.eq_of_beq_eq_true h)
    simp only [eq_natCast hx, eq_natCast hy, remainder_natCast]
    rfl

/-- The remainder, with the sign of the divisor. -/
protected def mod : ℝ → ℝ → ℝ :=
  Quot.lift (fun x => Quot.lift (Rep.mod x) (Rep.mod_computes.right x)) Rep.mod_computes.left

instance : Mod ℝ := ⟨Real.mod⟩

theorem mod_def (a b : ℝ) : a % b = a - b * floor (a / b) :=
  (Rep.mod_computes.lift_eq a b).trans (by rw [ofModel_val, ofModel_val]; rfl)

/-- The non-negative greatest common divisor of two integers. -/
def _root_.LeanBridge.gcd (a b : ℝ) : ℝ :=
  Real.ofNat
    (Nat.gcd (Int.rec (fun n => n) Nat.succ a.toInt) (Int.rec (fun n => n) Nat.succ b.toInt))

theorem gcd_def (a b : ℝ) : gcd a b = (Int.gcd a.toInt b.toInt : Nat) := by
  unfold gcd
  cases a.toInt <;> cases b.toInt <;> rfl

attribute [irreducible] toInt toNat isInt isNat floor floorDiv Real.mod gcd

end Real
end
end LeanBridge
