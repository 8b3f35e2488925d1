import LeanBridge.Analysis.Calculus.Darboux
import LeanBridge.Checkers.Calculus.Derivative

/-!
# Interval evaluation of expressions

`Fn.range` encloses an expression on an interval. The enclosure can show that the expression is regular
there (`Fn.isSmooth`), or that it has one-sided limits and is therefore integrable (`Fn.isRegulated`).
-/

namespace LeanBridge.Calculus
open Real
noncomputable section

variable {ρ : Env} {i j box : Interval} {x y z : ℝ} {p : Nat}

/-- A working precision, and bounds on the constants. -/
structure Context (ρ : Env) where
  precision : Nat
  const : Nat → Interval
  encloses : ∀ i, Encloses (const i) (ρ.get i)

/-- Terms for a list of numbers. -/
def Terms (xs : List ℝ) : Type := { ts : List Term // ts.map ofTerm = xs }

/-- The terms depend on the representations of the numbers, so the result is a `Squash`. -/
def Terms.of : (xs : List ℝ) → Squash (Terms xs)
  | [] => .mk ⟨[], rfl⟩
  | x :: xs => (Terms.of xs).lift fun ts =>
    Quot.recOnSubsingleton (motive := fun x : ℝ => Squash (Terms (x :: xs))) x fun rep =>
      .mk ⟨rep.toTerm :: ts.1, by
        rw [List.map, ts.2, show ofTerm rep.toTerm = Quot.mk _ rep from ext rep.val_toTerm]⟩

/-- Encloses the constants to `p` bits, and computes with `precision` bits. -/
def Terms.context (ts : Terms ρ.constants) (p precision : Nat) : Context ρ where
  precision := precision
  const i := (ts.1.getD i (.rat false 0 0)).interval p
  encloses i := by
    have zero : (0 : ℝ) = ofTerm (.rat false 0 0) := ext (by simp [RealModel.natCast_zero]; grind only)
    obtain ⟨ts, eq⟩ := ts
    simp only [Encloses, Env.get, ← eq, zero, List.getD, List.getElem?_map, Option.getD_map]
    exact Term.interval_sound p _

variable {c : Context ρ}

namespace Op

/-- `power e` on an interval that may contain `0`. -/
def powerRange (p : Nat) (e i : Interval) : Interval :=
  bif i.isPos then positivePower i else bif e.isPos && i.upper.isPos then .span .zero (positivePower i.upper)
  else .whole
where
  positivePower (i : Interval) : Interval := .exp p (.mul p e (.log p i))

def range (c : Context ρ) (i : Interval) : Op → Interval
  | inv => i.inv c.precision
  | apply f => f.enclose c.precision i
  | npow n => i.npow c.precision n
  | power k => powerRange c.precision (c.const k) i

theorem range_encloses (h : Encloses i x) : ∀ op : Op, Encloses (op.range c i) (op.eval ρ x)
  | inv => h.inv
  | apply _ => FunctionSymbol.enclose_sound h
  | npow n => h.npow n
  | power k => by
    have positivePower {i x} (h : Encloses i x) (pos : i.isPos = true) :
        Encloses (powerRange.positivePower c.precision (c.const k) i) (Calculus.power (ρ.get k) x) :=
      ((c.encloses k).mul h.log).exp.cast (power_of_pos (h.pos pos)).symm
    simp only [range, powerRange, Bool.cond_eq_ite, Bool.and_eq_true]
    split
    · exact positivePower h ‹_›
    split
    · obtain ⟨v, hv, le⟩ := Interval.upper_sound h
      exact Encloses.zero.span (positivePower (x := ofModel v) hv ‹_ ∧ _›.2) (power_nonneg ..)
        (power_le_power ((c.encloses k).pos ‹_ ∧ _›.1) le)
    · trivial

end Op

namespace Fn

/-- Bounds on the expression, where the variable is in `box`. -/
def range (c : Context ρ) (box : Interval) (e : Fn) : Interval :=
  e.rec box (.ofNat c.precision) c.const (fun _ => .whole) (fun _ => .neg) (fun _ _ => .add)
    (fun _ _ => .mul c.precision) (fun op _ i => op.range c i) (fun _ _ => .max)
    (fun _ _ _ _ => .hull)

theorem range_encloses (h : Encloses box x) (e : Fn) : Encloses (range c box e) (eval ρ x e) := by
  induction e with
  | var => exact h
  | num n => exact .ofNat _ n
  | const i => exact c.encloses i
  | other => trivial
  | neg _ a => exact a.neg
  | add _ _ a b => exact a.add b
  | mul _ _ a b => exact a.mul b
  | app op _ a => exact op.range_encloses a
  | max _ _ a b => exact a.max b
  | cond _ _ _ _ t e =>
    rw [eval]
    split
    · exact (t.hull e).1
    · exact (t.hull e).2

end Fn

namespace Op

/-- Whether the operation is continuous on the whole interval. -/
def continuous (c : Context ρ) (i : Interval) : Op → Bool
  | inv => i.abs.isPos
  | apply f => f.isContinuous || (f.domain.guard .var).all fun g => (g.range c i).isPos
  | power k => (c.const k).isPos || i.isPos
  | _ => true

theorem continuous_sound {op : Op} (h : Encloses i x) (test : op.continuous c i = true) :
    ContinuousAt (op.eval ρ) x := by
  have regular (r : op.Regular x) := (hasDerivAt (ρ := ρ) (x := x) .var r).continuousAt
  cases op with
  | inv => exact regular (h.ne_zero test)
  | apply f =>
    obtain test | test := Bool.or_eq_true_iff.1 test
    · exact FunctionSymbol.continuousAt test
    · exact regular <| Domain.mem_of_guard (ρ := ρ) (x := x) (a := .var) fun g eq =>
        (Fn.range_encloses h g).pos ((Option.all_eq_true _ _).1 test g eq)
  | power k =>
    obtain test | test := Bool.or_eq_true_iff.1 test
    · exact continuousAt_power ((c.encloses k).pos test) x
    · exact regular (h.pos test)
  | _ => exact regular trivial

end Op

namespace Fn

/-- Whether the switch `g` is positive, if its range on `box` decides that. -/
def rangeTest (c : Context ρ) (box : Interval) (g : Fn) : Option Bool :=
  bif (range c box g).isPos then some true
  else bif (range c box g).neg.isNonneg then some false else none

theorem rangeTest_sound (h : Encloses box x) : IsSoundTest (rangeTest c box) ρ x := fun g s result => by
  simp only [rangeTest, Bool.cond_eq_ite] at result
  split at result
  · cases result; exact iff_of_true ((range_encloses h g).pos ‹_›) rfl
  split at result <;> cases result
  have := (range_encloses h g).neg.nonneg ‹_›
  exact iff_of_false (by grind only) nofun

/-- The expression has no switch, and `positive` shows that it has no pole. -/
def isRegularBy (positive : Fn → Bool) : Fn → Bool
  | other _ | max .. | cond .. => false
  | neg a => isRegularBy positive a
  | add a b | mul a b => isRegularBy positive a && isRegularBy positive b
  | app op a => isRegularBy positive a &&
    match op with
    | .inv => positive a || positive (neg a)
    | .apply f => (f.domain.guard a).all positive
    | .power _ => positive a
    | _ => true
  | _ => true

theorem isRegularBy_sound {positive : Fn → Bool} (sound : ∀ g, positive g = true → 0 < eval ρ x g)
    {e : Fn} (h : isRegularBy positive e = true) : Regular ρ x e := by
  induction e with
  | var | num | const => trivial
  | other | max | cond => cases h
  | neg a ih => exact ih h
  | add a b iha ihb | mul a b iha ihb => exact (Bool.and_eq_true_iff.1 h).imp iha ihb
  | app op a ih =>
    refine (Bool.and_eq_true_iff.1 h).imp ih fun h => ?_
    cases op with
    | inv =>
      have : 0 < eval ρ x a ∨ 0 < -eval ρ x a := (Bool.or_eq_true_iff.1 h).imp (sound _) (sound _)
      exact show _ ≠ _ by clear sound; grind only
    | apply f => exact Domain.mem_of_guard fun g eq => sound g ((Option.all_eq_true _ _).1 h g eq)
    | power => exact sound a h
    | _ => trivial

def isSmooth (c : Context ρ) (box : Interval) : Fn → Bool := isRegularBy fun g => (range c box g).isPos

theorem isSmooth_sound {e : Fn} (test : isSmooth c box e = true) (h : Encloses box x) : Regular ρ x e :=
  isRegularBy_sound (fun g => (range_encloses h g).pos) test

/-- Whether the truth value of the switch is constant on a one-sided neighbourhood of each point. -/
def isLocallyConstant (c : Context ρ) (box : Interval) : Fn → Bool
  | cond g t e => isLocallyConstant c box g && isLocallyConstant c box t && isLocallyConstant c box e
  | g => isSmooth c box g && ((range c box g).abs.isPos || (range c box g.deriv).abs.isPos)

theorem isLocallyConstant_sound {g : Fn} (test : isLocallyConstant c box g = true) (h : Encloses box x) (right : Bool) :
    Eventually (Side right x) x (0 < eval ρ · g) ∨ Eventually (Side right x) x (¬0 < eval ρ · g) := by
  fun_induction isLocallyConstant c box g with
  | case1 g t e ihg iht ihe =>
    simp only [Bool.and_eq_true] at test
    obtain yes | no := ihg test.1.1
    · refine (iht test.1.2).imp ?_ ?_ <;> exact (yes.mono₂ · fun _ s _ => by rwa [eval, if_pos s])
    · refine (ihe test.2).imp ?_ ?_ <;> exact (no.mono₂ · fun _ s _ => by rwa [eval, if_neg s])
  | case2 g =>
    simp only [Bool.and_eq_true, Bool.or_eq_true] at test
    have slope := (isSmooth_sound test.1 h).hasDerivAt.within (S := Side right x)
    have nonzero := test.2.imp (range_encloses h g).ne_zero (range_encloses h g.deriv).ne_zero
    obtain neg | (zero : eval ρ x g = 0) | pos := Std.lt_trichotomy (eval ρ x g) 0
    · exact .inr ((slope.tendsto.eventually_lt neg).mono fun _ => Std.not_gt_of_lt)
    · have nonzero := nonzero.resolve_left (· zero)
      by_cases increasing : Side right 0 (eval ρ x g.deriv)
      · exact .inl ((slope.cast zero rfl).eventually_pos increasing)
      · refine .inr (((slope.neg.cast (by rw [fn, zero]; grind only) rfl).eventually_pos ?_).mono
          fun y (_ : 0 < -eval ρ y g) => by grind only)
        unfold Side at increasing ⊢
        grind only
    · exact .inl (slope.tendsto.eventually_gt pos)

/-- Whether the expression is continuous on `box`, except for jump discontinuities if `jumps` is set. -/
def isRegulated (c : Context ρ) (box : Interval) (jumps : Bool) : Fn → Bool
  | other _ => false
  | neg a => isRegulated c box jumps a
  | add a b | mul a b | max a b => isRegulated c box jumps a && isRegulated c box jumps b
  | app op a => isRegulated c box jumps a && op.continuous c (range c box a)
  | cond g t e => jumps && isLocallyConstant c box g && isRegulated c box jumps t && isRegulated c box jumps e
  | _ => true

theorem isRegulated_sound {jumps : Bool} {e : Fn} (test : isRegulated c box jumps e = true) (h : Encloses box x)
    (right : Bool) : ∃ v, Tendsto (Side right x) x (e.fn ρ) v ∧ Encloses (range c box e) v ∧
      (jumps = false → v = eval ρ x e) := by
  induction e with
  | var => exact ⟨_, .id, h, fun _ => rfl⟩
  | num | const => exact ⟨_, .const _, range_encloses h _, fun _ => rfl⟩
  | other => cases test
  | neg a ih =>
    obtain ⟨v, lim, encloses, eq⟩ := ih test
    exact ⟨_, lim.neg, encloses.neg, fun no => eq no ▸ rfl⟩
  | add a b iha ihb | mul a b iha ihb | max a b iha ihb =>
    obtain ⟨⟨v, lv, hv, ev⟩, w, lw, hw, ew⟩ := (Bool.and_eq_true_iff.1 test).imp iha ihb
    first
    | exact ⟨_, lv.add lw, hv.add hw, fun no => by rw [ev no, ew no, eval]⟩
    | exact ⟨_, lv.mul lw, hv.mul hw, fun no => by rw [ev no, ew no, eval]⟩
    | exact ⟨_, lv.max lw, hv.max hw, fun no => by rw [ev no, ew no, eval]⟩
  | app op a ih =>
    obtain ⟨⟨v, lim, encloses, eq⟩, continuous⟩ := (Bool.and_eq_true_iff.1 test).imp_left ih
    exact ⟨_, Tendsto.comp (g := op.eval ρ) (op.continuous_sound encloses continuous) lim,
      op.range_encloses encloses, fun no => by rw [eq no, eval]⟩
  | cond g t e _ iht ihe =>
    simp only [isRegulated, Bool.and_eq_true] at test
    obtain ⟨⟨⟨rfl, constant⟩, ht⟩, he⟩ := test
    obtain ⟨v, lv, hv, -⟩ := iht ht
    obtain ⟨w, lw, hw, -⟩ := ihe he
    obtain yes | no := isLocallyConstant_sound constant h right
    · exact ⟨v, lv.congr (yes.mono fun _ s => if_pos s), (hv.hull hw).1, nofun⟩
    · exact ⟨w, lw.congr (no.mono fun _ s => if_neg s), (hv.hull hw).2, nofun⟩

theorem continuousAt_of_isRegulated {e : Fn} (test : isRegulated c box false e = true) (h : Encloses box x) :
    ContinuousAt (e.fn ρ) x := fun ε pos => by
  refine .of_sides (fun right => ?_) (by grind only)
  obtain ⟨v, lim, -, eq⟩ := isRegulated_sound test h right
  exact (eq rfl ▸ lim) ε pos

theorem integrable_of_isRegulated {e : Fn} {a b : ℝ} (test : isRegulated c box true e = true) (le : a ≤ b)
    (h : ∀ x, a ≤ x → x ≤ b → Encloses box x) : Integrable (e.fn ρ) a b :=
  .of_limits le fun x l u right => (isRegulated_sound test (h x l u) right).imp fun _ => And.left

end Fn
end
end LeanBridge.Calculus
