import LeanBridge.Checkers.ZeroTest.IsZero

/-!
# The sign and the floor of a term

Intervals decide the sign of any number that is not too close to `0`, usually at the first precision.
No interval shows that a rounded number is exactly `0`, so `Term.isZero` runs before the higher precisions.
-/

namespace LeanBridge

/-- `o` is the result of comparing `x` with `0`. -/
def RealModel.HasSign (x : RealModel) : Ordering → Prop
  | .lt => x < 0
  | .eq => x = 0
  | .gt => 0 < x

noncomputable section

namespace Interval

/-- The sign that all points of the interval share, and otherwise `fallback`. -/
def signOr (a : Interval) (fallback : Option Ordering) : Option Ordering :=
  Bool.rec (Bool.rec (Bool.rec fallback (some .eq) (isZero a)) (some .lt) (isNeg a)) (some .gt)
    (isPos a)

theorem signOr_sound {a : Interval} {x : RealModel} {fallback : Option Ordering} {o : Ordering}
    (hx : a.Contains x) (rest : fallback = some o → x.HasSign o) :
    a.signOr fallback = some o → x.HasSign o := by
  unfold signOr
  cases pos : a.isPos
  case true => rintro ⟨⟩; exact isPos_sound hx pos
  cases neg : a.isNeg
  case true => rintro ⟨⟩; exact isNeg_sound hx neg
  cases zero : a.isZero
  case true => rintro ⟨⟩; exact isZero_sound hx zero
  exact rest

/-- The floor of the upper end if the interval is shorter than `1`, and otherwise `fallback`. It
is only a candidate, which `Term.floor` checks. -/
def floorOr (a : Interval) (fallback : Option Int) : Option Int :=
  a.rec (fun lo hi e => answer (hi.sub lo) e (.ofNat (hi.shiftRight (bias.sub e))))
    (fun lo hi e => answer (hi.sub lo) e (.negOfNat (shiftUp lo (bias.sub e))))
    (fun below above e => answer (below.add above) e (.ofNat (nat_lit 0))) fallback
where
  answer (width e : Nat) (n : Int) : Option Int :=
    Bool.rec fallback (some n) (isSmall (pos width width e) && e.ble bias)

end Interval

namespace Term

/-- The precision that is tried before the zero test. -/
def secondPrecision : Nat := nat_lit 256

/-- The precisions that follow. The last resolves about 1,300 decimal digits. -/
def laterPrecisions : List Nat := [nat_lit 1100, nat_lit 4500]

/-- The sign that one of the precisions decides, and otherwise `fallback`. -/
def signAtOr (t : Term) (precisions : List Nat) (fallback : Option Ordering) : Option Ordering :=
  List.rec fallback (fun p _ => (t.interval p).signOr) precisions

private theorem signAtOr_sound {t : Term} {o : Ordering} {fallback : Option Ordering}
    (precisions : List Nat) (rest : fallback = some o → t.val.HasSign o) :
    t.signAtOr precisions fallback = some o → t.val.HasSign o := by
  induction precisions with
  | nil => exact rest
  | cons p _ ih => exact Interval.signOr_sound (interval_sound p t) ih

/-- The sign of a term that the first precision does not decide. A wide interval indicates cancellation
and not equality, so in that case one more precision is tried before the zero test. -/
def refineSign (t : Term) : Option Ordering :=
  t.signAtOr (secondPrecision :: laterPrecisions.take (!(t.interval secondPrecision).isSmall).toNat)
    (bif t.isZero then some .eq else t.signAtOr laterPrecisions none)

private theorem refineSign_sound {t : Term} {o : Ordering} :
    t.refineSign = some o → t.val.HasSign o := by
  refine signAtOr_sound _ ?_
  cases zero : t.isZero
  · exact signAtOr_sound (fallback := none) laterPrecisions nofun
  · rintro ⟨⟩; exact isZero_sound zero

/-- The sign of `t`, if it can be decided. -/
def sign (t : Term) : Option Ordering := (t.interval firstPrecision).signOr (refineSign t)

/-- A sign that `sign` returns is correct. -/
theorem sign_sound {t : Term} {o : Ordering} (h : t.sign = some o) : t.val.HasSign o :=
  Interval.signOr_sound (interval_sound _ t) refineSign_sound h

/-- The term minus an integer. -/
def subInt (t : Term) (n : Int) : Term :=
  t.add (n.rec (fun m => rat true m (nat_lit 0)) fun m => rat false m.succ (nat_lit 0))

private theorem val_subInt (t : Term) (n : Int) : (t.subInt n).val = t.val - n := by
  cases n with
  | ofNat m =>
    show t.val + -((m : RealModel) / ((0 : Nat) + 1)) = t.val - ((m : Int) : RealModel)
    rw [RealModel.intCast_natCast, RealModel.natCast_zero]
    grind only
  | negSucc m =>
    show t.val + ((m + 1 : Nat) : RealModel) / ((0 : Nat) + 1) = t.val - ((-(m + 1 : Nat) : Int) : RealModel)
    rw [RealModel.intCast_neg, RealModel.intCast_natCast, RealModel.natCast_zero]
    generalize ((m + 1 : Nat) : RealModel) = y
    grind only

/-- Whether `t < n`, if that can be decided. -/
def isBelow (t : Term) (n : Int) : Option Bool := (t.subInt n).sign.map Ordering.isLT

private theorem isBelow_sound {t : Term} {n : Int} {b : Bool} (h : t.isBelow n = some b) :
    RealModel.floor t.val < n ↔ b = true := by
  obtain ⟨o, sign, rfl⟩ := Option.map_eq_some_iff.1 h
  have := sign_sound sign
  rw [val_subInt] at this
  rw [RealModel.floor_lt]
  generalize (n : RealModel) = y, t.val = x at this
  cases o <;> simp only [RealModel.HasSign, Ordering.isLT] at this ⊢ <;> grind only

/-- The floor, if it is `n` or `n - 1`. -/
def floorNear (t : Term) (n : Int) : Option Int :=
  (t.isBelow n).bind fun below =>
    if below then if t.isBelow (n - 1) = some false then some (n - 1) else none
    else if t.isBelow (n + 1) = some true then some n else none

/-- The floor of `t`, if it can be decided. -/
def floor (t : Term) : Option Int :=
  Option.bind (List.rec none (fun p _ => (t.interval p).floorOr)
    (firstPrecision :: secondPrecision :: laterPrecisions)) t.floorNear

/-- A value that `floor` returns is correct. -/
theorem floor_sound {t : Term} {n : Int} (h : t.floor = some n) : RealModel.floor t.val = n := by
  obtain ⟨m, -, near⟩ := Option.bind_eq_some_iff.1 h
  obtain ⟨below, first, rest⟩ := Option.bind_eq_some_iff.1 near
  have side := isBelow_sound first
  cases below <;> simp only [Bool.false_eq_true, ↓reduceIte, Option.ite_none_right_eq_some,
    Option.some.injEq, iff_false, iff_true] at rest side
  · have := (isBelow_sound rest.1).2 rfl
    omega
  · have := mt (isBelow_sound rest.1).1 Bool.false_ne_true
    omega

end Term
end
end LeanBridge
