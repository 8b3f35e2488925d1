import LeanBridge.Analysis.Calculus.Darboux
import LeanBridge.Checkers.Calculus.Fn

/-!
# Polynomials and their integrals

Coefficients and results are expressions, so the constants may be free variables of the goal, as in
the inner of two nested integrals. `Fn.symbolicIntegral` also supports linear switches.
-/

namespace LeanBridge.Calculus
open Real Fn

variable {ρ : Env} {x : ℝ}

/-- Coefficients, from the constant term up. -/
abbrev Poly := List Fn

namespace Poly

noncomputable def eval (ρ : Env) (x : ℝ) : Poly → ℝ
  | [] => 0
  | c :: p => c.value ρ + x * eval ρ x p

def add : Poly → Poly → Poly
  | [], q => q
  | p, [] => p
  | c :: p, d :: q => plus c d :: add p q

def mul : Poly → Poly → Poly
  | [], _ => []
  | c :: p, q => add (q.map (times c)) (num 0 :: mul p q)

def pow (p : Poly) : Nat → Poly
  | 0 => [num 1]
  | n + 1 => mul p (pow p n)

theorem eval_add (p q : Poly) : eval ρ x (add p q) = eval ρ x p + eval ρ x q := by
  fun_induction add p q <;> simp only [eval, value, eval_plus, *] <;> grind only

theorem eval_map {f : Fn → Fn} {k : ℝ} (h : ∀ c, (f c).eval ρ 0 = k * c.eval ρ 0) (p : Poly) :
    eval ρ x (p.map f) = k * eval ρ x p := by
  induction p <;> simp only [List.map, eval, value, *] <;> clear h <;> grind only

theorem eval_mul (p q : Poly) : eval ρ x (mul p q) = eval ρ x p * eval ρ x q := by
  induction p <;>
    simp only [mul, eval, eval_add, eval_map (eval_times _), value, Fn.eval, ofNat_zero, *] <;>
    grind only

theorem eval_pow (p : Poly) (n : Nat) : eval ρ x (pow p n) = eval ρ x p ^ n := by
  induction n with
  | zero => simp only [pow, eval, value, Fn.eval, ofNat_one, pow_zero]; grind only
  | succ n ih => rw [pow, eval_mul, ih, pow_succ, Lean.Grind.CommSemiring.mul_comm]

theorem continuousAt (p : Poly) : ContinuousAt (eval ρ · p) x := by
  induction p with
  | nil => exact Tendsto.const _
  | cons c p ih => exact (Tendsto.const _).add (Tendsto.id.mul ih)

/-- An antiderivative of `x ^ k` times the polynomial, at `t`. -/
def primitive (t : Fn) (k : Nat) : Poly → Fn
  | [] => num 0
  | c :: p => plus (times c (div (app (.npow (k + 1)) t) (num (k + 1)))) (primitive t (k + 1) p)

theorem primitive_sound (p : Poly) (k : Nat) : ∃ F : ℝ → ℝ,
    (∀ t, (primitive t k p).value ρ = F (t.value ρ)) ∧ ∀ x, HasDerivAt F x (x ^ k * eval ρ x p) := by
  induction p generalizing k with
  | nil => exact ⟨fun _ => 0, fun _ => rfl, fun _ => (HasDerivWithin.const 0).cast rfl (by rw [eval]; grind only)⟩
  | cons c p ih =>
    obtain ⟨F, agrees, slope⟩ := ih (k + 1)
    refine ⟨fun x => c.value ρ * (x ^ (k + 1) * ((k : ℝ) + 1)⁻¹) + F x, fun t => ?_, fun x => ?_⟩
    · rw [primitive, value, eval_plus, eval_times, ← Lean.Grind.Semiring.natCast_succ]
      exact congrArg _ (agrees t)
    · refine (((HasDerivWithin.const _).mul ((HasDerivWithin.id.pow k).mul (.const _))).add (slope x)).cast rfl ?_
      have : (k : ℝ) + 1 ≠ 0 := by
        have : (0 : ℝ) ≤ k := Lean.Grind.OrderedRing.natCast_nonneg
        generalize (k : ℝ) = y at this
        clear ih agrees slope
        grind only
      rw [eval, pow_succ]
      generalize (k : ℝ) + 1 = n, x ^ k = y at this
      clear ih agrees slope
      grind only

def integral (p : Poly) (a b : Fn) : Fn := sub (primitive b 0 p) (primitive a 0 p)

