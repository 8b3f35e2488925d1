import LeanBridge.Checkers.Calculus.Polynomial
import LeanBridge.Checkers.Calculus.Range

/-!
# The sign of an expression on an open interval

The endpoints are exact, so the expression may be zero at them, where no enclosure can show its sign.
The sign then follows from the sign of a derivative.
-/

namespace LeanBridge.Calculus
open Real Fn
noncomputable section

variable {ρ : Env} {c : Context ρ} {a b g : Fn} {x : ℝ}

theorem orElse_eq_some {β : Type} {first second : Option β} {v : β}
    (h : (first <|> second) = some v) : first = some v ∨ second = some v := by
  cases first
  · exact .inr h
  · exact .inl h

def box (c : Context ρ) (a b : Fn) : Interval := .span (range c .zero a) (range c .zero b)

theorem box_encloses (l : a.value ρ ≤ x) (u : x ≤ b.value ρ) : Encloses (box c a b) x :=
  (range_encloses .zero a).span (range_encloses .zero b) l u

/-- `x` lies strictly between `a` and `b`. -/
abbrev InOpenInterval (ρ : Env) (a b : Fn) (x : ℝ) : Prop := a.value ρ < x ∧ x < b.value ρ

theorem InOpenInterval.encloses (h : InOpenInterval ρ a b x) : Encloses (box c a b) x :=
  box_encloses (Std.le_of_lt h.1) (Std.le_of_lt h.2)

/-- Whether `g` is positive inside, by its range or because it is monotone and not negative at its
lower end. -/
def positiveInside (c : Context ρ) (a b : Fn) : (order : Nat) → Fn → Bool
  | 0, g => (range c (box c a b) g).isPos
  | order + 1, g => (range c (box c a b) g).isPos || isSmooth c (box c a b) g &&
    (positiveInside c a b order g.deriv && 0 ≤ eval ρ (a.value ρ) g ||
      positiveInside c a b order (neg g.deriv) && 0 ≤ eval ρ (b.value ρ) g)

theorem positiveInside_sound {order : Nat} (test : positiveInside c a b order g = true)
    (h : InOpenInterval ρ a b x) : 0 < eval ρ x g := by
  induction order generalizing g x with
  | zero => exact (range_encloses h.encloses g).pos test
  | succ order ih =>
    simp only [positiveInside, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at test
    obtain test | ⟨isSmooth, test⟩ := test
    · exact (range_encloses h.encloses g).pos test
    have slope : HasDerivOn (g.fn ρ) (g.deriv.fn ρ) (a.value ρ) (b.value ρ) :=
      .of_hasDerivAt fun _ l u => (isSmooth_sound isSmooth (box_encloses l u)).hasDerivAt
    obtain ⟨increasing, low⟩ | ⟨decreasing, low⟩ := test
    · exact Std.lt_of_le_of_lt low <| (slope.restrict (Std.le_refl _) (Std.le_of_lt h.2)).lt_of_pos h.1
        fun _ l u => ih increasing ⟨l, Std.lt_trans u h.2⟩
    · have := (slope.restrict (Std.le_of_lt h.1) (Std.le_refl _)).neg.lt_of_pos h.2
        fun _ l u => ih decreasing ⟨Std.lt_trans h.1 l, u⟩
      rw [Lean.Grind.OrderedAdd.neg_lt_iff, Lean.Grind.AddCommGroup.neg_neg] at this
      exact Std.lt_of_le_of_lt low this

/-- Whether `g` is positive or negative inside. Factors are tested separately, because a product such as
`x ^ 9 * (1 - x) ^ 4` has zeros of high order at the ends. -/
def strictSign (c : Context ρ) (a b : Fn) : Fn → Option Bool
  | neg g => (strictSign c a b g).map not
  | app (.npow n) g => (strictSign c a b g).map (· || n % 2 == 0)
  | mul g h => ((strictSign c a b g).bind fun s => (strictSign c a b h).map (s == ·)) <|> whole (mul g h)
  | g => whole g
where
  whole (g : Fn) : Option Bool :=
    if positiveInside c a b 3 g then some true
    else if positiveInside c a b 3 (neg g) then some false else none

/-- `y` if `s`, and otherwise `-y`. -/
private def signed (s : Bool) (y : ℝ) : ℝ := bif s then y else -y

theorem strictSign_sound {s : Bool} (h : InOpenInterval ρ a b x) (result : strictSign c a b g = some s) :
    0 < signed s (eval ρ x g) := by
  have whole {g s} (result : strictSign.whole c a b g = some s) : 0 < signed s (eval ρ x g) := by
    unfold strictSign.whole at result
    split at result
    · cases result; exact positiveInside_sound ‹_› h
    split at result <;> cases result
    exact positiveInside_sound (g := neg g) ‹_› h
  have product {s t y z} (hy : 0 < signed s y) (hz : 0 < signed t z) : 0 < signed (s == t) (y * z) := by
    have := mul_pos hy hz
    cases s <;> cases t <;>
      simpa [signed, Lean.Grind.Ring.neg_mul, Lean.Grind.Ring.mul_neg, Lean.Grind.AddCommGroup.neg_neg]
        using this
  fun_induction strictSign c a b g generalizing s with
  | case1 g ih =>
    obtain ⟨s, inner, rfl⟩ := Option.map_eq_some_iff.1 result
    cases s <;> simpa [signed, eval, Lean.Grind.AddCommGroup.neg_neg] using ih inner
  | case2 n g ih =>
    obtain ⟨s, base, rfl⟩ := Option.map_eq_some_iff.1 result
    clear result
    show 0 < signed _ (eval ρ x g ^ n)
    induction n with
    | zero => simpa [signed, pow_zero] using zero_lt_one
    | succ n power =>
      rw [pow_succ, show (s || (n + 1) % 2 == 0) = ((s || n % 2 == 0) == s) by
        rcases Nat.mod_two_eq_zero_or_one n with h | h <;> cases s <;> simp [Nat.add_mod, h]]
      exact product power (ih base)
  | case3 g k ihg ihk =>
    obtain result | result := orElse_eq_some result
    · simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff] at result
      obtain ⟨_, first, _, second, rfl⟩ := result
      exact product (ihg first) (ihk second)
    · exact whole result
  | case4 => exact whole result

