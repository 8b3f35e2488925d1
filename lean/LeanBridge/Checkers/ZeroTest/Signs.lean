import LeanBridge.Interval.Enclose
import LeanBridge.Checkers.ZeroTest.Product

/-!
# Side conditions

Normalisation must know that certain numbers are not zero, and their signs. Enclosures provide both.
-/

namespace LeanBridge.ZeroTest
open Lean.Grind RealModel
noncomputable section

/-- Partial correctness: if `result` is present, it satisfies `p`. -/
def Ensures {α : Type} (result : Option α) (p : α → Prop) : Prop := ∀ a, result = some a → p a

namespace Ensures
variable {α β : Type} {o o' : Option α} {p p' : α → Prop} {q : β → Prop}

theorem none : Ensures none p := fun _ h => nomatch h

theorem some {a : α} (h : p a) : Ensures (some a) p := fun _ e => Option.some.inj e ▸ h

theorem trivial : Ensures o fun _ => True := fun _ _ => True.intro

theorem mono (h : Ensures o p) (imp : ∀ a, p a → p' a) : Ensures o p' := fun a e => imp a (h a e)

theorem bind {f : α → Option β} (h : Ensures o p) (next : ∀ a, p a → Ensures (f a) q) :
    Ensures (o.bind f) q := fun b e =>
  let ⟨a, ha, hb⟩ := Option.bind_eq_some_iff.1 e
  next a (h a ha) b hb

theorem map {f : α → β} (h : Ensures o p) (next : ∀ a, p a → q (f a)) : Ensures (o.map f) q :=
  Option.map_eq_bind ▸ h.bind fun a ha => some (next a ha)

theorem or (h : Ensures o p) (h' : Ensures o' p) : Ensures (o.or o') p := by
  cases o <;> assumption

theorem getD {a : α} (h : Ensures o p) (default : p a) : p (o.getD a) := by
  cases o
  · exact default
  · exact h _ rfl

theorem cond {b : Bool} (yes : b = true → Ensures o p) (no : Ensures o' p) :
    Ensures (bif b then o else o') p := by
  cases b
  · exact no
  · exact yes rfl

end Ensures

/-- `x` is not zero, and is negative exactly if `negative`. -/
def Signed (x : RealModel) (negative : Bool) : Prop := 0 < unit negative * x

theorem unit_mul_unit (b : Bool) (x : RealModel) : unit b * (unit b * x) = x := by
  cases b <;> simp only [unit_true, unit_false] <;> grind only

namespace Signed
variable {x : RealModel} {b : Bool}

theorem true_iff : Signed x true ↔ x < 0 := by simp only [Signed, unit_true]; grind only
theorem false_iff : Signed x false ↔ 0 < x := by simp only [Signed, unit_false, Semiring.one_mul]

theorem ne_zero (h : Signed x b) : x ≠ 0 := fun e => by
  rw [Signed, e, Semiring.mul_zero] at h; exact Std.lt_irrefl h

theorem abs_eq (h : Signed x b) : abs x = unit b * x := by
  cases b <;> simp only [Signed, unit_true, unit_false] at h ⊢ <;> grind

theorem exp_log_abs (h : Signed x b) : exp (log (abs x)) = unit b * x := by
  rw [h.abs_eq, exp_log h]

end Signed

/-- Whether `t` is negative, if its enclosure at this precision excludes zero. -/
def signAt (precision : Nat) (t : Term) : Option Bool :=
  bif (t.interval precision).isPos then some false
  else bif (t.interval precision).isNeg then some true else none

theorem signAt_sound (precision : Nat) (t : Term) : Ensures (signAt precision t) (Signed t.val) :=
  have inside := t.interval_sound precision
  .cond (fun h => .some (Signed.false_iff.2 (Interval.isPos_sound inside h)))
    (.cond (fun h => .some (Signed.true_iff.2 (Interval.isNeg_sound inside h))) .none)

def lowPrecisionSign (t : Term) : Option Bool := signAt Term.firstPrecision t
def highPrecisionSign (t : Term) : Option Bool := signAt (nat_lit 1100) t
def enclosedSign (t : Term) : Option Bool := (lowPrecisionSign t).or (highPrecisionSign t)

theorem enclosedSign_sound (t : Term) : Ensures (enclosedSign t) (Signed t.val) :=
  (signAt_sound _ t).or (signAt_sound _ t)

/-! ## Normal forms as terms -/

def Coeff.term (c : Coeff) : Term :=
  (c.minus.ble c.plus).rec (.rat true (c.minus.sub c.plus) c.pred)
    (.rat false (c.plus.sub c.minus) c.pred)

theorem Coeff.val_term (c : Coeff) : c.term.val = c.val := by
  unfold term
  cases h : c.minus.ble c.plus <;> simp only [Term.val, val, Nat.sub_eq, natCast_succ]
  · rw [natCast_sub (Nat.le_of_not_le (Nat.not_le_of_not_ble_eq_true (by simp [h])))]; grind only
  · rw [natCast_sub (Nat.le_of_ble_eq_true h)]

def Head.term (sum exponent : Term) : Head → Term
  | exp => .exp exponent
  | .sum => .log (.abs sum)
  | log => .log (.abs exponent)
  | apply f enclosure => .log (.abs (.apply f enclosure sum))
  | pi => .log .pi
  | base n => .log (Coeff.ofNat n.succ).term

namespace Form

def term (f : Form) : Bool → Term :=
  f.rec (fun _ => .rat false (nat_lit 0) (nat_lit 0)) fun c h _ _ arg rest asSum =>
    .add (.mul c.term (bif asSum then
      .exp (arg false) else h.term (arg true) (arg false))) (rest asSum)

theorem val_term (f : Form) (m : Bool) : (f.term m).val = f.read m := by
  induction f generalizing m with
  | nil => show ((0 : Nat) : RealModel) / _ = 0; grind only
  | cons c h a r iha ihr =>
    show c.term.val * (bif m then
      .exp (a.term false) else h.term (a.term true) (a.term false)).val +
      (r.term m).val = _
    rw [Coeff.val_term, ihr]
    cases m
    · cases h <;> simp only [read, cond_false, Head.term, Head.val, Term.val, iha, Coeff.val_term,
        Coeff.val_ofNat, FunctionSymbol.val]
    · simp only [read, cond_true, Term.val, FunctionSymbol.val, iha]

/-- Every coefficient has the given sign. -/
def allSigned (f : Form) (negative : Bool) : Bool :=
  f.foldr true fun c _ _ rest => (c.signed (!negative)).isNeg && rest

theorem signed_of_allSigned {f : Form} {b : Bool} (h : f.allSigned b = true) :
    f = nil ∨ Signed f.sum b := by
  induction f with
  | nil => exact .inl rfl
  | cons c k a r _ ih =>
    obtain ⟨first, rest⟩ := Bool.and_eq_true_iff.1 h
    have first := mul_lt_mul_of_pos_right (Coeff.val_neg_of_isNeg first) (exp_pos a.exponent)
    have rest : 0 ≤ unit b * r.sum := by
      rcases ih rest with rfl | h
      · exact Std.le_of_eq (Semiring.mul_zero _).symm
      · exact Std.le_of_lt h
    clear ih h
    refine .inr ?_
    cases b <;> simp only [Signed, sum_cons, Coeff.val_signed, Bool.not_true, Bool.not_false,
      unit_true,
      unit_false] at * <;> grind only

/-- The sign of a sum whose coefficients all have one sign. -/
def coefficientSign : Form → Option Bool
  | nil => none
  | cons c h a r => bif (cons c h a r).allSigned c.isNeg then some c.isNeg else none

theorem coefficientSign_sound : ∀ f : Form, Ensures f.coefficientSign (Signed f.sum)
  | nil => .none
  | cons .. => .cond (fun h => .some ((signed_of_allSigned h).resolve_left nofun)) .none

def sumSign (f : Form) : Option Bool := f.coefficientSign.or (enclosedSign (f.term true))

theorem sumSign_sound (f : Form) : Ensures f.sumSign (Signed f.sum) :=
  f.coefficientSign_sound.or (by rw [sum, ← val_term]; exact enclosedSign_sound _)

/-- The sign of an exponent. That of `log 2`, `log 3`, … needs no enclosure. -/
def exponentSign : Form → Option Bool
  | cons ⟨1, 0, 0⟩ (.base (_ + 1)) _ nil => some false
  | f => enclosedSign (f.term false)

theorem exponentSign_sound (f : Form) : Ensures f.exponentSign (Signed f.exponent) := by
  unfold exponentSign
  split
  next n _ =>
    refine .some (Signed.false_iff.2 ?_)
    show 0 < Coeff.one.val * log (n + 2 : Nat) + 0
    rw [Coeff.val_one, Semiring.one_mul, Semiring.add_zero]
    exact log_pos (RealModel.natCast_one ▸ natCast_lt.2 (by omega))
  · rw [exponent, ← val_term]; exact enclosedSign_sound _

/-- The sum `± atom`. -/
def signedAtom (h : Head) (a : Form) (negative : Bool) : Form :=
  single (.signed negative .one) (atom h a)

theorem sum_signedAtom {h : Head} {a : Form} {x : RealModel} {b : Bool}
    (e : h.val a.sum a.exponent = log (abs x)) (sign : Signed x b) : (signedAtom h a b).sum = x :=
      by
  simp only [signedAtom, sum_single, exponent_atom, e, sign.exp_log_abs, Coeff.val_signed,
    Coeff.val_one, Semiring.mul_one, unit_mul_unit]

/-- `f` at the sum `a`, as one atom. It is `none` unless an enclosure shows that the value is not zero. -/
def applyAtom (f : FunctionSymbol) (enclosure : FunctionEnclosure f) (a : Form) : Option Form :=
  (enclosedSign (.apply f enclosure (a.term true))).map (signedAtom (.apply f enclosure) a)

theorem applyAtom_sound (f enclosure a) : Ensures (applyAtom f enclosure a) (·.sum = f.val a.sum) :=
  (enclosedSign_sound _).map fun _ sign => sum_signedAtom rfl (by rwa [Term.val, val_term] at sign)

/-! ## Between the two readings -/

def entryToSum (h : Head) (a : Form) : Option Form :=
  match h with
  | .exp => some (single .one a)
  | _ => (atom h a).exponentSign.map (signedAtom .log (atom h a))

/-- The sum whose value is the exponent `e`. -/
def toSum (e : Form) : Option Form :=
  e.foldr (some nil) fun c h a rest => (entryToSum h a).bind fun f => rest.map (f.scale c).add

theorem toSum_sound (e : Form) : Ensures e.toSum (·.sum = e.exponent) := by
  induction e with
  | nil => exact .some rfl
  | cons c h a r _ ih =>
    have entry : Ensures (entryToSum h a) (·.sum = h.val a.sum a.exponent) := by
      unfold entryToSum
      split
      · exact .some (by simp only [sum_single, Coeff.val_one, Semiring.one_mul, Head.val])
      · exact (exponentSign_sound _).map fun _ s => (sum_signedAtom rfl s).trans (exponent_atom h a)
    exact entry.bind fun f hf => ih.map fun g hg => by
      simp only [read_add, read_scale, hf, hg, exponent_cons]

/-- The exponent whose value is `exp e`, if that monomial is a logarithm. -/
def asLogarithm : Form → Option Form
  | cons q .log a nil => bif (q.cmp .one).isEq then a.exponentSign.map a.signed else none
  | _ => none

theorem asLogarithm_sound (e : Form) : Ensures e.asLogarithm (·.exponent = exp e.exponent) := by
  unfold asLogarithm
  split
  · refine .cond (fun one => (exponentSign_sound _).map fun b s => ?_) .none
    simp only [read_signed, exponent_cons, Coeff.val_eq_of_cmp (Ordering.isEq_iff_eq_eq.1 one),
      Coeff.val_one, Semiring.one_mul, read_nil, Semiring.add_zero, Head.val, s.exp_log_abs]
  · exact .none

/-- The exponent whose value is the sum `f`. -/
def toExponent (f : Form) : Form :=
  f.foldr nil fun c _ e rest => ((e.asLogarithm.getD (atom .exp e)).scale c).add rest

@[simp] theorem exponent_toExponent (f : Form) : f.toExponent.exponent = f.sum := by
  induction f with
  | nil => rfl
  | cons c h e r _ ih =>
    have entry : (e.asLogarithm.getD (atom .exp e)).exponent = exp e.exponent := by
      cases found : e.asLogarithm
      · exact exponent_atom _ _
      · exact asLogarithm_sound e _ found
    refine (read_add _ r.toExponent _).trans ?_
    simp only [read_scale, entry, ih, sum_cons]

end Form
end
end LeanBridge.ZeroTest
