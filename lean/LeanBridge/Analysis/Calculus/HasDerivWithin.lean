import LeanBridge.Analysis.Calculus.Limit

/-!
# Derivatives, from one side or both

Carathéodory's form of the derivative has no division, so the rules for sums, products and
compositions follow at once from those for limits.
-/

namespace LeanBridge.Calculus
open Real

variable {S : ℝ → Prop} {f g h : ℝ → ℝ} {x v w d e : ℝ} {right : Bool}

/-- As `y` approaches `x` within `S`, `f y` has limit `v` and derivative `d`. -/
def HasDerivWithin (S : ℝ → Prop) (x : ℝ) (f : ℝ → ℝ) (v d : ℝ) : Prop :=
  ∃ φ, Tendsto S x φ d ∧ Eventually S x fun y => f y = v + φ y * (y - x)

/-- `f` has derivative `d` at `x`; see `hasDerivAt_iff`. -/
def HasDerivAt (f : ℝ → ℝ) (x d : ℝ) : Prop := HasDerivWithin Univ x f (f x) d

namespace HasDerivWithin

theorem cast (hf : HasDerivWithin S x f v d) (hv : v = w) (hd : d = e) : HasDerivWithin S x f w e := hv ▸ hd ▸ hf

theorem within (hf : HasDerivWithin Univ x f v d) : HasDerivWithin S x f v d :=
  have ⟨φ, lim, eq⟩ := hf
  ⟨φ, lim.within, eq.within⟩

theorem tendsto (hf : HasDerivWithin S x f v d) : Tendsto S x f v := by
  obtain ⟨φ, lim, eq⟩ := hf
  have := (Tendsto.const v).add (lim.mul (Tendsto.id.add (.const (-x))))
  rw [show v + d * (x + -x) = v by grind only] at this
  exact this.congr (eq.mono fun _ _ => by grind only)

theorem const (v : ℝ) : HasDerivWithin S x (fun _ => v) v 0 :=
  ⟨_, .const 0, .of_forall fun _ _ => by grind only⟩

theorem id : HasDerivWithin S x (fun y => y) x 1 := ⟨_, .const 1, .of_forall fun _ _ => by grind only⟩

theorem neg (hf : HasDerivWithin S x f v d) : HasDerivWithin S x (fun y => -f y) (-v) (-d) :=
  have ⟨_, lim, eq⟩ := hf
  ⟨_, lim.neg, eq.mono fun _ _ => by grind only⟩

theorem add (hf : HasDerivWithin S x f v d) (hg : HasDerivWithin S x g w e) :
    HasDerivWithin S x (fun y => f y + g y) (v + w) (d + e) :=
  have ⟨_, lf, ef⟩ := hf
  have ⟨_, lg, eg⟩ := hg
  ⟨_, lf.add lg, ef.mono₂ eg fun _ _ _ => by grind only⟩

theorem mul (hf : HasDerivWithin S x f v d) (hg : HasDerivWithin S x g w e) :
    HasDerivWithin S x (fun y => f y * g y) (v * w) (d * w + v * e) :=
  have ⟨_, lf, ef⟩ := hf
  have ⟨_, lg, eg⟩ := hg
  ⟨_, (lf.mul hg.tendsto).add ((Tendsto.const v).mul lg), ef.mono₂ eg fun _ _ _ => by grind only⟩

theorem pow (hf : HasDerivWithin S x f v d) (n : Nat) :
    HasDerivWithin S x (fun y => f y ^ (n + 1)) (v ^ (n + 1)) (((n : ℝ) + 1) * v ^ n * d) := by
  induction n with
  | zero =>
    simp only [Nat.zero_add, pow_one, pow_zero]
    exact hf.cast rfl (by rw [Lean.Grind.Semiring.natCast_zero]; grind only)
  | succ n ih =>
    simp only [pow_succ _ (n + 1)]
    refine (ih.mul hf).cast rfl ?_
    rw [Lean.Grind.Semiring.natCast_succ, pow_succ]
    generalize (n : ℝ) = k, v ^ n = p
    grind only

/-- The chain rule. -/
theorem comp (hg : HasDerivAt g v e) (hf : HasDerivWithin S x f v d) :
    HasDerivWithin S x (fun y => g (f y)) (g v) (d * e) :=
  have ⟨_, lf, ef⟩ := hf
  have ⟨_, lg, eg⟩ := hg
  ⟨_, lf.mul (lg.comp hf.tendsto), ef.mono₂ (hf.tendsto.eventually eg) fun _ _ _ => by grind only⟩

/-- A function that always agrees with one of two others has their common derivative. -/
theorem either (hf : HasDerivWithin S x f v d) (hg : HasDerivWithin S x g v d)
    (same : Eventually S x fun y => h y = f y ∨ h y = g y) : HasDerivWithin S x h v d :=
  have ⟨φ, lf, ef⟩ := hf
  have ⟨ψ, lg, eg⟩ := hg
  ⟨fun y => if h y = f y then φ y else ψ y, lf.either lg (.of_forall fun _ _ => by grind only),
    (ef.and eg).mono₂ same fun _ _ _ => by grind only⟩

