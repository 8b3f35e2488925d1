import LeanBridge.Interval.Term

/-!
# Real numbers that the kernel can evaluate

`ℝ` is the type of representations of a real number, identified when their values are equal. It is
a copy of `RealModel` on which operations reduce: each is defined on representations, with a proof
(`Computes`) that its result depends on the values alone.

The layout is chosen for the kernel, where a case split costs as much as five operations on
naturals. A fraction has a positive and a negative part instead of a sign, and a zero denominator
marks a symbolic value, so addition needs no case split at all. Fields are evaluated lazily.
-/

namespace LeanBridge

scoped notation "ℕ" => Nat
scoped notation "ℤ" => Int

/-- `(pos - neg) / den`, or the value of `term` if `den = 0`. Operations keep fractions in lowest
terms with one of `pos` and `neg` zero, but no proof relies on that. This is not a `structure`,
so that `x.1` is a primitive projection and not a function to unfold. -/
inductive Real.Rep
  | mk (pos neg den : Nat) (term : Term)

noncomputable section

/-- The value of the fraction `(p - m) / d`. -/
def RealModel.ratio (p m d : Nat) : RealModel := ((p : RealModel) - (m : RealModel)) / (d : RealModel)

/-- The number represented. -/
def Real.Rep.val (x : Rep) : RealModel := if x.3 = 0 then x.4.val else RealModel.ratio x.1 x.2 x.3

/-- `x` and `y` represent the same number. -/
def Real.Rep.Equiv (x y : Rep) : Prop := x.val = y.val

/-- The real numbers, in a form that the kernel can evaluate. -/
def Real : Type := Quot Real.Rep.Equiv

@[inherit_doc] scoped notation "ℝ" => Real

namespace Real

/-- The element of `RealModel` that a number denotes. -/
def val : ℝ → RealModel := Quot.lift Rep.val fun _ _ h => h

@[ext] theorem ext {a b : ℝ} : a.val = b.val → a = b := by
  induction a using Quot.ind
  induction b using Quot.ind
  exact fun h => Quot.sound h

theorem val_inj {a b : ℝ} : a.val = b.val ↔ a = b := ⟨ext, congrArg _⟩

/-- The number that `x` represents. -/
def mk (x : Rep) : ℝ := Quot.mk _ x

@[simp] theorem val_mk (x : Rep) : (mk x).val = x.val := rfl

/-- A symbolic number. -/
def ofTerm (t : Term) : ℝ := Quot.mk _ ⟨nat_lit 0, nat_lit 0, nat_lit 0, t⟩

@[simp] theorem val_ofTerm (t : Term) : (ofTerm t).val = t.val := rfl

/-- An element of `RealModel` as a symbolic number with no enclosure. -/
def ofModel (x : RealModel) : ℝ := ofTerm (.known x (fun _ => none) nofun)

@[simp] theorem val_ofModel (x : RealModel) : (ofModel x).val = x := rfl
@[simp] theorem ofModel_val (a : ℝ) : ofModel a.val = a := ext rfl

theorem eq_ofModel {a : ℝ} {x : RealModel} (h : a.val = x) : a = ofModel x := ext h

/-! ## From representations to numbers -/

/-- `f` factors through `Rep.val` as `g`. -/
def Computes {β : Type} (f : Rep → β) (g : RealModel → β) : Prop := ∀ x, f x = g x.val

/-- `Computes`, for two arguments. -/
def Computes₂ {β : Type} (f : Rep → Rep → β) (g : RealModel → RealModel → β) : Prop :=
  ∀ x y, f x y = g x.val y.val

section
variable {β : Type}

theorem Computes.respects {f : Rep → β} {g} (h : Computes f g) (x y : Rep) (e : x.Equiv y) :
    f x = f y := by rw [h, h, e]

theorem Computes.lift_eq {f : Rep → β} {g} (h : Computes f g) (a : ℝ) :
    Quot.lift f h.respects a = g a.val := by
  induction a using Quot.ind
  exact h _

variable {f : Rep → Rep → β} {g : RealModel → RealModel → β} (h : Computes₂ f g)
include h

theorem Computes₂.right (x y z : Rep) (e : y.Equiv z) : f x y = f x z := by rw [h, h, e]

theorem Computes₂.left (x y : Rep) (e : x.Equiv y) :
    Quot.lift (f x) (h.right x) = Quot.lift (f y) (h.right y) :=
  funext <| Quot.ind fun z => show f x z = f y z by rw [h, h, e]