theorem integral_sound (p : Poly) {a b : Fn} (le : a.value ρ ≤ b.value ρ) :
    HasIntegral (eval ρ · p) (a.value ρ) (b.value ρ) ((integral p a b).value ρ) := by
  obtain ⟨F, agrees, slope⟩ := primitive_sound (ρ := ρ) p 0
  simp only [pow_zero, Lean.Grind.Semiring.one_mul] at slope
  rw [show (integral p a b).value ρ = F (b.value ρ) - F (a.value ρ) by
    rw [← agrees, ← agrees]; exact eval_sub ..]
  exact (Integrable.of_continuous le fun _ _ _ => p.continuousAt).of_primitive
    (.of_hasDerivAt fun x _ _ => slope x)

end Poly

namespace Fn

def toPoly : Fn → Option Poly
  | var => some [num 0, num 1]
  | neg a => a.toPoly.map (List.map negate)
  | add a b => a.toPoly.bind fun p => b.toPoly.map p.add
  | mul a b => a.toPoly.bind fun p => b.toPoly.map p.mul
  | app (.npow n) a => a.toPoly.map (·.pow n)
  | e => if e.isConstant then some [e] else none

theorem toPoly_sound {e : Fn} {p : Poly} (h : e.toPoly = some p) : eval ρ x e = p.eval ρ x := by
  fun_induction toPoly e generalizing p
  all_goals simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff, Option.some.injEq,
    reduceCtorEq] at h
  · simp only [← h, eval, Poly.eval, value, ofNat_zero, ofNat_one]; grind only
  · rename_i ih
    obtain ⟨p, hp, rfl⟩ := h
    rw [Poly.eval_map (k := -1) fun c => by rw [eval_negate]; grind only, ← ih hp, eval]
    clear ih
    grind only
  · rename_i iha ihb
    obtain ⟨p, hp, q, hq, rfl⟩ := h
    rw [Poly.eval_add, ← iha hp, ← ihb hq, eval]
  · rename_i iha ihb
    obtain ⟨p, hp, q, hq, rfl⟩ := h
    rw [Poly.eval_mul, ← iha hp, ← ihb hq, eval]
  · rename_i ih
    obtain ⟨p, hp, rfl⟩ := h
    rw [Poly.eval_pow, ← ih hp, eval, Op.eval]
  · rw [← h, eval_of_isConstant ‹_›, Poly.eval, Poly.eval, Lean.Grind.Semiring.mul_zero,
      Lean.Grind.Semiring.add_zero]

/-- The expression as `offset + x * slope`. -/
def toLine (g : Fn) : Option (Fn × Fn) :=
  match g.toPoly with
  | some [offset] => some (offset, num 0)
  | some [offset, slope] => some (offset, slope)
  | _ => none

theorem toLine_sound {g offset slope : Fn} (h : g.toLine = some (offset, slope)) :
    eval ρ x g = offset.value ρ + x * slope.value ρ := by
  unfold toLine at h
  split at h <;> cases h <;> rw [toPoly_sound ‹_›] <;>
    simp only [Poly.eval, value, eval, ofNat_zero] <;> grind only

/-- Where `offset + x * slope` is `0`. -/
def root (offset slope : Fn) : Fn := div (negate offset) slope

/-- The ends of the part of `[a, b]` on which `offset + x * slope` is positive. They are chosen by
the signs at `a` and `b`, so the root appears only where there is one. If the slope is a numeral,
one of them is syntactically `a` or `b`. -/
def positivePart (offset slope a b : Fn) : Fn × Fn :=
  let valueAt (t : Fn) := plus offset (times t slope)
  let part (near far atNear atFar empty : Fn) := choose atNear near (choose atFar far empty)
  let r := root offset slope
  match slope.numeralSign with
  | some false => (a, part b r (valueAt b) (valueAt a) a)
  | some true => (part a r (valueAt a) (valueAt b) b, b)
  | none => (part a r (valueAt a) (valueAt b) b, part b r (valueAt b) (valueAt a) b)

/-- A line is `0` at its root, and has its slope's sign to the right of it. -/
theorem line_sign (offset slope x : ℝ) : 0 < offset + x * slope ↔
    slope = 0 ∧ 0 < offset ∨ 0 < slope ∧ -offset / slope < x ∨ slope < 0 ∧ x < -offset / slope := by
  by_cases zero : slope = 0
  · subst zero; grind only
  rw [show offset + x * slope = (x - -offset / slope) * slope by grind only,
    Lean.Grind.OrderedRing.mul_pos_iff]
  generalize -offset / slope = r
  grind only

