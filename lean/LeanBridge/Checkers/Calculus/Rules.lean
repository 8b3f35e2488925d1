import LeanBridge.Checkers.Calculus.Jet
import LeanBridge.Checkers.Calculus.Denotation
import LeanBridge.Checkers.Calculus.Subdivision

/-!
# The rewrite rules of `evaluate`

Each rule rewrites a reified derivative, integral or condition into a term that the kernel evaluates,
or into ordinary arithmetic.
-/

namespace LeanBridge.Calculus
open Real Fn

/-- Marks a term for kernel evaluation, so that `flatten` neither traverses nor evaluates it. -/
def deferred {α : Sort _} (a : α) : α := a

variable {ρ : Env} {f : ℝ → ℝ} {dom : ℝ → Prop} {e g : Fn}

private theorem fn_eq (h : ∀ x, Denotes ρ x e (f x)) : f = e.fn ρ := funext fun x => (h x).symm

private theorem pred_eq (h : ∀ x, DenotesProp ρ x g (dom x)) : dom = (0 < eval ρ · g) :=
  funext fun x => propext (h x).symm

namespace Rule

/-! ## At a point -/

theorem slope (hf : ∀ x, Denotes ρ x e (f x)) (x : ℝ) : derivative f x = deferred (derivAt ρ x e) :=
  fn_eq hf ▸ derivative_eq_derivAt ρ x e

theorem differentiable (hd : ∀ x, DenotesProp ρ x g (dom x)) (hf : ∀ x, Denotes ρ x e (f x)) (x : ℝ) :
    Differentiable dom f x = (deferred (differentiableAt ρ x g e) = true) :=
  fn_eq hf ▸ pred_eq hd ▸ propext (differentiable_iff_differentiableAt ρ x g e)