theorem Computes₂.lift_eq (a b : ℝ) :
    Quot.lift (fun x => Quot.lift (f x) (h.right x)) h.left a b = g a.val b.val := by
  induction a using Quot.ind
  induction b using Quot.ind
  exact h _ _

end

/-- Case analysis on an application of `Bool.rec`. -/
theorem bool_rec_eq {β : Type} {b : Bool} {no yes result : β} (hno : b = false → no = result)
    (hyes : b = true → yes = result) : (Bool.rec no yes b : β) = result := by
  cases b
  · exact hno rfl
  · exact hyes rfl

/-! ## Fractions -/

theorem natCast_ne_zero {d : Nat} (h : d ≠ 0) : (d : RealModel) ≠ 0 := mt RealModel.natCast_eq_zero.1 h

theorem natCast_sub_sub (p m : Nat) : ((p - m : Nat) : RealModel) - (m - p : Nat) = p - m := by
  have := congrArg (Nat.cast (R := RealModel)) (show p - m + m = m - p + p by omega)
  simp only [RealModel.natCast_add] at this
  grind only

theorem ratio_eq_ratio {p m d p' m' d' : Nat} (h : d ≠ 0) (h' : d' ≠ 0) :
    RealModel.ratio p m d = RealModel.ratio p' m' d' ↔ p * d' + m' * d = p' * d + m * d' := by
  have := natCast_ne_zero h
  have := natCast_ne_zero h'
  rw [← RealModel.natCast_inj]
  simp only [RealModel.ratio, RealModel.natCast_add, RealModel.natCast_mul]
  clear h h'
  grind only

theorem ratio_le_ratio {p m d p' m' d' : Nat} (h : d ≠ 0) (h' : d' ≠ 0) :
    RealModel.ratio p m d ≤ RealModel.ratio p' m' d' ↔ p * d' + m' * d ≤ p' * d + m * d' := by
  rw [RealModel.ratio, RealModel.ratio, RealModel.div_le_div_iff (RealModel.natCast_pos.2 (by omega))
    (RealModel.natCast_pos.2 (by omega)), ← RealModel.natCast_le]
  simp only [RealModel.natCast_add, RealModel.natCast_mul]
  grind only

theorem ratio_one (p m : Nat) : RealModel.ratio p m 1 = p - m := by
  rw [RealModel.ratio, RealModel.natCast_one]
  grind only

theorem Rep.val_exact {x : Rep} (h : x.3 ≠ 0) : x.val = RealModel.ratio x.1 x.2 x.3 := if_neg h
theorem Rep.val_symbolic {x : Rep} (h : x.3 = 0) : x.val = x.4.val := if_pos h

theorem val_exact (p m : Nat) {d : Nat} (t : Term) (h : d ≠ 0) :
    val (Quot.mk _ ⟨p, m, d, t⟩) = RealModel.ratio p m d := if_neg h

/-- `(p - m) / d` in lowest terms, or `t` if `d = 0`. -/
def reduce (p m d : Nat) (t : Term) : ℝ :=
  Quot.mk _ ⟨(p.sub m).div (((p.sub m).add (m.sub p)).gcd d),
    (m.sub p).div (((p.sub m).add (m.sub p)).gcd d), d.div (((p.sub m).add (m.sub p)).gcd d), t⟩

theorem val_reduce_zero (p m : Nat) (t : Term) : (reduce p m 0 t).val = t.val :=
  if_pos (Nat.zero_div _)

theorem val_reduce {p m d : Nat} {t : Term} (h : d ≠ 0) :
    (reduce p m d t).val = RealModel.ratio p m d := by
  have cancel {g a b : Nat} (hd : g ∣ d) (hab : g ∣ a + b) (zero : a = 0 ∨ b = 0) :
      val (Quot.mk _ ⟨a / g, b / g, d / g, t⟩) = RealModel.ratio a b d := by
    obtain ⟨⟨a, rfl⟩, ⟨b, rfl⟩⟩ : g ∣ a ∧ g ∣ b := by
      rcases zero with rfl | rfl <;> simpa using hab
    obtain ⟨d, rfl⟩ := hd
    have ⟨hg, hd⟩ := Nat.mul_ne_zero_iff.1 h
    simp only [Nat.mul_div_cancel_left _ (Nat.pos_of_ne_zero hg)]
    rw [val_exact _ _ _ hd, ratio_eq_ratio hd h]
    ac_rfl
  refine (cancel (a := p - m) (b := m - p) (Nat.gcd_dvd_right ..) (Nat.gcd_dvd_left ..)
    (by omega)).trans ?_
  rw [RealModel.ratio, natCast_sub_sub, RealModel.ratio]

/-- Any representation, as a term. -/
def Rep.toTerm (x : Rep) : Term :=
  Bool.rec
    (Bool.rec (.rat true (x.2.sub x.1) (x.3.sub (nat_lit 1)))
      (.rat false (x.1.sub x.2) (x.3.sub (nat_lit 1))) (x.2.ble x.1))
    x.4 (x.3.beq (nat_lit 0))

@[simp] theorem Rep.val_toTerm (x : Rep) : x.toTerm.val = x.val := by
  obtain ⟨p, m, _ | d, t⟩ := x
  · rfl
  · show Term.val (Bool.rec (.rat true (m - p) d) (.rat false (p - m) d) (m.ble p)) =
      .ratio p m (d + 1)
    rw [RealModel.ratio, RealModel.natCast_succ]
    cases h : m.ble p
    · have : p ≤ m := Nat.le_of_not_le (Nat.not_le_of_not_ble_eq_true (by simp [h]))
      simp only [Term.val, RealModel.natCast_sub this]
      grind only
    · simp only [Term.val, RealModel.natCast_sub (Nat.le_of_ble_eq_true h)]

/-! ## Numerals

An exact representation never reads its term; `Term.pi` is a placeholder. -/

/-- The integer `p - m`. -/
def ofDifference (p m : Nat) : ℝ := Quot.mk _ ⟨p, m, nat_lit 1, .pi⟩

protected def ofNat (n : Nat) : ℝ := Quot.mk _ ⟨n, nat_lit 0, nat_lit 1, .pi⟩

protected def ofInt : Int → ℝ := Int.rec Real.ofNat fun n => ofDifference (nat_lit 0) n.succ

/-- `m / 10 ^ e` if `negative`, otherwise `m * 10 ^ e`. -/
protected def ofScientific (m : Nat) (negative : Bool) (e : Nat) : ℝ :=
  Bool.rec (Real.ofNat (m.mul (Nat.pow (nat_lit 10) e)))
    (reduce m (nat_lit 0) (Nat.pow (nat_lit 10) e) .pi) negative

instance instOfNat (n : Nat) : OfNat ℝ n := ⟨Real.ofNat n⟩
instance : NatCast ℝ := ⟨Real.ofNat⟩
instance : IntCast ℝ := ⟨Real.ofInt⟩
instance : OfScientific ℝ := ⟨Real.ofScientific⟩
instance : Inhabited ℝ := ⟨Real.ofNat (nat_lit 0)⟩

theorem ofNat_eq_natCast (n : Nat) : Real.ofNat n = (n : ℝ) := rfl
theorem ofInt_eq_intCast (i : Int) : Real.ofInt i = (i : ℝ) := rfl

theorem val_ofDifference (p m : Nat) : (ofDifference p m).val = p - m := ratio_one p m

@[simp] theorem val_natCast (n : Nat) : (n : ℝ).val = n :=
  (val_ofDifference n 0).trans (by rw [RealModel.natCast_zero]; grind only)

@[simp] theorem val_ofNat (n : Nat) : (no_index (OfNat.ofNat n) : ℝ).val = OfNat.ofNat n :=
  (val_natCast n).trans (RealModel.natCast_ofNat n)

@[simp] theorem val_intCast (i : Int) : (i : ℝ).val = i := by
  cases i with
  | ofNat n => exact (val_natCast n).trans (RealModel.intCast_natCast n).symm
  | negSucc n =>
    refine (val_ofDifference 0 (n + 1)).trans ?_
    rw [← RealModel.intCast_natCast, ← RealModel.intCast_natCast, ← RealModel.intCast_sub]
    rfl

theorem val_ofScientific (m : Nat) (negative : Bool) (e : Nat) :
    (OfScientific.ofScientific m negative e : ℝ).val =
      if negative then (m : RealModel) / 10 ^ e else (m : RealModel) * 10 ^ e := by
  cases negative
  · refine (val_natCast (m * 10 ^ e)).trans ?_
    rw [RealModel.natCast_mul, RealModel.natCast_pow, RealModel.natCast_ofNat]
    rfl
  · refine (val_reduce (m := 0) (d := 10 ^ e) (Nat.ne_of_gt (Nat.pow_pos (by decide)))).trans ?_
    rw [RealModel.ratio, RealModel.natCast_pow, RealModel.natCast_ofNat, RealModel.natCast_ofNat, if_pos rfl]
    congr 1
    grind only

end Real
end
end LeanBridge
