import LeanBridge.Checkers.Calculus.Quadrature
import LeanBridge.Checkers.Calculus.Sign

/-!
# Integrals and conditions by subdivision

An interval is split until a leaf procedure succeeds on each subinterval: first at the points of a
`SubdivisionConfig`, then at the roots of linear switches, then at the midpoint. Soundness does not depend on
the choice of points.
-/

namespace LeanBridge.Calculus
open Real Fn
noncomputable section

/-- Wherever both are regular, `integrand` is the derivative of `primitive`. -/
structure Antiderivative (ρ : Env) where
  integrand : Fn
  primitive : Fn
  eq : ∀ x, 0 < eval ρ x primitive.regularity.simplify → 0 < eval ρ x integrand.regularity.simplify →
    eval ρ x primitive.deriv.simplify = eval ρ x integrand

/-- The parameters of a subdivision. -/
structure SubdivisionConfig (ρ : Env) where
  /-- Whether to compare numbers exactly. The kernel gets stuck on an equality that the zero test cannot prove. -/
  exactComparison : Bool
  /-- The maximum depth of subdivision. -/
  depth : Nat
  cuts : List Fn
  antiderivatives : List (Antiderivative ρ)
  /-- The initial accuracy of an enclosed integral in bits, or `none` if it must be exact. -/
  bits : Option Nat

variable {ρ : Env} {c : Context ρ} {a b e g : Fn} {x : ℝ} {config : SubdivisionConfig ρ}

namespace SubdivisionConfig

def test (config : SubdivisionConfig ρ) (c : Context ρ) (a b g : Fn) : Option Bool :=
  rangeTest c (box c a b) g <|> bif config.exactComparison then endpointTest c a b g else none

theorem test_sound (h : InOpenInterval ρ a b x) : IsSoundTest (config.test c a b) ρ x := fun g s result => by
  obtain result | result := orElse_eq_some result
  · exact rangeTest_sound h.encloses g s result
  · revert result
    cases config.exactComparison
    · nofun
    · exact endpointTest_sound h g s

/-- Whether `g` is positive inside. -/
def positive (config : SubdivisionConfig ρ) (c : Context ρ) (a b g : Fn) : Bool := config.test c a b g = some true

theorem positive_sound (h : InOpenInterval ρ a b x) (g : Fn) (test : config.positive c a b g = true) :
    0 < eval ρ x g := (test_sound h g true (of_decide_eq_true test)).2 rfl

/-! ## Subdivision -/

/-- The root of a linear switch, if it satisfies `accept`. -/
def rootOf (accept : Fn → Bool) (g : Fn) : Option Fn :=
  g.toLine.bind fun (offset, slope) => Option.guard accept (root offset slope)

/-- A point inside `(a, b)` at which `e` may change branch. -/
def findCut (config : SubdivisionConfig ρ) (a b e : Fn) : Option Fn :=
  let inside (p : Fn) : Bool := InOpenInterval ρ a b (p.value ρ)
  bif config.exactComparison then config.cuts.find? inside <|> e.findSwitch (rootOf inside) else none

/-- Subdivides `[a, b]` and combines the results of `leaf` with `join`. `leaf` receives `e` with its switches resolved. -/
def subdivide {β : Type} (config : SubdivisionConfig ρ) (c : Context ρ) (e : Fn) (leaf : (a b e : Fn) → Option β)
    (join : β → β → β) : (depth : Nat) → (a b : Fn) → Option β
  | 0, _, _ => none
  | depth + 1, a, b =>
    let resolved := resolve (config.test c a b) e
    leaf a b resolved <|>
      let p := (config.findCut a b resolved).getD (div (add a b) (num 2))
      (subdivide config c e leaf join depth a p).bind fun left =>
        (subdivide config c e leaf join depth p b).map (join left)

theorem subdivide_sound {β : Type} {leaf : Fn → Fn → Fn → Option β} {join : β → β → β}
    (P : ℝ → ℝ → β → Prop)
    (leaves : ∀ a b r v, (∀ x, InOpenInterval ρ a b x → eval ρ x r = eval ρ x e) → leaf a b r = some v →
      P (a.value ρ) (b.value ρ) v)
    (joins : ∀ {x y z v w}, P x y v → P y z w → P x z (join v w)) {depth : Nat} {v : β}
    (h : config.subdivide c e leaf join depth a b = some v) : P (a.value ρ) (b.value ρ) v := by
  induction depth generalizing a b v with
  | zero => cases h
  | succ depth ih =>
    obtain h | h := orElse_eq_some h
    · exact leaves _ _ _ _ (fun _ inside => eval_resolve (test_sound inside) e) h
    · simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
      obtain ⟨_, left, _, right, rfl⟩ := h
      exact joins (ih left) (ih right)

