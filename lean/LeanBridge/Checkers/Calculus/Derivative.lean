import LeanBridge.Checkers.Calculus.Fn

/-!
# Symbolic derivatives

`Fn.deriv` is the derivative wherever the expression is `Regular`: away from its poles and its
switches.
-/

namespace LeanBridge.Calculus
open Real

variable {ρ : Env} {x : ℝ}

namespace Formula

/-- The formula with `a` substituted for its variable. -/
def subst (a : Fn) : Formula → Fn
  | var => a
  | num n => .num n
  | neg b => .neg (subst a b)
  | add b c => .add (subst a b) (subst a c)
  | mul b c => .mul (subst a b) (subst a c)
  | inv b => .app .inv (subst a b)
  | npow b n => .app (.npow n) (subst a b)
  | apply f _ b => .app (.apply f) (subst a b)

theorem eval_subst (a : Fn) (b : Formula) : (b.subst a).eval ρ x = b.eval FunctionSymbol.value (a.eval ρ x) := by
  induction b with
  | num => rfl
  | _ => simp only [subst, eval, Fn.eval, Op.eval, *]

theorem isConstant_subst {a : Fn} (h : a.isConstant = true) (b : Formula) : (b.subst a).isConstant = true := by
  induction b <;> simp only [subst, Fn.isConstant, Bool.and_self, *]

end Formula

/-- A condition that is positive only where `a` is in the domain, or `none` if that is all of `ℝ`. -/
def Domain.guard (a : Fn) : Domain → Option Fn
  | univ => none
  | positive => some a

theorem Domain.mem_of_guard {a : Fn} : ∀ {domain : Domain}, (∀ g ∈ domain.guard a, 0 < g.eval ρ x) → domain.Mem (a.eval ρ x)
  | univ, _ => trivial
  | positive, h => h a rfl

namespace Op

/-- The derivative of the operation, taken at `a`. -/
def deriv (a : Fn) : Op → Fn
  | inv => .neg (.mul (.app inv a) (.app inv a))
  | apply f => f.derivative.subst a
  | npow 0 => .num 0
  | npow (n + 1) => .mul (.num (n + 1)) (.app (npow n) a)
  | power i => .mul (.mul (.const i) (.app inv a)) (.app (power i) a)

/-- The operation has derivatives of every order at `y`. -/
def Regular (y : ℝ) : Op → Prop
  | inv => y ≠ 0
  | apply f => f.domain.Mem y
  | power _ => 0 < y
  | npow _ => True

noncomputable instance (y : ℝ) : (op : Op) → Decidable (op.Regular y)
  | inv => inferInstanceAs (Decidable (y ≠ 0))
  | apply f => inferInstanceAs (Decidable (f.domain.Mem y))
  | power _ => inferInstanceAs (Decidable (0 < y))
  | npow _ => isTrue trivial

theorem hasDerivAt {op : Op} (a : Fn) (h : op.Regular (a.eval ρ x)) :
    HasDerivAt (op.eval ρ) (a.eval ρ x) ((op.deriv a).eval ρ x) :=
  match op with
  | inv => hasDerivAt_inv h
  | apply _ => HasDerivWithin.cast (FunctionSymbol.hasDerivAt h) rfl (Formula.eval_subst ..).symm
  | power _ => hasDerivAt_power _ h
  | npow 0 => HasDerivAt.congr (HasDerivWithin.const 1) (.of_forall fun y _ => pow_zero y)
  | npow (n + 1) => (HasDerivWithin.id.pow n).cast rfl <| by
    rw [Lean.Grind.Semiring.mul_one, ← Lean.Grind.Semiring.natCast_succ]
    rfl

theorem Regular.eventually {op : Op} (h : op.Regular x) : Eventually Univ x (op.Regular ·) :=
  match op with
  | inv => Tendsto.id.eventually_ne h
  | apply _ => Domain.Mem.eventually h
  | power _ => Tendsto.id.eventually_gt h
  | npow _ => .of_forall fun _ _ => trivial

end Op

namespace Fn

def deriv : Fn → Fn
  | var => num 1
  | neg a => neg a.deriv
  | add a b => add a.deriv b.deriv
  | mul a b => add (mul a.deriv b) (mul a b.deriv)
  | app op a => mul a.deriv (op.deriv a)
  | max a b => cond (sub a b) a.deriv b.deriv
  | cond g t e => cond g t.deriv e.deriv
  | _ => num 0

