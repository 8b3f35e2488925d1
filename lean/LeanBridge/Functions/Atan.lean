import LeanBridge.Analysis.Calculus.Inverse
import LeanBridge.Functions.Cos

/-!
# The inverse tangent

The analysis is about `Atan.spec`, the definition in `LeanBridge.Spec`. The enclosure halves the
angle a few times and then sums the Maclaurin series. `LeanBridge.atan` reduces its argument to
`[0, 1]` and recognises multiples of `π / 120`, so that equal angles have one normal form.
-/

namespace LeanBridge
open Real Calculus
noncomputable section

namespace Atan

variable {x y u v : ℝ}

/-! ## Existence and uniqueness -/

abbrev spec : ℝ → ℝ := FunctionSymbol.lift .atan

theorem val_spec (x : ℝ) : (spec x).val = x.val.atan := rfl

/-- `u` is an angle in `(-π / 2, π / 2)` with tangent `x`. -/
def IsAngle (x u : ℝ) : Prop := -(pi / 2) < u ∧ u < pi / 2 ∧ sin u = x * cos u

theorem IsAngle.cos_pos (h : IsAngle x u) : 0 < cos u := Real.cos_pos h.1 h.2.1

theorem isAngle_iff : IsAngle x u ↔ -(pi / 2) < u ∧ u < pi / 2 ∧ sin u / cos u = x :=
  and_congr_right fun low => and_congr_right fun high => by
    have := (Std.ne_of_lt (Real.cos_pos low high)).symm
    clear low high
    grind only

theorem isAngle_iff_val : IsAngle x u ↔
    -(RealModel.pi / 2) < u.val ∧ u.val < RealModel.pi / 2 ∧ u.val.sin / u.val.cos = x.val := by
  simp only [isAngle_iff, lt_iff, ← val_inj, val_neg, val_div, val_pi, val_ofNat, val_sin, val_cos]

theorem IsAngle.lt (hu : IsAngle x u) (hv : IsAngle y v) (lt : u < v) : x < y := by
  have pos := @sin_pos (v - u) (by grind only) (by have := hu.1; have := hv.2.1; grind only)
  rw [sin_sub, hu.2.2, hv.2.2] at pos
  rw [← mul_lt_mul_iff_right (mul_pos hu.cos_pos hv.cos_pos)]
  clear hu hv lt
  grind only

theorem isAngle_spec (x : ℝ) : IsAngle x (spec x) := by
  have ends : sin (-(pi / 2)) + -(x * cos (-(pi / 2))) < 0 ∧ 0 < sin (pi / 2) + -(x * cos (pi / 2)) := by
    rw [sin_neg, cos_neg, sin_pi_div_two, cos_pi_div_two]
    grind only
  obtain ⟨u, ⟨low, high⟩, root⟩ := exists_root (f := fun u => sin u + -(x * cos u))
    (fun u _ => Tendsto.add (hasDerivAt_sin u).continuousAt ((Tendsto.const x).mul (hasDerivAt_cos u).continuousAt).neg)
    (by have := pi_pos; clear ends; grind only) ends
  have angle : IsAngle x u := ⟨Std.lt_of_le_of_ne low fun eq => Std.ne_of_lt ends.1 (eq ▸ root),
    Std.lt_of_le_of_ne high fun eq => Std.ne_of_lt ends.2 (eq ▸ root.symm), by clear ends low high; grind only⟩
  exact isAngle_iff_val.2 (RealModel.the_spec
    (p := fun y => -(RealModel.pi / 2) < y ∧ y < RealModel.pi / 2 ∧ y.sin / y.cos = x.val) ⟨_, isAngle_iff_val.1 angle⟩)

theorem IsAngle.spec_eq (h : IsAngle x u) : spec x = u :=
  Std.le_antisymm (Std.not_lt.1 fun lt => Std.lt_irrefl (h.lt (isAngle_spec x) lt))
    (Std.not_lt.1 fun lt => Std.lt_irrefl ((isAngle_spec x).lt h lt))

/-! ## Order and identities -/

theorem spec_le (h : x ≤ y) : spec x ≤ spec y :=
  Std.not_lt.1 fun lt => Std.not_lt.2 h ((isAngle_spec y).lt (isAngle_spec x) lt)

