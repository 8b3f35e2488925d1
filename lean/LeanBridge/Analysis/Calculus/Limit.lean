import LeanBridge.Real.Laws.Order
import LeanBridge.Spec.Calculus

/-!
# Limits of functions

A limit is taken as `y` approaches `x` within a set `S`: `Univ` for continuity and
derivatives, or a `Side` of `x` for one-sided limits.
-/

namespace LeanBridge.Calculus
open Real

variable {S : ℝ → Prop} {P Q : ℝ → Prop} {f g h : ℝ → ℝ} {x v w : ℝ}

def Univ (_ : ℝ) : Prop := True

/-- The points to the right of `x`, or those to its left. -/
def Side (right : Bool) (x y : ℝ) : Prop := if right then x < y else y < x

/-- `P` holds at all points of `S` that are close enough to `x`. -/
def Eventually (S : ℝ → Prop) (x : ℝ) (P : ℝ → Prop) : Prop :=
  ∃ δ, 0 < δ ∧ ∀ y, S y → x - δ < y → y < x + δ → P y

namespace Eventually

theorem of_forall (h : ∀ y, S y → P y) : Eventually S x P := ⟨1, zero_lt_one, fun y hy _ _ => h y hy⟩

theorem mono (h : Eventually S x P) (imp : ∀ y, P y → Q y) : Eventually S x Q :=
  have ⟨δ, pos, h⟩ := h
  ⟨δ, pos, fun y s l u => imp y (h y s l u)⟩

theorem and (hp : Eventually S x P) (hq : Eventually S x Q) : Eventually S x fun y => P y ∧ Q y := by
  obtain ⟨δ, _, hp⟩ := hp
  obtain ⟨γ, _, hq⟩ := hq
  rcases Std.le_total (a := δ) (b := γ) with _ | _
  · exact ⟨δ, ‹_›, fun y s l u => ⟨hp y s l u, hq y s (by grind only) (by grind only)⟩⟩
  · exact ⟨γ, ‹_›, fun y s l u => ⟨hp y s (by grind only) (by grind only), hq y s l u⟩⟩

theorem mono₂ {R : ℝ → Prop} (hp : Eventually S x P) (hq : Eventually S x Q) (imp : ∀ y, P y → Q y → R y) :
    Eventually S x R :=
  (hp.and hq).mono fun y h => imp y h.1 h.2

theorem self (h : Eventually Univ x P) : P x :=
  have ⟨_, _, h⟩ := h
  h x trivial (by grind only) (by grind only)

theorem within (h : Eventually Univ x P) : Eventually S x P :=
  have ⟨δ, pos, h⟩ := h
  ⟨δ, pos, fun y _ => h y trivial⟩

/-- A property that holds near `x` holds near each point near `x`. -/
theorem eventually (h : Eventually Univ x P) : Eventually Univ x fun y => Eventually Univ y P :=
  have ⟨δ, _, h⟩ := h
  ⟨δ / 2, by grind only, fun _ _ _ _ =>
    ⟨δ / 2, by grind only, fun z s _ _ => h z s (by grind only) (by grind only)⟩⟩

theorem exists_side {right : Bool} (h : Eventually (Side right x) x P) : ∃ y, y ≠ x ∧ P y := by
  obtain ⟨δ, _, h⟩ := h
  cases right
  · exact ⟨x - δ / 2, by grind only, h _ (show _ < _ by grind only) (by grind only) (by grind only)⟩
  · exact ⟨x + δ / 2, by grind only, h _ (show _ < _ by grind only) (by grind only) (by grind only)⟩

theorem of_sides (sides : ∀ right, Eventually (Side right x) x P) (self : P x) : Eventually Univ x P := by
  have side (right) : Eventually Univ x fun y => Side right x y → P y :=
    have ⟨δ, pos, h⟩ := sides right
    ⟨δ, pos, fun y _ l u s => h y s l u⟩
  refine (side true).mono₂ (side false) fun y (r : x < y → _) (l : y < x → _) => ?_
  rcases Std.lt_trichotomy x y with h | rfl | h
  · exact r h
  · exact self
  · exact l h

theorem univ_iff : Eventually Univ x P ↔ ∃ δ, 0 < δ ∧ ∀ y, abs (y - x) < δ → P y := by
  refine exists_congr fun δ => and_congr_right fun _ => forall_congr' fun y => ?_
  rw [abs_lt, Univ]
  grind only

end Eventually

/-- `f y` converges to `v` as `y` approaches `x` within `S`. -/
def Tendsto (S : ℝ → Prop) (x : ℝ) (f : ℝ → ℝ) (v : ℝ) : Prop :=
  ∀ ε, 0 < ε → Eventually S x fun y => v - ε < f y ∧ f y < v + ε

def ContinuousAt (f : ℝ → ℝ) (x : ℝ) : Prop := Tendsto Univ x f (f x)

namespace Tendsto

theorem const (v : ℝ) : Tendsto S x (fun _ => v) v := fun _ _ => .of_forall fun _ _ => by grind only

