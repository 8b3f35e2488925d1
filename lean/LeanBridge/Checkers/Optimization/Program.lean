import LeanBridge.Data.Lemmas.Lists
import LeanBridge.Spec.Optimization

/-!
# Mathematical programs, and the certificate steps that solve them

`flatten` reduces every optimum and root to a `Program`: minimize an objective subject to a
constraint, with one binder for each coordinate. On a literal program, `All`, `Any` and `At` reduce
to first-order formulas over `ℝ`, which the search proves. Each hypothesis below reduces to a
conjunction or a quantifier, so that the kernel compares it without unfolding any number.
-/

namespace LeanBridge.Auto
open Optimization Classical

inductive Program where
  | body (constraint : Prop) (objective : ℝ)
  | bind (rest : ℝ → Program)

def Point.nil : List ℝ := []
def Point.cons (x : ℝ) (xs : List ℝ) : List ℝ := x :: xs

def Point.Matches : List ℝ → List ℝ → Prop
  | [], [] => True
  | x :: xs, y :: ys => x = y ∧ Matches xs ys
  | _, _ => False

theorem Point.matches_iff {xs ys : List ℝ} : Matches xs ys ↔ xs = ys := by
  induction xs generalizing ys <;> cases ys <;> simp [Matches, *]

namespace Program
noncomputable section

def IsFeasible : Program → List ℝ → Prop
  | body D _, xs => xs = [] ∧ D
  | bind rest, x :: xs => (rest x).IsFeasible xs
  | bind _, [] => False

def objective : Program → List ℝ → ℝ
  | body _ g, _ => g
  | bind rest, x :: xs => (rest x).objective xs
  | bind _, [] => 0

/-- `K` holds for each point of the program's dimension, with the constraint and the objective there. -/
def All : Program → (List ℝ → Prop → ℝ → Prop) → Prop
  | body D g, K => K [] D g
  | bind rest, K => ∀ x, (rest x).All fun xs => K (x :: xs)

def Any : Program → (List ℝ → Prop → ℝ → Prop) → Prop
  | body D g, K => K [] D g
  | bind rest, K => ∃ x, (rest x).Any fun xs => K (x :: xs)

def At : Program → List ℝ → (Prop → ℝ → Prop) → Prop
  | body D g, [], K => K D g
  | bind rest, x :: xs, K => (rest x).At xs K
  | _, _, _ => False

/-- The point has one coordinate for each binder. -/
def Accepts (P : Program) (x : List ℝ) : Prop := P.At x fun _ _ => True

def IsSolution (P : Program) (x : List ℝ) : Prop :=
  P.IsFeasible x ∧ ∀ y, P.IsFeasible y → P.objective x ≤ P.objective y

def HasSolution (P : Program) : Prop := ∃ x, P.IsSolution x
def HasUniqueSolution (P : Program) : Prop := ExistsUnique P.IsSolution
def value (P : Program) : ℝ := chooseValue P.objective P.IsSolution
def coordinate (P : Program) (i : Nat) : ℝ := if h : ∃ x, P.IsSolution x then h.choose.getD i 0 else 0

variable {P : Program} {x : List ℝ}

theorem IsFeasible.accepts (h : P.IsFeasible x) : P.Accepts x := by
  induction P generalizing x <;> cases x <;> simp_all [IsFeasible, Accepts, At]

theorem at_iff {K} : P.At x K ↔ P.Accepts x ∧ K (P.IsFeasible x) (P.objective x) := by
  induction P generalizing x with
  | body => cases x <;> simp [At, Accepts, IsFeasible, objective]
  | bind rest ih => cases x with
    | nil => simp [At, Accepts]
    | cons => exact ih _

theorem all_iff {K} : P.All K ↔ ∀ x, P.Accepts x → K x (P.IsFeasible x) (P.objective x) := by
  induction P generalizing K with
  | body => exact ⟨fun h x => by cases x <;> simp_all [All, At, Accepts, IsFeasible, objective],
      fun h => by simpa [All, IsFeasible, objective] using h [] trivial⟩
  | bind rest ih =>
    simp only [All, ih]
    exact ⟨fun h x => match x with | [] => nofun | x :: xs => h x xs, fun h x xs => h (x :: xs)⟩

theorem Any.elim {K} (h : P.Any K) : ∃ x, K x (P.IsFeasible x) (P.objective x) := by
  induction P generalizing K with
  | body => exact ⟨[], by simpa [Any, IsFeasible, objective] using h⟩
  | bind rest ih =>
    obtain ⟨x, h⟩ := h
    obtain ⟨xs, h⟩ := ih x h
    exact ⟨x :: xs, h⟩