theorem congr (hf : HasDerivWithin S x f v d) (same : Eventually S x fun y => g y = f y) : HasDerivWithin S x g v d :=
  hf.either hf (same.mono fun _ => .inl)

theorem unique (hv : HasDerivWithin (Side right x) x f v d) (hw : HasDerivWithin (Side right x) x f w e) :
    v = w ∧ d = e := by
  obtain rfl := hv.tendsto.unique hw.tendsto
  obtain ⟨φ, lφ, eφ⟩ := hv
  obtain ⟨ψ, lψ, eψ⟩ := hw
  refine ⟨rfl, Tendsto.unique (lφ.congr ?_) lψ⟩
  refine (eφ.and eψ).mono₂ (.of_forall fun _ side => side) fun y both side => ?_
  have : y - x ≠ 0 := by unfold Side at side; grind only
  grind only

/-- A function with limit `0` and a non-zero derivative is positive on the side where it increases. -/
theorem eventually_pos (hf : HasDerivWithin (Side right x) x f 0 d) (rises : Side right 0 d) :
    Eventually (Side right x) x fun y => 0 < f y := by
  obtain ⟨φ, lim, eq⟩ := hf
  have eq := eq.and (.of_forall fun _ side => side)
  cases right
  · refine (lim.eventually_lt rises).mono₂ eq fun y h ⟨_, (_ : y < x)⟩ => ?_
    have := Lean.Grind.OrderedRing.mul_pos_of_neg_of_neg h (b := y - x) (by grind only)
    grind only
  · refine (lim.eventually_gt rises).mono₂ eq fun y h ⟨_, (_ : x < y)⟩ => ?_
    have := mul_pos h (b := y - x) (by grind only)
    grind only

end HasDerivWithin

theorem HasDerivAt.continuousAt (hf : HasDerivAt f x d) : ContinuousAt f x := HasDerivWithin.tendsto hf

theorem HasDerivAt.congr (hf : HasDerivAt f x d) (same : Eventually Univ x fun y => g y = f y) :
    HasDerivAt g x d :=
  (HasDerivWithin.congr hf same).cast same.self.symm rfl

theorem HasDerivAt.unique (hd : HasDerivAt f x d) (he : HasDerivAt f x e) : d = e :=
  (HasDerivWithin.unique (right := true) (HasDerivWithin.within hd) (HasDerivWithin.within he)).2

/-- Equal one-sided derivatives give a derivative. -/
theorem HasDerivAt.of_sides (sides : ∀ right, HasDerivWithin (Side right x) x f (f x) d) : HasDerivAt f x d := by
  refine ⟨fun y => if y = x then d else (f y - f x) / (y - x), fun ε pos => ?_,
    .of_forall fun y _ => by grind only⟩
  refine .of_sides (fun right => ?_) (by grind only)
  obtain ⟨φ, lim, eq⟩ := sides right
  refine lim.congr (eq.mono₂ (.of_forall fun _ side => side) fun y _ side => ?_) ε pos
  have : y ≠ x := by unfold Side at side; grind only
  grind only

/-- Carathéodory's derivative is the textbook one. -/
theorem hasDerivAt_iff : HasDerivAt f x d ↔ HasDerivative f x d := by
  refine ⟨fun ⟨φ, lim, eq⟩ ε pos => ?_, fun h => ?_⟩
  · obtain ⟨δ, pos, h⟩ := Eventually.univ_iff.1 ((lim ε pos).and eq)
    refine ⟨δ, pos, fun y _ close => ?_⟩
    obtain ⟨_, eq⟩ := h y close
    rw [abs_lt, show (f y - f x) / (y - x) = φ y by clear close; grind only]
    clear eq close
    grind only
  · refine ⟨fun y => if y = x then d else (f y - f x) / (y - x), fun ε pos => ?_,
      .of_forall fun y _ => by grind only⟩
    obtain ⟨δ, _, h⟩ := h ε pos
    refine Eventually.univ_iff.2 ⟨δ, ‹_›, fun y close => ?_⟩
    have := fun ne => abs_lt.1 (h y ne close)
    dsimp only
    generalize (f y - f x) / (y - x) = q at this
    grind only

/-- There is at most one derivative. -/
theorem _root_.LeanBridge.HasDerivative.derivative_eq (h : HasDerivative f x d) :
    derivative f x = d := by
  have some : ∃ d, HasDerivative f x d := ⟨d, h⟩
  rw [derivative, dif_pos some]
  exact (hasDerivAt_iff.2 some.choose_spec).unique (hasDerivAt_iff.2 h)

theorem HasDerivAt.derivative_eq (h : HasDerivAt f x d) : derivative f x = d :=
  (hasDerivAt_iff.1 h).derivative_eq

theorem differentiable_iff {dom : ℝ → Prop} :
    Differentiable dom f x ↔ Eventually Univ x dom ∧ ∃ d, HasDerivAt f x d := by
  simp only [Differentiable, Eventually.univ_iff, hasDerivAt_iff]

end LeanBridge.Calculus