theorem spec_lt (h : x < y) : spec x < spec y := Std.lt_of_le_of_ne (spec_le (Std.le_of_lt h)) fun eq =>
  Std.ne_of_lt h ((isAngle_iff.1 (isAngle_spec x)).2.2.symm.trans (eq ▸ (isAngle_iff.1 (isAngle_spec y)).2.2))

theorem spec_zero : spec 0 = 0 := IsAngle.spec_eq <| by
  have := pi_pos
  rw [IsAngle, sin_zero]
  grind only

theorem spec_neg (x : ℝ) : spec (-x) = -spec x := IsAngle.spec_eq <| by
  have h := isAngle_spec x
  rw [IsAngle] at h ⊢
  rw [sin_neg, cos_neg]
  grind only

theorem spec_inv (pos : 0 < x) : spec x⁻¹ = pi / 2 - spec x := IsAngle.spec_eq <| by
  have ⟨_, high, eq⟩ := isAngle_spec x
  have low := spec_zero ▸ spec_lt pos
  have ne := (Std.ne_of_lt pos).symm
  refine ⟨by clear eq; grind only, by clear eq; grind only, ?_⟩
  rw [sin_sub, cos_sub, sin_pi_div_two, cos_pi_div_two, eq]
  clear eq low high pos
  grind only

theorem one_add_sq_pos (x : ℝ) : 0 < 1 + x * x := by have := mul_self_nonneg x; grind only

/-- The half-angle formula. -/
theorem spec_half (x : ℝ) : spec x = 2 * spec (x / (1 + sqrt (1 + x * x))) := by
  obtain ⟨u, double⟩ : ∃ u, spec x = 2 * u := ⟨spec x / 2, by grind only⟩
  have angle := double ▸ isAngle_spec x
  have pos := angle.cos_pos
  obtain ⟨low, high, eq⟩ := angle
  have ne := (Std.ne_of_lt pos).symm
  have secant : sqrt (1 + x * x) = (cos (2 * u))⁻¹ := sqrt_eq (Std.le_of_lt (inv_pos.2 pos)) <| by
    have := sin_sq_add_cos_sq (2 * u)
    clear low high pos double
    grind only
  rw [double, secant, IsAngle.spec_eq (u := u)]
  have := pi_pos
  refine ⟨by clear eq secant; grind only, by clear eq secant; grind only, ?_⟩
  have sum : 1 + (cos (2 * u))⁻¹ ≠ 0 := by
    have := inv_pos.2 pos
    generalize (cos (2 * u))⁻¹ = s at this
    clear eq secant
    grind only
  have inverse := Lean.Grind.Field.inv_mul_cancel ne
  have key : sin u * (1 + (cos (2 * u))⁻¹) = x * cos u := by
    have circle := sin_sq_add_cos_sq u
    generalize (cos (2 * u))⁻¹ = s at inverse
    rw [sin_two_mul] at eq
    rw [cos_two_mul] at eq inverse
    clear low high pos double secant sum ne
    grind only
  generalize 1 + (cos (2 * u))⁻¹ = d at key sum
  clear low high pos double secant ne eq inverse
  grind only

/-! ## The derivative -/

theorem hasDerivAt_spec (x : ℝ) : HasDerivAt spec x (1 + x ^ 2)⁻¹ := by
  have angle := isAngle_spec x
  have ne := (Std.ne_of_lt angle.cos_pos).symm
  have continuous : ContinuousAt spec x := continuousAt_of_monotone (fun _ _ => spec_le) <|
    (Tendsto.id.eventually_gt angle.1).mono₂ (Tendsto.id.eventually_lt angle.2.1) fun _ low high =>
      ⟨_, (isAngle_iff.2 ⟨low, high, rfl⟩).spec_eq⟩
  have tangent : HasDerivAt (fun u => sin u * (cos u)⁻¹) (spec x) (1 + x ^ 2) :=
    (HasDerivWithin.mul (hasDerivAt_sin _) (.comp (hasDerivAt_inv ne) (hasDerivAt_cos _))).cast rfl <| by
      rw [angle.2.2]
      clear angle continuous
      grind only
  exact tangent.of_local_left_inverse continuous (pow_two x ▸ (Std.ne_of_lt (one_add_sq_pos x)).symm) <|
    .of_forall fun y _ => (Lean.Grind.Field.div_eq_mul_inv ..).symm.trans (isAngle_iff.1 (isAngle_spec y)).2.2

/-! ## The Maclaurin series -/

