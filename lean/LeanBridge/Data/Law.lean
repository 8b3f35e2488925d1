import LeanBridge.Data.Lemmas.Lists

/-!
# Finite laws, optimized for kernel evaluation

A law is a list of weighted outcomes. It also stores its support and its expectation functional,
which that list determines, so that an expectation over several draws is a nested sum and the list
of joint outcomes is never built. No operation evaluates a function at an outcome of weight zero.
`Spec.Laws` specifies each operation.
-/

namespace LeanBridge
noncomputable section
variable {α β : Type}

/-- The entries whose weight is not zero. -/
def Kernel.nonzeroOutcomes (outcomes : List (α × ℝ)) : List (α × ℝ) := filter outcomes fun o => decide (o.2 ≠ 0)

/-- Outcomes with weights. An outcome may repeat, and the weights need not sum to 1. -/
structure Law (α : Type) where
  ofParts ::
  outcomes : List (α × ℝ)
  support : List α
  expect : (α → ℝ) → ℝ
  /-- The expectation of the function that is `f` where `p` holds and 0 elsewhere. -/
  expectIf : (α → Bool) → (α → ℝ) → ℝ := fun p f => expect fun x => (p x).rec 0 (f x)
  expectIf_eq (p : α → Bool) (f : α → ℝ) : expectIf p f = expect fun x => (p x).rec 0 (f x) := by
    exact fun _ _ => rfl
  support_eq : support = (outcomes.filter fun o => o.2 ≠ 0).map (·.1)
  expect_eq (f : α → ℝ) : expect f = sum (outcomes.map fun o => o.2 * f o.1)

namespace Kernel

theorem nonzeroOutcomes_eq (l : List (α × ℝ)) : nonzeroOutcomes l = l.filter fun o => o.2 ≠ 0 := filter_eq ..

theorem sum_filter (xs : List α) (p : α → Bool) (f : α → ℝ) :
    sum ((xs.filter p).map f) = sum (xs.map fun x => if p x then f x else 0) := by
  induction xs with
  | nil => rfl
  | cons x xs ih => grind only [List.filter_cons, List.map_cons, sum_cons]

theorem sum_nonzeroOutcomes (l : List (α × ℝ)) (f : α → ℝ) :
    sum ((nonzeroOutcomes l).map fun o => o.2 * f o.1) = sum (l.map fun o => o.2 * f o.1) := by
  rw [nonzeroOutcomes_eq, sum_filter]
  exact congrArg sum (List.map_congr_left fun _ _ => by grind only)

theorem sum_mul_left (xs : List α) (c : ℝ) (f : α → ℝ) :
    sum (xs.map fun x => c * f x) = c * sum (xs.map f) := by
  induction xs <;> simp only [List.map_nil, List.map_cons, sum_nil, sum_cons] <;> grind only

theorem sum_flatMap (xs : List α) (f : α → List ℝ) :
    sum (xs.flatMap f) = sum (xs.map fun x => sum (f x)) := by
  induction xs with
  | nil => rfl
  | cons x xs ih => rw [List.flatMap_cons, sum_append, ih]; rfl

/-- Multiplies every weight by `c`. -/
def scale (c : ℝ) (l : List (α × ℝ)) : List (α × ℝ) := map l fun o => (o.1, Real.mul c o.2)

theorem scale_eq (c : ℝ) (l : List (α × ℝ)) : scale c l = l.map fun o => (o.1, c * o.2) := map_eq ..

theorem support_scale {c : ℝ} (h : c ≠ 0) (P : Law α) :
    ((scale c P.outcomes).filter fun o => o.2 ≠ 0).map (·.1) = P.support := by
  rw [scale_eq, List.filter_map, List.map_map, P.support_eq]
  exact congrArg _ (List.filter_congr fun _ _ => by simp only [Function.comp]; grind only)

theorem expect_scale (c : ℝ) (P : Law α) (f : α → ℝ) :
    sum ((scale c P.outcomes).map fun o => o.2 * f o.1) = c * P.expect f := by
  simp only [scale_eq, List.map_map, P.expect_eq, ← sum_mul_left, Function.comp_def,
    Lean.Grind.Semiring.mul_assoc]

theorem rec_eq_ite {γ : Type} (b : Bool) (no yes : γ) :
    b.rec (motive := fun _ => γ) no yes = if b then yes else no := by cases b <;> rfl

end Kernel

namespace Law
open Kernel

def mk (outcomes : List (α × ℝ)) : Law α where
  outcomes := outcomes
  support := LeanBridge.map (nonzeroOutcomes outcomes) Prod.fst
  expect f := sumBy (nonzeroOutcomes outcomes) fun o => Real.mul o.2 (f o.1)
  support_eq := by rw [map_eq, nonzeroOutcomes_eq]
  expect_eq f := (sumBy_eq ..).trans (sum_nonzeroOutcomes outcomes f)