/-- `x` is neither a pole nor a switching point of the expression. -/
def Regular (ρ : Env) (x : ℝ) : Fn → Prop
  | other _ => False
  | neg a => Regular ρ x a
  | add a b | mul a b => Regular ρ x a ∧ Regular ρ x b
  | app op a => Regular ρ x a ∧ op.Regular (eval ρ x a)
  | max a b => Regular ρ x a ∧ Regular ρ x b ∧ (eval ρ x b < eval ρ x a ∨ eval ρ x a < eval ρ x b)
  | cond g t e => Regular ρ x g ∧ (0 < eval ρ x g ∧ Regular ρ x t ∨ eval ρ x g < 0 ∧ Regular ρ x e)
  | _ => True

/-- `deriv` is the derivative at a regular point. -/
theorem Regular.hasDerivAt {e : Fn} (h : Regular ρ x e) : HasDerivAt (e.fn ρ) x (eval ρ x e.deriv) := by
  induction e with
  | var => exact HasDerivWithin.id
  | num | const => exact HasDerivWithin.const _
  | other => exact h.elim
  | neg a ih => exact HasDerivWithin.neg (ih h)
  | add a b iha ihb => exact HasDerivWithin.add (iha h.1) (ihb h.2)
  | mul a b iha ihb => exact HasDerivWithin.mul (iha h.1) (ihb h.2)
  | app op a ih => exact HasDerivWithin.comp (g := op.eval ρ) (f := a.fn ρ) (Op.hasDerivAt a h.2) (ih h.1)
  | max a b iha ihb =>
    obtain ⟨ha, hb, distinct⟩ := h
    have gap := (iha ha).continuousAt.add (ihb hb).continuousAt.neg
    simp only [deriv, eval, eval_sub, fn] at gap ⊢
    split
    · exact (iha ha).congr <| (gap.eventually_gt (w := 0) (by grind only)).mono fun _ _ =>
        (max_def ..).trans (if_neg (by grind only))
    · exact (ihb hb).congr <| (gap.eventually_lt (w := 0) (by grind only)).mono fun _ _ =>
        (max_def ..).trans (if_pos (by grind only))
  | cond g t e ihg iht ihe =>
    have switch := (ihg h.1).continuousAt
    rw [deriv, eval]
    obtain ⟨pos, ht⟩ | ⟨neg, he⟩ := h.2
    · rw [if_pos pos]
      exact (iht ht).congr ((switch.eventually_gt pos).mono fun _ h => if_pos h)
    · rw [if_neg (Std.not_gt_of_lt neg)]
      exact (ihe he).congr ((switch.eventually_lt neg).mono fun _ h => if_neg (Std.not_gt_of_lt h))

theorem Regular.tendsto {e : Fn} (h : Regular ρ x e) : Tendsto Univ x (e.fn ρ) (eval ρ x e) :=
  h.hasDerivAt.continuousAt

/-- The regular points form an open set. -/
theorem Regular.eventually {e : Fn} (h : Regular ρ x e) : Eventually Univ x (Regular ρ · e) := by
  induction e with
  | var | num | const => exact .of_forall fun _ _ => trivial
  | other => exact h.elim
  | neg a ih => exact ih h
  | add a b iha ihb | mul a b iha ihb => exact (iha h.1).and (ihb h.2)
  | app op a ih => exact (ih h.1).and (h.1.tendsto.eventually h.2.eventually)
  | max a b iha ihb =>
    obtain ⟨ha, hb, distinct⟩ := h
    refine (iha ha).and ((ihb hb).and ?_)
    exact ((ha.tendsto.add hb.tendsto.neg).eventually_ne (w := 0) (by grind only)).mono fun _ h => by
      simp only [fn] at h
      grind only
  | cond g t e ihg iht ihe =>
    refine (ihg h.1).and ?_
    obtain ⟨pos, ht⟩ | ⟨neg, he⟩ := h.2
    · exact ((h.1.tendsto.eventually_gt pos).and (iht ht)).mono fun _ => .inl
    · exact ((h.1.tendsto.eventually_lt neg).and (ihe he)).mono fun _ => .inr

theorem Regular.subst {a : Fn} (ha : Regular ρ x a) {b : Formula} (wellFormed : b.isWellFormed = true)
    (h : b.Regular (eval ρ x a)) : Regular ρ x (b.subst a) := by
  have value (b : Formula) : b.eval FunctionSymbol.lift (eval ρ x a) = eval ρ x (b.subst a) := by
    rw [Formula.eval_subst, FunctionSymbol.lift_eq_value]
  induction b with
  | var => exact ha
  | num => trivial
  | neg _ ih => exact ih wellFormed h
  | npow _ _ ih => exact ⟨ih wellFormed h, trivial⟩
  | add _ _ ihb ihc | mul _ _ ihb ihc =>
    have both := Bool.and_eq_true_iff.1 wellFormed
    exact ⟨ihb both.1 h.1, ihc both.2 h.2⟩
  | inv b ih => exact ⟨ih wellFormed h.1, show _ ≠ _ from value b ▸ h.2⟩
  | apply f domain b ih =>
    obtain ⟨argument, same⟩ := Bool.and_eq_true_iff.1 wellFormed
    obtain rfl := of_decide_eq_true same
    exact ⟨ih argument h.1, show f.domain.Mem _ from value b ▸ h.2⟩