/-- `(-1) ^ k` times the error of the first `k` terms. -/
def remainder (x : ℝ) : Nat → ℝ
  | 0 => spec x
  | k + 1 => x ^ (2 * k + 1) * (((2 * k : Nat) : ℝ) + 1)⁻¹ + -remainder x k

theorem hasDerivAt_remainder (x : ℝ) (k : Nat) : HasDerivAt (remainder · k) x (x ^ (2 * k) * (1 + x ^ 2)⁻¹) := by
  induction k with
  | zero => exact HasDerivWithin.cast (hasDerivAt_spec x) rfl (by rw [Nat.mul_zero, pow_zero, Lean.Grind.Semiring.one_mul])
  | succ k ih =>
    refine (((HasDerivWithin.id.pow (2 * k)).mul (.const _)).add (HasDerivWithin.neg ih)).cast rfl ?_
    have nonneg : (0 : ℝ) ≤ (2 * k : Nat) := Lean.Grind.OrderedRing.natCast_nonneg
    have ne : 1 + x ^ 2 ≠ 0 := pow_two x ▸ (Std.ne_of_lt (one_add_sq_pos x)).symm
    rw [Nat.mul_succ, pow_add x (2 * k) 2]
    generalize ((2 * k : Nat) : ℝ) = n, x ^ (2 * k) = w, x ^ (2 * k + 1) = z at nonneg
    have : n + 1 ≠ 0 := by clear ih ne; grind only
    clear ih nonneg
    grind only

theorem neg_pow_odd (x : ℝ) (k : Nat) : (-x) ^ (2 * k + 1) = -x ^ (2 * k + 1) := by
  rw [pow_succ, pow_succ, pow_mul, pow_mul, show (-x) ^ 2 = x ^ 2 by grind only, Lean.Grind.Ring.mul_neg]

theorem remainder_neg (x : ℝ) (k : Nat) : remainder (-x) k = -remainder x k := by
  induction k with
  | zero => exact spec_neg x
  | succ k ih => rw [remainder, remainder, ih, neg_pow_odd, Lean.Grind.Ring.neg_mul, Lean.Grind.AddCommGroup.neg_add]

theorem remainder_nonneg (h : 0 ≤ x) (k : Nat) : 0 ≤ remainder x k := by
  have odd := remainder_neg 0 k
  have mono := (HasDerivOn.of_hasDerivAt fun y _ _ => hasDerivAt_remainder y k).le_of_nonneg h fun y pos _ =>
    mul_nonneg (pow_nonneg (Std.le_of_lt pos) _) (Std.le_of_lt (inv_pos.2 (pow_two y ▸ one_add_sq_pos y)))
  rw [Lean.Grind.AddCommGroup.neg_zero] at odd
  grind only

theorem remainder_le (h : 0 ≤ x) (k : Nat) : remainder x k ≤ x ^ (2 * k + 1) := by
  have next := remainder_nonneg h (k + 1)
  have nonneg : (0 : ℝ) ≤ (2 * k : Nat) := Lean.Grind.OrderedRing.natCast_nonneg
  rw [remainder] at next
  generalize ((2 * k : Nat) : ℝ) = n at nonneg next
  have small := mul_le_mul_of_nonneg_left (inv_le_inv (b := n + 1) zero_lt_one (by clear next; grind only))
    (pow_nonneg h (2 * k + 1))
  rw [Lean.Grind.Field.inv_one] at small
  generalize x ^ (2 * k + 1) = w, (n + 1)⁻¹ = c at next small
  grind only

theorem exists_remainder_eq (x : ℝ) (k : Nat) : ∃ r, abs r ≤ 1 ∧ remainder x k = x ^ (2 * k + 1) * r := by
  have nonneg {x} (h : 0 ≤ x) : ∃ r, abs r ≤ 1 ∧ remainder x k = x ^ (2 * k + 1) * r := by
    have low := remainder_nonneg h k
    have high := remainder_le h k
    generalize remainder x k = e, x ^ (2 * k + 1) = w at low high
    obtain pos | rfl := Std.le_iff_lt_or_eq.1 (Std.le_trans low high)
    · exact ⟨e / w, by rwa [abs_of_nonneg (div_nonneg low (Std.le_of_lt pos)), div_le_one pos],
        by rw [Lean.Grind.CommSemiring.mul_comm, div_mul_cancel (Std.ne_of_lt pos).symm]⟩
    · exact ⟨0, by decide +kernel, by grind only⟩
  obtain h | h := Std.le_total (a := 0) (b := x)
  · exact nonneg h
  · refine (nonneg (Lean.Grind.OrderedAdd.neg_nonneg_iff.2 h)).imp fun r => And.imp_right fun eq => ?_
    rw [remainder_neg, neg_pow_odd] at eq
    generalize x ^ (2 * k + 1) = w at eq
    clear nonneg
    grind only