theorem positivePart_sound {offset slope a b p q : Fn} (le : a.value ρ ≤ b.value ρ)
    (h : positivePart offset slope a b = (p, q)) :
    a.value ρ ≤ p.value ρ ∧ p.value ρ ≤ q.value ρ ∧ q.value ρ ≤ b.value ρ ∧
    ∀ x, a.value ρ < x → x < b.value ρ →
      (p.value ρ < x → x < q.value ρ → 0 < offset.value ρ + x * slope.value ρ) ∧
      (x < p.value ρ ∨ q.value ρ < x → ¬0 < offset.value ρ + x * slope.value ρ) := by
  have numeral := @numeralSign_sound ρ 0 slope
  unfold positivePart at h
  generalize slope.numeralSign = known at h numeral
  rcases known with _ | _ | _ <;> cases h
  all_goals
    simp only [value, eval_choose, eval, eval_plus, eval_times, root, eval_div, eval_negate, line_sign,
      Option.some.injEq, forall_eq', reduceCtorEq, false_implies, implies_true] at le numeral ⊢
    generalize eval ρ 0 a = a, eval ρ 0 b = b, eval ρ 0 slope = s at le numeral ⊢
    generalize -eval ρ 0 offset / s = r, eval ρ 0 offset = c
    grind (splits := 20) only

/-- The expression, where the switch `g` is positive or where it is not. -/
def assume (g : Fn) (s : Bool) : Fn → Fn := resolve fun h => if h = g then some s else h.numeralSign

theorem eval_assume {g : Fn} {s : Bool} (h : 0 < eval ρ x g ↔ s = true) (e : Fn) :
    eval ρ x (assume g s e) = eval ρ x e := by
  refine eval_resolve (fun k t result => ?_) e
  split at result
  · cases result; subst k; exact h
  · exact numeralSign_sound result

/-- The integral of a piecewise polynomial with at most `fuel` switches, all linear. -/
def symbolicIntegral : (fuel : Nat) → (e a b : Fn) → Option Fn
  | 0, _, _, _ => none
  | fuel + 1, e, a, b =>
    if a = b then some (num 0) else
    match e.toPoly with
    | some p => some (p.integral a b)
    | none => (e.findSwitch fun g => g.toLine.map fun _ => g).bind fun g =>
      g.toLine.bind fun (offset, slope) =>
      let (p, q) := positivePart offset slope a b
      (symbolicIntegral fuel (assume g false e) a p).bind fun before =>
      (symbolicIntegral fuel (assume g true e) p q).bind fun inside =>
      (symbolicIntegral fuel (assume g false e) q b).map fun after => add (add before inside) after

theorem symbolicIntegral_sound {fuel : Nat} {e a b v : Fn} (h : symbolicIntegral fuel e a b = some v)
    (le : a.value ρ ≤ b.value ρ) : HasIntegral (e.fn ρ) (a.value ρ) (b.value ρ) (v.value ρ) := by
  induction fuel generalizing e a b v with
  | zero => cases h
  | succ fuel ih =>
    rw [symbolicIntegral] at h
    split at h
    · cases h; subst b; exact .empty _ _
    split at h
    · cases h; exact (Poly.integral_sound _ le).congr fun _ _ _ => toPoly_sound ‹_›
    simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨g, -, ⟨offset, slope⟩, line, _, before, _, inside, _, after, rfl⟩ := h
    obtain ⟨ap, pq, qb, signs⟩ := positivePart_sound (offset := offset) (slope := slope) le rfl
    simp only [← toLine_sound line] at signs
    refine (((ih before ap).congr fun x l u => ?_).join ((ih inside pq).congr fun x l u => ?_)).join
      ((ih after qb).congr fun x l u => ?_) <;> refine (eval_assume ?_ e).symm
    · exact iff_of_false ((signs x l (Std.lt_of_lt_of_le u (Std.le_trans pq qb))).2 (.inl u)) nofun
    · exact iff_of_true ((signs x (Std.lt_of_le_of_lt ap l) (Std.lt_of_lt_of_le u qb)).1 l u) rfl
    · exact iff_of_false ((signs x (Std.lt_of_le_of_lt (Std.le_trans ap pq) l) u).2 (.inr l)) nofun

end Fn
end LeanBridge.Calculus