/-! ## Conditions -/

/-- Whether the condition is shown to hold on all of `[a, b]`. -/
def checkForall (config : SubdivisionConfig ρ) (c : Context ρ) (g a b : Fn) : Bool :=
  Option.isSome <| config.subdivide c g (join := fun _ _ => ()) (depth := config.depth) (a := a) (b := b)
    fun a b r => if (config.positive c a b r ∨ b.value ρ ≤ a.value ρ) ∧
      0 < eval ρ (a.value ρ) g ∧ 0 < eval ρ (b.value ρ) g then some () else none

theorem checkForall_sound (h : config.checkForall c g a b = true) :
    ∀ x, a.value ρ ≤ x ∧ x ≤ b.value ρ → 0 < eval ρ x g := by
  obtain ⟨_, h⟩ := Option.isSome_iff_exists.1 h
  refine subdivide_sound (fun a b _ => ∀ x, a ≤ x ∧ x ≤ b → 0 < eval ρ x g)
    (fun a b r _ same leaf x ⟨l, u⟩ => ?_) (fun {_ y _ _ _} left right x ⟨l, u⟩ => ?_) h
  · obtain ⟨⟨inside, first, last⟩, -⟩ := Option.ite_none_right_eq_some.1 leaf
    obtain l | rfl := Std.le_iff_lt_or_eq.1 l
    · obtain u | rfl := Std.le_iff_lt_or_eq.1 u
      · exact same x ⟨l, u⟩ ▸
          positive_sound ⟨l, u⟩ r (inside.resolve_right (Std.not_le.2 (Std.lt_trans l u)))
      · exact last
    · exact first
  · exact (Std.le_total (a := x) (b := y)).elim (fun h => left x ⟨l, h⟩) fun h => right x ⟨h, u⟩