def uniform (xs : List α) : Law α where
  outcomes := LeanBridge.map xs fun x => (x, (len xs)⁻¹)
  support := xs
  expect f := Real.div (sumBy xs f) (len xs)
  expectIf p f := Real.div (sumBy (filter xs p) f) (len xs)
  expectIf_eq p f := by simp only [sumBy_eq, filter_eq, sum_filter, rec_eq_ite]
  support_eq := by
    rw [map_eq, List.filter_eq_self.2, List.map_map]
    · exact (List.map_id _).symm
    · simp only [List.forall_mem_map, decide_eq_true_iff, len_eq]
      intro x hx zero
      have := Real.natCast_inj (n := 0) |>.1 (Lean.Grind.Field.inv_eq_zero_iff.1 zero)
      grind only [List.length_pos_of_mem hx]
  expect_eq f := by
    rw [map_eq, List.map_map, sumBy_eq]
    refine Eq.trans ?_ (sum_mul_left xs (len xs)⁻¹ f).symm
    show (_ : ℝ) / _ = _
    grind only

protected def map (P : Law α) (f : α → β) : Law β where
  outcomes := map P.outcomes fun o => (f o.1, o.2)
  support := map P.support f
  expect g := P.expect fun x => g (f x)
  support_eq := by simp only [map_eq, P.support_eq, List.filter_map, List.map_map]; rfl
  expect_eq g := by rw [map_eq, P.expect_eq, List.map_map]; rfl

protected def bind (P : Law α) (f : α → Law β) : Law β where
  outcomes := flatMap (nonzeroOutcomes P.outcomes) fun o => scale o.2 (f o.1).outcomes
  support := flatMap P.support fun x => (f x).support
  expect g := P.expect fun x => (f x).expect g
  support_eq := by
    simp only [flatMap_eq, P.support_eq, nonzeroOutcomes_eq, List.filter_flatMap, List.map_flatMap,
      List.flatMap_map]
    refine congrArg List.flatten (List.map_congr_left fun o h => (support_scale ?_ _).symm)
    exact of_decide_eq_true (List.mem_filter.1 h).2
  expect_eq g := by
    simp only [flatMap_eq, List.map_flatMap, sum_flatMap, expect_scale]
    exact (P.expect_eq _).trans (sum_nonzeroOutcomes _ fun x => (f x).expect g).symm

protected def filter (P : Law α) (p : α → Bool) : Law α where
  outcomes := filter (nonzeroOutcomes P.outcomes) fun o => p o.1
  support := filter P.support p
  expect g := P.expectIf p g
  support_eq := by
    simp only [filter_eq, nonzeroOutcomes_eq, P.support_eq, List.filter_map, List.filter_filter]
    exact congrArg _ (List.filter_congr fun _ _ => by simp only [Function.comp]; grind only)
  expect_eq g := by
    rw [P.expectIf_eq, P.expect_eq, ← sum_nonzeroOutcomes _ fun x => (p x).rec 0 (g x), filter_eq, sum_filter]
    exact congrArg sum (List.map_congr_left fun _ _ => by rw [rec_eq_ite]; grind only)

def mass (P : Law α) : ℝ := P.expect fun _ => 1

def prob (P : Law α) (p : α → Bool) : ℝ := P.expectIf p fun _ => 1

def normalize (P : Law α) : Law α where
  outcomes := scale P.mass⁻¹ P.outcomes
  support := if P.mass = 0 then [] else P.support
  expect g := Real.div (P.expect g) P.mass
  support_eq := by
    split
    · rw [scale_eq, List.filter_eq_nil_iff.2 (List.forall_mem_map.2 fun _ _ => by grind only)]
      rfl
    · exact (support_scale (by grind only) P).symm
  expect_eq g := by
    rw [expect_scale]
    show (_ : ℝ) / _ = _
    grind only

variable [Value α]

/-- The equivalent law whose outcomes are strictly ascending and have nonzero weights. -/
def merged (P : Law α) : Law α :=
  mk <| nonzeroOutcomes <| sort (fun a b => Value.cmp a.1 b.1) (fun a b rest => (a.1, Real.add a.2 b.2) :: rest)
    (nonzeroOutcomes P.outcomes)

end Law

instance Value.law [Value α] : Value (Law α) where
  default := .mk []
  cmp P Q := Value.cmp P.merged.outcomes Q.merged.outcomes
  force P k := P.rec fun outcomes support expect expectIf hi hs he =>
    k ⟨outcomes, support, expect, expectIf, hi, hs, he⟩
  force_eq _ _ := rfl
  transCmp := transCmp_on Value.cmp (·.merged.outcomes) fun _ _ => rfl

end
end LeanBridge