/-! ## The enclosure -/

variable {p : Nat} {a : Interval}

/-- `remainder x k / x ^ (2 * k + 1)` by Horner's rule on `n` terms, where `square` encloses `x * x`. -/
def horner (p : Nat) (square : Interval) (n : Nat) : Nat → Interval :=
  Nat.rec (fun _ => (Interval.one p).symmetric)
    (fun _ rest k => .sub (.ofRat p (nat_lit 1) (Nat.mul (nat_lit 2) k)) (.mul p square (rest (k.add (nat_lit 1))))) n

theorem horner_sound (h : Encloses a (x * x)) (n k : Nat) :
    ∃ r, Encloses (horner p a n k) r ∧ remainder x k = x ^ (2 * k + 1) * r := by
  induction n generalizing k with
  | zero =>
    exact (exists_remainder_eq x k).imp fun _ => And.imp_left fun le =>
      (Encloses.one p).symmetric (Std.le_trans le (le_abs_self 1))
  | succ n ih =>
    obtain ⟨r, encloses, eq⟩ := ih (k + 1)
    refine ⟨_, (Encloses.ofRat p 1 (2 * k)).sub (h.mul encloses), ?_⟩
    rw [remainder, show 2 * (k + 1) + 1 = 2 * k + 1 + 2 from rfl, pow_add x _ 2] at eq
    rw [Lean.Grind.Field.div_eq_mul_inv, Lean.Grind.Semiring.natCast_one]
    generalize x ^ (2 * k + 1) = w, (((2 * k : Nat) : ℝ) + 1)⁻¹ = c at eq
    clear ih encloses h
    grind only

/-- The enclosure from `halvings` applications of `spec_half` and `n` terms of the series. -/
def encloseWith (p n halvings : Nat) : Interval → Interval :=
  Nat.rec (fun a => .mul p a (horner p (a.square p) n (nat_lit 0)))
    (fun _ rest a => .mul p (.ofNat (nat_lit 0) (nat_lit 2))
      (rest (.div p a (.add (.one p) (.sqrt p (.add (.one p) (a.square p))))))) halvings

theorem encloseWith_sound (h : Encloses a x) (n halvings : Nat) : Encloses (encloseWith p n halvings a) (spec x) := by
  induction halvings generalizing a x with
  | zero =>
    obtain ⟨r, encloses, eq⟩ := horner_sound (p := p) (h.square (p := p)) n 0
    exact (h.mul encloses).cast (eq.trans (congrArg (· * r) (pow_one x))).symm
  | succ halvings ih =>
    exact ((Encloses.ofNat 0 2).mul (ih (h.div ((Encloses.one p).add ((Encloses.one p).add h.square).sqrt)))).cast
      (spec_half x).symm

/-- After `j` halvings, each term of the series adds more than `2 * (j - 1)` bits. -/
def encloseNarrow (p : Nat) : Interval → Interval :=
  encloseWith (p.add (nat_lit 4)) (p.div (Nat.mul (nat_lit 2) depth)).succ depth.succ
where
  depth := Nat.add (nat_lit 3) (p.div (nat_lit 128))

def enclosure : FunctionEnclosure .atan where
  enclose p := .increasing p (encloseNarrow p)
  sound {_ _ x} := Interval.increasing_sound (g := RealModel.atan)
    (fun {_ y} h => encloseWith_sound (x := ofModel y) h _ _)
    fun {u v} _ low high => ⟨spec_le (x := ofModel u) (y := ofModel x) low, spec_le (x := ofModel x) (y := ofModel v) high⟩

/-! ## Normal forms -/

/-- `k * π / 120`. -/
def angle (k : Nat) : Term := .mul (.rat false k (nat_lit 119)) .pi

def estimate (t : Term) : Interval := t.interval Term.firstPrecision

/-- The `k` for which `angle k` is nearest to `t`. No proof depends on it. -/
def nearestIndex (t : Term) : Nat :=
  (((estimate (.add (.mul t (.inv (angle (nat_lit 1)))) (.rat false (nat_lit 1) (nat_lit 1)))).floorOr none).getD 0).toNat