/-- Whether a switch is positive inside, by exact comparisons at the ends. -/
def endpointTest (c : Context ρ) (a b g : Fn) : Option Bool :=
  if g.toLine.isSome then
    let l := eval ρ (a.value ρ) g
    let r := eval ρ (b.value ρ) g
    if l ≤ 0 ∧ r ≤ 0 then some false else if 0 ≤ l ∧ 0 ≤ r then some true else none
  else strictSign c a b g.simplify

theorem endpointTest_sound (h : InOpenInterval ρ a b x) : IsSoundTest (endpointTest c a b) ρ x := fun g s result => by
  unfold endpointTest at result
  split at result
  · obtain ⟨⟨offset, slope⟩, line⟩ := Option.isSome_iff_exists.1 ‹_›
    simp only [toLine_sound line] at result ⊢
    generalize offset.value ρ = o, slope.value ρ = k at result
    have ends : a.value ρ * k < x * k ∧ x * k < b.value ρ * k ∨ k = 0 ∨
        b.value ρ * k < x * k ∧ x * k < a.value ρ * k :=
      (Std.lt_trichotomy 0 k).imp
        (fun pos => ⟨mul_lt_mul_of_pos_right h.1 pos, mul_lt_mul_of_pos_right h.2 pos⟩)
        (Or.imp Eq.symm fun neg => ⟨Lean.Grind.OrderedRing.mul_lt_mul_of_neg_right h.2 neg,
          Lean.Grind.OrderedRing.mul_lt_mul_of_neg_right h.1 neg⟩)
    replace ends := ends.imp_right <| Or.imp_left fun zero =>
      show a.value ρ * k = x * k ∧ b.value ρ * k = x * k by simp only [zero, Lean.Grind.Semiring.mul_zero, and_self]
    generalize a.value ρ * k = l, b.value ρ * k = r, x * k = y at result ends
    clear h line
    grind only
  have sign := strictSign_sound h result
  rw [eval_simplify] at sign
  cases s
  · exact iff_of_false (Std.not_gt_of_lt (Lean.Grind.OrderedAdd.neg_pos_iff.1 sign)) nofun
  · exact iff_of_true sign rfl

end
end LeanBridge.Calculus