theorem All.elim {K : List ℝ → ℝ → Prop} (h : P.All fun x D g => D → K x g) (hx : P.IsFeasible x) :
    K x (P.objective x) := all_iff.1 h x hx.accepts hx

theorem IsSolution.value_eq (h : P.IsSolution x) : P.value = P.objective x := by
  have found : ∃ x, P.IsSolution x := ⟨x, h⟩
  rw [value, chooseValue, dif_pos found]
  exact Std.le_antisymm (found.choose_spec.2 x h.1) (h.2 _ found.choose_spec.1)

/-- The coordinates from index `i` on are the entries of the list. -/
def HasCoordinates (P : Program) : Nat → List ℝ → Prop
  | _, [] => True
  | i, x :: xs => P.coordinate i = x ∧ HasCoordinates P (i + 1) xs

theorem hasCoordinates_of {i : Nat} (h : ∀ k, P.coordinate (i + k) = x.getD k 0) : P.HasCoordinates i x := by
  induction x generalizing i with
  | nil => trivial
  | cons x xs ih => exact ⟨h 0, ih fun k => by simpa [Nat.add_assoc, Nat.add_comm 1] using h (k + 1)⟩

/-! ## Certificate steps -/

theorem no_solution (P : Program) (improve : P.All fun _ D g => D → P.Any fun _ D' g' => D' ∧ g' < g) :
    ¬P.HasSolution ∧ ¬P.HasUniqueSolution := by
  have none (x) (h : P.IsSolution x) : False :=
    have ⟨y, feasible, lt⟩ := (improve.elim h.1).elim
    Std.not_lt.2 (h.2 y feasible) lt
  exact ⟨fun ⟨x, h⟩ => none x h, fun ⟨x, h, _⟩ => none x h⟩

variable (P : Program) (p : List ℝ) (v : ℝ) (attained : P.At p fun D g => D ∧ g = v)
include attained

theorem isSolution_of (bound : P.All fun _ D g => D → v ≤ g) : P.IsSolution p :=
  have ⟨_, feasible, eq⟩ := at_iff.1 attained
  ⟨feasible, fun _ hy => eq ▸ bound.elim hy⟩

theorem solution (bound : P.All fun _ D g => D → v ≤ g) : P.HasSolution ∧ P.value = v :=
  have h := isSolution_of P p v attained bound
  ⟨⟨p, h⟩, h.value_eq.trans (at_iff.1 attained).2.2⟩

theorem unique_solution (only : P.All fun y D g => D → g ≤ v → Point.Matches y p) :
    (P.HasSolution ∧ P.value = v) ∧ P.HasUniqueSolution ∧ P.HasCoordinates 0 p := by
  obtain ⟨_, feasible, eq⟩ := at_iff.1 attained
  have same {y} (hy : P.IsFeasible y) (le : P.objective y ≤ v) : y = p := Point.matches_iff.1 (only.elim hy le)
  have h : P.IsSolution p := ⟨feasible, fun y hy => Std.not_lt.1 fun lt =>
    Std.lt_irrefl (same hy (eq ▸ Std.le_of_lt lt) ▸ lt)⟩
  have unique (y) (hy : P.IsSolution y) : y = p := same hy.1 (eq ▸ hy.2 p feasible)
  have found : ∃ x, P.IsSolution x := ⟨p, h⟩
  refine ⟨⟨found, h.value_eq.trans eq⟩, ⟨p, h, unique⟩, hasCoordinates_of fun k => ?_⟩
  rw [coordinate, dif_pos found, unique _ found.choose_spec, Nat.zero_add]

theorem several_solutions (bound : P.All fun _ D g => D → v ≤ g) (q : List ℝ)
    (other : P.At q fun D g => D ∧ g ≤ v) (distinct : ¬Point.Matches q p) : ¬P.HasUniqueSolution := by
  intro ⟨x, _, unique⟩
  obtain ⟨_, feasible, le⟩ := at_iff.1 other
  have hq : P.IsSolution q := ⟨feasible, fun _ hy => Std.le_trans le (bound.elim hy)⟩
  exact distinct (Point.matches_iff.2 ((unique q hq).trans (unique p (isSolution_of P p v attained bound)).symm))

end
end Program

/-! ## Rewriting a goal with what is known of a program -/

def Op.proposition := Prop

theorem Logic.of_true (context : Prop → Prop) (p : Prop) (h : p) : context True → context p := by simp [h]
theorem Logic.of_false (context : Prop → Prop) (p : Prop) (h : ¬p) : context False → context p := by simp [h]
theorem Logic.transport_back (P : ℝ → Prop) (a b : ℝ) : a = b → P b → P a := (· ▸ ·)

end LeanBridge.Auto