/-- `atan t`, as `angle k` if the zero test shows that its tangent is `t`. -/
def recognize (t : Term) : Term :=
  let call := Term.apply .atan enclosure t
  Nat.rec call (fun k _ =>
    bif !(estimate (.add call (.neg (angle k)))).abs.isPos &&
      (k.blt (nat_lit 60) && Term.isZero (.add (.sin (angle k)) (.neg (.mul t (.cos (angle k))))))
    then angle k else call) (nearestIndex call).succ

theorem val_recognize (t : Term) : (recognize t).val = t.val.atan := by
  suffices ∀ (k : Nat) (isClose : Bool), (bif isClose && (k.blt 60 &&
      Term.isZero (.add (.sin (angle k)) (.neg (.mul t (.cos (angle k))))))
      then angle k else Term.apply .atan enclosure t).val = t.val.atan from this _ _
  intro k isClose
  simp only [Bool.cond_eq_ite, Bool.and_eq_true, Nat.blt_eq]
  split
  case isFalse => rfl
  rename_i h
  have zero : (angle k).val.sin + -(t.val * (angle k).val.cos) = 0 := Term.isZero_sound h.2.2
  have bounds : 0 ≤ (angle k).val ∧ (angle k).val < RealModel.pi / 2 := by
    have low := RealModel.mul_nonneg (RealModel.natCast_nonneg k) (Std.le_of_lt RealModel.pi_pos)
    have high := RealModel.mul_lt_mul_of_pos_right (RealModel.natCast_lt.2 h.2.1) RealModel.pi_pos
    show 0 ≤ (k : RealModel) / ((119 : Nat) + 1) * RealModel.pi ∧ (k : RealModel) / ((119 : Nat) + 1) * RealModel.pi < _
    simp only [RealModel.natCast_ofNat] at high ⊢
    generalize (k : RealModel) = n at low high
    clear h zero
    grind only
  generalize (angle k).val = u at zero bounds
  refine (congrArg val (IsAngle.spec_eq (x := ofModel t.val) (u := ofModel u) ?_)).symm
  simp only [IsAngle, lt_iff, ← val_inj, val_neg, val_div, val_mul, val_pi, val_ofNat, val_sin, val_cos, val_ofModel]
  clear h
  grind only

/-- `atan t`, through `atan t⁻¹` if `t > 1`. -/
def reflect (t : Term) : Term :=
  bif (Interval.one Term.firstPrecision).lt (estimate t) then
    .add (.mul (.rat false (nat_lit 1) (nat_lit 1)) .pi) (.neg (recognize (.inv t)))
  else recognize t

theorem val_reflect (t : Term) : (reflect t).val = t.val.atan := by
  rw [reflect, Bool.cond_eq_ite]
  split
  case isFalse => exact val_recognize t
  have pos : 0 < t.val :=
    Std.lt_trans RealModel.zero_lt_one (Interval.lt_sound (Interval.one_sound _) (t.interval_sound _) ‹_›)
  have eq := congrArg val (spec_inv (x := ofModel t.val) (by simpa only [lt_iff, val_ofNat, val_ofModel] using pos))
  simp only [val_spec, val_inv, val_sub, val_div, val_pi, val_ofNat, val_ofModel] at eq
  simp only [Term.val, val_recognize, eq, RealModel.natCast_one]
  clear eq pos
  grind only

/-- `atan t`, through `atan (-t)` if `t < 0`. -/
def term (t : Term) : Term := bif (estimate t).isNeg then .neg (reflect (.neg t)) else reflect t

theorem val_term (t : Term) : (term t).val = t.val.atan := by
  have odd := congrArg val (spec_neg (ofModel t.val))
  simp only [val_spec, val_neg, val_ofModel] at odd
  rw [term, Bool.cond_eq_ite]
  split <;> simp only [Term.val, val_reflect, odd, Lean.Grind.AddCommGroup.neg_neg]

theorem computes : Computes (Rep.apply term 0 0) fun x => ofModel x.atan :=
  Rep.apply_computes val_term (by simpa only [val_spec, val_ofNat] using congrArg val spec_zero)

end Atan

/-- The inverse tangent, in radians. -/
def atan : ℝ → ℝ := Quot.lift (Rep.apply Atan.term 0 0) Atan.computes.respects

@[simp] theorem Real.val_atan (a : ℝ) : (atan a).val = a.val.atan := congrArg val (Atan.computes.lift_eq a)