theorem id : Tendsto S x (fun y => y) x := fun ε pos => ⟨ε, pos, fun _ _ => .intro⟩

theorem within (hf : Tendsto Univ x f v) : Tendsto S x f v := fun ε pos => (hf ε pos).within

/-- A function that always agrees with one of two others shares their limit. -/
theorem either (hf : Tendsto S x f v) (hg : Tendsto S x g v)
    (same : Eventually S x fun y => h y = f y ∨ h y = g y) : Tendsto S x h v := fun ε pos =>
  ((hf ε pos).and (hg ε pos)).mono₂ same fun _ both same => by
    rcases same with e | e <;> rw [e]
    · exact both.1
    · exact both.2

theorem congr (hf : Tendsto S x f v) (same : Eventually S x fun y => g y = f y) : Tendsto S x g v :=
  hf.either hf (same.mono fun _ => .inl)

theorem eventually (hf : Tendsto S x f v) (h : Eventually Univ v P) : Eventually S x fun y => P (f y) :=
  have ⟨δ, pos, h⟩ := h
  (hf δ pos).mono fun _ close => h _ trivial close.1 close.2

theorem comp (hg : Tendsto Univ v g w) (hf : Tendsto S x f v) : Tendsto S x (fun y => g (f y)) w :=
  fun ε pos => hf.eventually (hg ε pos)

theorem eventually_gt (hf : Tendsto S x f v) (h : w < v) : Eventually S x fun y => w < f y :=
  (hf (v - w) (by grind only)).mono fun _ _ => by grind only

theorem eventually_lt (hf : Tendsto S x f v) (h : v < w) : Eventually S x fun y => f y < w :=
  (hf (w - v) (by grind only)).mono fun _ _ => by grind only

theorem eventually_ne (hf : Tendsto S x f v) (h : v ≠ w) : Eventually S x fun y => f y ≠ w := by
  rcases Std.lt_trichotomy v w with lt | eq | gt
  · exact (hf.eventually_lt lt).mono fun _ => Std.ne_of_lt
  · exact absurd eq h
  · exact (hf.eventually_gt gt).mono fun _ h => (Std.ne_of_lt h).symm

theorem neg (hf : Tendsto S x f v) : Tendsto S x (fun y => -f y) (-v) := fun ε pos =>
  (hf ε pos).mono fun _ _ => by grind only

theorem add (hf : Tendsto S x f v) (hg : Tendsto S x g w) : Tendsto S x (fun y => f y + g y) (v + w) :=
  fun ε _ => (hf (ε / 2) (by grind only)).mono₂ (hg (ε / 2) (by grind only)) fun _ _ _ => by
    grind only

theorem max (hf : Tendsto S x f v) (hg : Tendsto S x g w) :
    Tendsto S x (fun y => max (f y) (g y)) (max v w) := fun ε pos =>
  (hf ε pos).mono₂ (hg ε pos) fun _ _ _ => by grind only [max_def]

theorem mul (hf : Tendsto S x f v) (hg : Tendsto S x g w) :
    Tendsto S x (fun y => f y * g y) (v * w) := by
  have vanishes {f g : ℝ → ℝ} {v w} (hf : Tendsto S x f v) (hg : Tendsto S x g w) {ε} (pos : 0 < ε) :
      Eventually S x fun y => abs ((f y - v) * g y) ≤ ε := by
    have bound : 0 < abs w + 1 := by have := abs_nonneg w; grind only
    refine (hf _ (div_pos pos bound)).mono₂ (hg 1 zero_lt_one) fun y hf hg => ?_
    rw [abs_mul, ← div_mul_cancel (a := ε) (Std.ne_of_lt bound).symm]
    have small := div_pos pos bound
    generalize ε / (abs w + 1) = δ at hf small
    exact mul_le_mul (by grind only [abs_def]) (by grind only [abs_def]) (abs_nonneg _)
      (Std.le_of_lt small)
  intro ε _
  have pos : 0 < ε / 3 := by grind only
  refine (vanishes hf hg pos).mono₂ (vanishes hg (const v) pos) fun y h k => ?_
  rw [abs_le] at h k
  grind only

/-- Limits from one side keep weak inequalities. -/
theorem le {right : Bool} (hf : Tendsto (Side right x) x f v) (hg : Tendsto (Side right x) x g w)
    (h : Eventually (Side right x) x fun y => f y ≤ g y) : v ≤ w := Std.not_lt.1 fun _ => by
  obtain ⟨y, _, _⟩ := (h.and ((hf.add hg.neg).eventually_gt (w := 0) (by grind only))).exists_side
  grind only

theorem unique {right : Bool} (hv : Tendsto (Side right x) x f v) (hw : Tendsto (Side right x) x f w) :
    v = w :=
  have same : Eventually (Side right x) x fun y => f y ≤ f y := .of_forall fun _ _ => Std.le_refl _
  Std.le_antisymm (hv.le hw same) (hw.le hv same)

end Tendsto
end LeanBridge.Calculus