/-- Whether a sampled point of `[a, b]` falsifies the condition `g`. -/
def hasCounterexample (config : SubdivisionConfig ρ) (g a b : Fn) : Bool :=
  let grid := (List.range' 1 7).map fun k => add a (mul (sub b a) (div (num k) (num 8)))
  (a :: b :: config.cuts).any witness || (g.findSwitch (rootOf witness)).any witness || grid.any witness
where
  witness (p : Fn) : Bool :=
    (a.value ρ ≤ p.value ρ ∧ p.value ρ ≤ b.value ρ) ∧ ¬0 < eval ρ (p.value ρ) g

theorem hasCounterexample_sound (h : config.hasCounterexample g a b = true) :
    ¬∀ x, a.value ρ ≤ x ∧ x ≤ b.value ρ → 0 < eval ρ x g := fun all => by
  simp only [hasCounterexample, Bool.or_eq_true, List.any_eq_true, Option.any_eq_true] at h
  obtain (⟨_, -, h⟩ | ⟨_, -, h⟩) | ⟨_, -, h⟩ := h <;>
    exact (of_decide_eq_true h).2 (all _ (of_decide_eq_true h).1)

/-! ## Integrals -/

/-- The integral over one piece by the fundamental theorem, if a known antiderivative applies. -/
def integrateExactly (config : SubdivisionConfig ρ) (c : Context ρ) (a b e : Fn) : Option ℝ :=
  config.antiderivatives.findSome? fun F =>
    if F.integrand = e ∧ isRegulated c (box c a b) false F.primitive ∧
      config.positive c a b (resolve (config.test c a b) F.primitive.regularity) ∧
      config.positive c a b (resolve (config.test c a b) e.regularity)
    then some (eval ρ (b.value ρ) F.primitive - eval ρ (a.value ρ) F.primitive) else none

theorem integrateExactly_sound {v : ℝ} (h : config.integrateExactly c a b e = some v)
    (integrable : Integrable (e.fn ρ) (a.value ρ) (b.value ρ)) :
    HasIntegral (e.fn ρ) (a.value ρ) (b.value ρ) v := by
  obtain ⟨F, -, h⟩ := List.exists_of_findSome?_eq_some h
  obtain ⟨⟨rfl, continuous, regular, defined⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
  refine integrable.of_primitive (F := F.primitive.fn ρ)
    ⟨fun x l u => continuousAt_of_isRegulated continuous (box_encloses l u), fun x l u => ?_⟩
  have checkForall {g} (h) := eval_resolve (test_sound (config := config) (c := c) ⟨l, u⟩) g ▸
    positive_sound (config := config) (c := c) ⟨l, u⟩ _ h
  have eq := F.eq x
  simp only [eval_simplify] at eq
  exact HasDerivWithin.cast (regularity_sound (checkForall regular)).hasDerivAt rfl (eq (checkForall regular) (checkForall defined))

/-- The integral over one piece: exact if it can be, and otherwise enclosed. -/
def integratePiece (config : SubdivisionConfig ρ) (ts : Terms ρ.constants) (c : Context ρ) (a b e : Fn) : Option ℝ :=
  if le : a.value ρ ≤ b.value ρ then
    (e.toPoly.map fun p => (p.integral a b).value ρ) <|>
      if test : isRegulated c (box c a b) true e then
        config.integrateExactly c a b e <|> config.bits.bind fun bits =>
          if (e.findSwitch some).isSome ∧ (config.findCut a b e).isSome then none
          else some (enclosedIntegral ts bits e a b (integrable_of_isRegulated test le fun _ => box_encloses))
      else none
  else none

theorem integratePiece_sound {ts : Terms ρ.constants} {v : ℝ} (h : config.integratePiece ts c a b e = some v) :
    HasIntegral (e.fn ρ) (a.value ρ) (b.value ρ) v := by
  obtain ⟨le, h⟩ := Option.dite_none_right_eq_some.1 h
  obtain h | h := orElse_eq_some h
  · obtain ⟨p, poly, rfl⟩ := Option.map_eq_some_iff.1 h
    exact (p.integral_sound le).congr fun _ _ _ => toPoly_sound poly
  obtain ⟨test, h⟩ := Option.dite_none_right_eq_some.1 h
  have integrable := integrable_of_isRegulated test le fun _ => box_encloses
  obtain h | h := orElse_eq_some h
  · exact integrateExactly_sound h integrable
  obtain ⟨_, -, h⟩ := Option.bind_eq_some_iff.1 h
  rw [← Option.some.inj (Option.ite_none_left_eq_some.1 h).2, enclosedIntegral_eq]
  exact integrable.hasIntegral

/-- Signs are tested at the precision that the kernel tries first. -/
abbrev context (ts : Terms ρ.constants) : Context ρ := ts.context Term.firstPrecision Term.firstPrecision

def integrate (config : SubdivisionConfig ρ) (ts : Terms ρ.constants) (e a b : Fn) : Option ℝ :=
  if a.value ρ ≤ b.value ρ then
    config.subdivide (context ts) e (config.integratePiece ts (context ts)) (· + ·) config.depth a b
  else none

theorem integrate_sound {ts : Terms ρ.constants} {v : ℝ} (h : config.integrate ts e a b = some v) :
    HasIntegral (e.fn ρ) (a.value ρ) (b.value ρ) v :=
  subdivide_sound (HasIntegral (e.fn ρ))
    (fun _ _ _ _ same h => (integratePiece_sound h).congr fun x l u => (same x ⟨l, u⟩).symm) .join
    (Option.ite_none_right_eq_some.1 h).2

/-! ## Entry points

Each falls back to classical logic, on which the kernel gets stuck, if the subdivision fails. -/

open Classical

@[instance_reducible] def decideAll (config : SubdivisionConfig ρ) (g a b : Fn) :
    Decidable (∀ x, a.value ρ ≤ x ∧ x ≤ b.value ρ → 0 < eval ρ x g) :=
  (Terms.of ρ.constants).lift fun ts =>
    if h : config.hasCounterexample g a b then isFalse (hasCounterexample_sound h)
    else if h : config.checkForall (context ts) g a b then isTrue (checkForall_sound h) else propDecidable _

@[instance_reducible] def decideIntegrable (config : SubdivisionConfig ρ) (e a b : Fn) :
    Decidable (Integrable (e.fn ρ) (a.value ρ) (b.value ρ)) :=
  (Terms.of ρ.constants).lift fun ts =>
    match h : config.integrate ts e a b with
    | some v => isTrue ⟨v, integrate_sound h⟩
    | none => if h : a.value ρ ≤ b.value ρ then propDecidable _ else isFalse fun k => h k.le

private instance (x : ℝ) : Subsingleton { v // x = v } := ⟨fun v w => Subtype.ext (v.2.symm.trans w.2)⟩

def integral (config : SubdivisionConfig ρ) (e a b : Fn) :
    { v // LeanBridge.integral (e.fn ρ) (a.value ρ) (b.value ρ) = v } :=
  (Terms.of ρ.constants).lift fun ts =>
    match h : config.integrate ts e a b with
    | some v => ⟨v, (integrate_sound h).integral_eq⟩
    | none => ⟨_, rfl⟩

end SubdivisionConfig
end
end LeanBridge.Calculus