theorem Regular.deriv {e : Fn} (h : Regular ρ x e) : Regular ρ x e.deriv := by
  induction e with
  | var | num | const | other => trivial
  | neg a ih => exact ih h
  | add a b iha ihb => exact ⟨iha h.1, ihb h.2⟩
  | mul a b iha ihb => exact ⟨⟨iha h.1, h.2⟩, h.1, ihb h.2⟩
  | app op a ih =>
    refine ⟨ih h.1, ?_⟩
    have inv (pos : 0 < eval ρ x a) : Regular ρ x (app .inv a) := ⟨h.1, (Std.ne_of_lt pos).symm⟩
    match op with
    | .inv => exact ⟨h, h⟩
    | .apply f => exact h.1.subst f.isWellFormed.1 (FunctionSymbol.regular_derivative h.2)
    | .npow 0 => trivial
    | .npow (_ + 1) => exact ⟨trivial, h⟩
    | .power _ => exact ⟨⟨trivial, inv h.2⟩, h⟩
  | max a b iha ihb =>
    obtain ⟨ha, hb, distinct⟩ := h
    refine ⟨⟨ha, hb⟩, ?_⟩
    rw [eval_sub]
    exact distinct.imp (fun _ => ⟨by grind only, iha ha⟩) fun _ => ⟨by grind only, ihb hb⟩
  | cond g t e _ iht ihe => exact ⟨h.1, h.2.imp (And.imp_right iht) (And.imp_right ihe)⟩

/-- A condition that holds only at regular points. It is `num 1` for a polynomial. -/
def regularity : Fn → Fn
  | other _ => num 0
  | neg a => a.regularity
  | add a b | mul a b => both a.regularity b.regularity
  | app .inv a => both a.regularity (cond a (num 1) (neg a))
  | app (.apply f) a => (f.domain.guard a).elim a.regularity (both a.regularity)
  | app (.power _) a => both a.regularity a
  | app _ a => a.regularity
  | max a b => both a.regularity (both b.regularity (cond (sub a b) (num 1) (sub b a)))
  | cond g t e => both g.regularity (cond g t.regularity (both (neg g) e.regularity))
  | _ => num 1
where
  both (p q : Fn) : Fn := if q = num 1 ∨ p = q then p else choose p q (neg (num 1))

theorem regularity.both_sound {p q : Fn} (h : 0 < eval ρ x (both p q)) :
    0 < eval ρ x p ∧ 0 < eval ρ x q := by
  unfold both at h
  split at h
  · rcases ‹_ ∨ _› with rfl | rfl
    · exact ⟨h, zero_lt_one⟩
    · exact ⟨h, h⟩
  · simp only [eval_choose, eval, ofNat_one] at h
    grind only

theorem regularity_sound {e : Fn} (h : 0 < eval ρ x e.regularity) : Regular ρ x e := by
  have both := @regularity.both_sound ρ x
  induction e with
  | var | num | const => trivial
  | other => exact Std.lt_irrefl h
  | neg a ih => exact ih h
  | add a b iha ihb | mul a b iha ihb => exact (both h).imp iha ihb
  | app op a ih =>
    cases op with
    | inv => exact (both h).imp ih fun h => show _ ≠ _ by simp only [eval] at h; clear both; grind only
    | apply f =>
      rw [regularity] at h
      cases guard : f.domain.guard a <;> rw [guard] at h
      · exact ⟨ih h, Domain.mem_of_guard (guard ▸ nofun)⟩
      · exact ⟨ih (both h).1, Domain.mem_of_guard (guard ▸ fun _ eq => Option.some.inj eq ▸ (both h).2)⟩
    | power => exact (both h).imp_left ih
    | _ => exact ⟨ih h, trivial⟩
  | max a b iha ihb =>
    refine (both h).imp iha fun h => (both h).imp ihb fun h => ?_
    simp only [eval, eval_sub] at h
    clear both
    grind only
  | cond g t e ihg iht ihe =>
    refine (both h).imp ihg fun h => ?_
    rw [eval] at h
    split at h
    · exact .inl ⟨‹_›, iht h⟩
    · exact .inr ((both h).imp Lean.Grind.OrderedAdd.neg_pos_iff.1 ihe)

end Fn
end LeanBridge.Calculus