attribute [irreducible] atan

theorem Atan.spec_eq_atan : spec = atan := FunctionSymbol.lift_eq val_atan

def RealFunction.atan : RealFunction .atan where
  value := LeanBridge.atan
  lift_eq := Atan.spec_eq_atan
  enclosure := Atan.enclosure
  derivative := .inv (.add (.num 1) (.npow .var 2))
  hasDerivAt x _ := Atan.spec_eq_atan ▸ Atan.hasDerivAt_spec x
  regular_derivative x _ :=
    ⟨⟨trivial, trivial⟩, show 1 + x ^ 2 ≠ 0 from pow_two x ▸ (Std.ne_of_lt (Atan.one_add_sq_pos x)).symm⟩

/-! ## Laws -/

theorem RealModel.atan_eq_iff {x y : RealModel} :
    x.atan = y ↔ -(RealModel.pi / 2) < y ∧ y < RealModel.pi / 2 ∧ y.sin / y.cos = x :=
  ⟨fun eq => eq ▸ Atan.isAngle_iff_val.1 (Atan.isAngle_spec (ofModel x)),
    fun h => congrArg val (Atan.isAngle_iff_val (x := ofModel x) (u := ofModel y) |>.2 h).spec_eq⟩

namespace Real
open Atan

variable {x y : ℝ}

theorem atan_zero : atan 0 = 0 := spec_eq_atan ▸ spec_zero
theorem atan_neg (x : ℝ) : atan (-x) = -atan x := spec_eq_atan ▸ spec_neg x
theorem atan_inv_of_pos (h : 0 < x) : atan x⁻¹ = pi / 2 - atan x := spec_eq_atan ▸ spec_inv h
theorem atan_le_atan (h : x ≤ y) : atan x ≤ atan y := spec_eq_atan ▸ spec_le h
theorem atan_lt_atan (h : x < y) : atan x < atan y := spec_eq_atan ▸ spec_lt h
theorem atan_lt_pi_div_two (x : ℝ) : atan x < pi / 2 := spec_eq_atan ▸ (isAngle_spec x).2.1
theorem neg_pi_div_two_lt_atan (x : ℝ) : -(pi / 2) < atan x := spec_eq_atan ▸ (isAngle_spec x).1
theorem sin_atan (x : ℝ) : sin (atan x) = x * cos (atan x) := spec_eq_atan ▸ (isAngle_spec x).2.2
theorem cos_atan_pos (x : ℝ) : 0 < cos (atan x) := spec_eq_atan ▸ (isAngle_spec x).cos_pos

theorem atan_le_self (h : 0 ≤ x) : atan x ≤ x :=
  spec_eq_atan ▸ Std.le_trans (remainder_le h 0) (Std.le_of_eq (pow_one x))

end Real

namespace Auto.Rule

theorem of_atan (x : ℝ) : -(pi / 2) < atan x ∧ atan x < pi / 2 := ⟨neg_pi_div_two_lt_atan x, atan_lt_pi_div_two x⟩

theorem atan_near_zero (x : ℝ) : (0 < x → 0 < atan x ∧ atan x ≤ x) ∧ (x < 0 → atan x < 0 ∧ x ≤ atan x) ∧
    (x = 0 → atan x = 0) := by
  refine ⟨fun h => ⟨atan_zero ▸ atan_lt_atan h, atan_le_self (Std.le_of_lt h)⟩,
    fun h => ⟨atan_zero ▸ atan_lt_atan h, ?_⟩, fun h => h ▸ atan_zero⟩
  have := atan_neg x ▸ @atan_le_self (-x)
  grind only

theorem atan_pair (x y : ℝ) : (x < y → atan x < atan y) ∧ (x + y = 0 → atan x + atan y = 0) ∧
    (0 < x ∧ x * y = 1 → atan x + atan y = pi / 2) := by
  refine ⟨atan_lt_atan, fun h => ?_, fun ⟨pos, h⟩ => ?_⟩
  · rw [show y = -x by grind only, atan_neg, Lean.Grind.AddCommGroup.add_neg_cancel]
  · rw [show y = x⁻¹ by clear pos; grind only, atan_inv_of_pos pos]
    clear h pos
    grind only

theorem atan_tangent (x : ℝ) : 0 < cos (atan x) ∧ sin (atan x) = x * cos (atan x) := ⟨cos_atan_pos x, sin_atan x⟩

end Auto.Rule

end
end LeanBridge