theorem symbolic_deriv (hf : ∀ x, Denotes ρ x e (f x)) {x d : ℝ} {p : Prop} {r e' : Fn}
    (hp : DenotesProp ρ x r p) (hd : Denotes ρ x e' d) (_ : Decidable p)
    (regularity : e.regularity.simplify = r) (deriv : e.deriv.simplify = e') :
    derivative f x = if p then d else deferred (derivAt ρ x e) := by
  subst regularity deriv
  rw [DenotesProp, eval_simplify] at hp
  rw [Denotes, eval_simplify] at hd
  split
  · exact fn_eq hf ▸ hd ▸ (regularity_sound (hp.2 ‹_›)).hasDerivAt.derivative_eq
  · exact slope hf x

/-- A condition under which `x` is inside the domain `g`, and `e` is regular there. -/
def interior (g e : Fn) : Fn :=
  (regularity.both e.regularity (regularity.both g g.regularity)).simplify

theorem symbolic_differentiable (hd : ∀ x, DenotesProp ρ x g (dom x)) (hf : ∀ x, Denotes ρ x e (f x))
    {x : ℝ} {p : Prop} {r : Fn} (hp : DenotesProp ρ x r p) (h : interior g e = r) :
    Differentiable dom f x = (p ∨ deferred (differentiableAt ρ x g e) = true) := by
  rw [← differentiable hd hf]
  refine propext ⟨.inr, (·.elim (fun regular => ?_) id)⟩
  subst h
  rw [DenotesProp, interior, eval_simplify] at hp
  obtain ⟨he, hg⟩ := regularity.both_sound (hp.2 regular)
  obtain ⟨holds, hg⟩ := regularity.both_sound hg
  exact fn_eq hf ▸ pred_eq hd ▸ differentiable_iff.2
    ⟨(regularity_sound hg).tendsto.eventually_gt holds, _, (regularity_sound he).hasDerivAt⟩

/-! ## Over an interval -/

variable {a b : ℝ} {l u : Fn}

theorem integral (hf : ∀ x, Denotes ρ x e (f x)) (ha : Denotes ρ 0 l a) (hb : Denotes ρ 0 u b)
    (config : SubdivisionConfig ρ) : integral f a b = deferred (config.integral e l u).1 := by
  rw [fn_eq hf, ← ha, ← hb]
  exact (config.integral e l u).2

theorem integrable (hf : ∀ x, Denotes ρ x e (f x)) (ha : Denotes ρ 0 l a) (hb : Denotes ρ 0 u b)
    (config : SubdivisionConfig ρ) : Integrable f a b = (deferred (config.decideIntegrable e l u).decide = true) := by
  obtain rfl := fn_eq hf
  subst ha hb
  exact (@decide_eq_true_eq _ (config.decideIntegrable e l u)).symm

theorem all (hd : ∀ x, DenotesProp ρ x g (dom x)) (ha : Denotes ρ 0 l a) (hb : Denotes ρ 0 u b)
    (config : SubdivisionConfig ρ) : (∀ x, a ≤ x ∧ x ≤ b → dom x) = (deferred (config.decideAll g l u).decide = true) :=
  pred_eq hd ▸ ha ▸ hb ▸ (@decide_eq_true_eq _ (config.decideAll g l u)).symm

theorem empty (f : ℝ → ℝ) (a : ℝ) : LeanBridge.integral f a a = 0 :=
  (HasIntegral.empty f a).integral_eq

theorem all_constant (a b : ℝ) (p : Prop) : (∀ x, a ≤ x ∧ x ≤ b → p) = (a ≤ b → p) :=
  propext ⟨fun h le => h a ⟨Std.le_refl a, le⟩, fun h _ inside => h (Std.le_trans inside.1 inside.2)⟩

/-- One more than the maximum number of switches in a symbolic integral. -/
def symbolicFuel : Nat := 8

def symbolicValue (e l u : Fn) : Option Fn := (symbolicIntegral symbolicFuel e l u).map simplify

private theorem symbolic (hf : ∀ x, Denotes ρ x e (f x)) (ha : Denotes ρ 0 l a) (hb : Denotes ρ 0 u b)
    {r : Fn} (h : symbolicValue e l u = some r) (le : a ≤ b) : HasIntegral f a b (r.value ρ) := by
  obtain ⟨r, found, rfl⟩ := Option.map_eq_some_iff.1 h
  rw [value, eval_simplify]
  subst ha hb
  rw [fn_eq hf]
  exact symbolicIntegral_sound found le

theorem symbolic_integral (hf : ∀ x, Denotes ρ x e (f x)) (ha : Denotes ρ 0 l a) (hb : Denotes ρ 0 u b)
    {r : Fn} {v : ℝ} (hv : Denotes ρ 0 r v) (h : symbolicValue e l u = some r) :
    LeanBridge.integral f a b = if a ≤ b then v else 0 := by
  split
  · exact hv ▸ (symbolic hf ha hb h ‹_›).integral_eq
  · exact dif_neg fun integrable => ‹¬_› integrable.le

theorem symbolic_integrable (hf : ∀ x, Denotes ρ x e (f x)) (ha : Denotes ρ 0 l a) (hb : Denotes ρ 0 u b)
    (h : (symbolicValue e l u).isSome = true) : Integrable f a b = (a ≤ b) :=
  have ⟨_, h⟩ := Option.isSome_iff_exists.1 h
  propext ⟨Integrable.le, fun le => ⟨_, symbolic hf ha hb h le⟩⟩

/-- Builds an `Antiderivative` from the identity `fact` in ordinary notation. -/
def antiderivative (e F : Fn) {p q : ℝ → Prop} {d : ℝ → ℝ} {r s F' : Fn}
    (hp : ∀ x, DenotesProp ρ x r (p x)) (hq : ∀ x, DenotesProp ρ x s (q x)) (hd : ∀ x, Denotes ρ x F' (d x))
    (hf : ∀ x, Denotes ρ x e (f x)) (fact : ∀ x, p x → q x → d x = f x)
    (same : (F.regularity.simplify, e.regularity.simplify, F.deriv.simplify) = (r, s, F')) :
    Antiderivative ρ :=
  ⟨e, F, fun x first second => by
    cases same
    exact (hd x).trans ((fact x ((hp x).1 first) ((hq x).1 second)).trans (hf x).symm)⟩

end Rule
/-! ## Identities for the check of an antiderivative -/

namespace Identity

theorem exp_mul (a b : ℝ) : LeanBridge.exp a * LeanBridge.exp b = LeanBridge.exp (a + b) := (Real.exp_add a b).symm
theorem rpow (a b : ℝ) (pos : 0 < a) : a ^ b * a = a ^ (b + 1) ∧ a ^ b * a ^ (1 - b) = a := by
  rw [← Real.rpow_add pos, Real.rpow_add pos b 1, show b + (1 - b) = 1 by grind only, Real.rpow_one]
  exact ⟨rfl, rfl⟩

end Identity

end LeanBridge.Calculus
