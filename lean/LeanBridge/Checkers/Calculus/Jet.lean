import LeanBridge.Checkers.Calculus.Derivative

/-!
# Derivatives at a point

The kernel computes the one-sided limit and derivative of an expression on each side of the point. If
a switch is `0` at the point, its derivative decides its sign. The two sides then show either that
the derivative exists, as for `relu(x)^2` at `0`, or that it does not, as at a corner or a jump.
-/

namespace LeanBridge.Calculus
open Real
noncomputable section

/-- The one-sided limit and derivative of a function at a point. -/
structure Jet where
  limit : ℝ
  slope : ℝ

variable {ρ : Env} {x : ℝ} {right : Bool} {f g h : ℝ → ℝ}

/-- If `jet` is present, it is the one-sided jet of `f` at `x`. -/
def IsJetOf (right : Bool) (x : ℝ) (f : ℝ → ℝ) (jet : Option Jet) : Prop :=
  ∀ j ∈ jet, HasDerivWithin (Side right x) x f j.limit j.slope

/-- The sign of the function near the point, or `eq` if the jet does not determine it. -/
def Jet.sign (right : Bool) (j : Jet) : Ordering :=
  (Real.cmp j.limit 0).then (bif right then Real.cmp j.slope 0 else Real.cmp 0 j.slope)

theorem Jet.eventually_pos {j : Jet} (hf : HasDerivWithin (Side right x) x f j.limit j.slope)
    (sign : j.sign right = .gt) : Eventually (Side right x) x (0 < f ·) := by
  obtain pos | ⟨zero, increasing⟩ := Ordering.then_eq_gt.1 sign
  · exact hf.tendsto.eventually_gt (cmp_eq_gt.1 pos)
  · refine (hf.cast (cmp_eq_eq.1 zero) rfl).eventually_pos ?_
    cases right <;> exact cmp_eq_gt.1 increasing

theorem Jet.eventually_nonpos {j : Jet} (hf : HasDerivWithin (Side right x) x f j.limit j.slope)
    (sign : j.sign right = .lt) : Eventually (Side right x) x (¬0 < f ·) := by
  refine (Jet.eventually_pos (j := ⟨-j.limit, -j.slope⟩) hf.neg ?_).mono fun _ _ => by grind only
  cases right <;>
    simp only [Jet.sign, Ordering.then_eq_gt, Ordering.then_eq_lt, cond, cmp_eq_lt, cmp_eq_eq,
      cmp_eq_gt] at sign ⊢ <;> grind only

/-- The jet of a conditional. If the sign of `switch` is undetermined, the branches must agree. -/
def Jet.branch (right : Bool) (switch : Jet) (yes no : Option Jet) : Option Jet :=
  match switch.sign right with
  | .gt => yes
  | .lt => no
  | .eq => yes.bind fun j => no.bind fun k =>
    if j.limit = k.limit ∧ j.slope = k.slope then some j else none

theorem Jet.branch_sound {switch : Jet} {yes no : Option Jet}
    (hg : HasDerivWithin (Side right x) x g switch.limit switch.slope) (hy : IsJetOf right x f yes)
    (hn : IsJetOf right x h no) :
    IsJetOf right x (fun y => if 0 < g y then f y else h y) (switch.branch right yes no) := by
  intro j found
  unfold branch at found
  split at found
  · exact (hy j found).congr ((eventually_pos hg ‹_›).mono fun _ h => if_pos h)
  · exact (hn j found).congr ((eventually_nonpos hg ‹_›).mono fun _ h => if_neg h)
  · simp only [Option.mem_def, Option.bind_eq_some_iff, Option.ite_none_right_eq_some,
      Option.some.injEq] at found
    obtain ⟨j, hj, k, hk, same, rfl⟩ := found
    exact (hy j hj).either ((hn k hk).cast same.1.symm same.2.symm)
      (.of_forall fun _ _ => by split <;> simp only [true_or, or_true])

namespace Fn

def jet (ρ : Env) (x : ℝ) (right : Bool) : Fn → Option Jet
  | var => some ⟨x, 1⟩
  | num n => some ⟨Real.ofNat n, 0⟩
  | const i => some ⟨ρ.get i, 0⟩
  | other _ => none
  | neg a => (jet ρ x right a).bind fun j => some ⟨-j.limit, -j.slope⟩
  | add a b => (jet ρ x right a).bind fun j => (jet ρ x right b).bind fun k =>
    some ⟨j.limit + k.limit, j.slope + k.slope⟩
  | mul a b => (jet ρ x right a).bind fun j => (jet ρ x right b).bind fun k =>
    some ⟨j.limit * k.limit, j.slope * k.limit + j.limit * k.slope⟩
  | app op a => (jet ρ x right a).bind fun j =>
    if op.Regular j.limit then some ⟨op.eval ρ j.limit, j.slope * eval ρ j.limit (op.deriv var)⟩
    else none
  | max a b => (jet ρ x right a).bind fun j => (jet ρ x right b).bind fun k =>
    Jet.branch right ⟨j.limit + -k.limit, j.slope + -k.slope⟩ (some j) (some k)
  | cond g t e => (jet ρ x right g).bind fun j =>
    j.branch right (jet ρ x right t) (jet ρ x right e)

private theorem isJetOf_bind {jet : Option Jet} {succCast : Jet → Option Jet} (hf : IsJetOf right x f jet)
    (hg : ∀ j, HasDerivWithin (Side right x) x f j.limit j.slope → IsJetOf right x g (succCast j)) :
    IsJetOf right x g (jet.bind succCast) := fun k found =>
  have ⟨j, hj, hk⟩ := Option.bind_eq_some_iff.1 found
  hg j (hf j hj) k hk

private theorem isJetOf_some {v d : ℝ} (hf : HasDerivWithin (Side right x) x f v d) :
    IsJetOf right x f (some ⟨v, d⟩) := fun _ found => Option.some.inj found ▸ hf

theorem jet_sound (e : Fn) : IsJetOf right x (e.fn ρ) (jet ρ x right e) := by
  induction e with
  | var => exact isJetOf_some .id
  | num | const => exact isJetOf_some (.const _)
  | other => nofun
  | neg a ih => exact isJetOf_bind ih fun _ h => isJetOf_some h.neg
  | add a b iha ihb => exact isJetOf_bind iha fun _ h => isJetOf_bind ihb fun _ k => isJetOf_some (h.add k)
  | mul a b iha ihb => exact isJetOf_bind iha fun _ h => isJetOf_bind ihb fun _ k => isJetOf_some (h.mul k)
  | app op a ih =>
    refine isJetOf_bind ih fun j h => ?_
    split
    · exact isJetOf_some (.comp (Op.hasDerivAt (x := j.limit) var ‹_›) h)
    · nofun
  | max a b iha ihb =>
    refine isJetOf_bind iha fun _ h => isJetOf_bind ihb fun _ k j found => ?_
    refine (Jet.branch_sound (h.add k.neg) (isJetOf_some h) (isJetOf_some k) j found).congr
      (.of_forall fun _ _ => ?_)
    simp only [fn, eval, max_def]
    grind only
  | cond g t e ihg iht ihe => exact isJetOf_bind ihg fun _ h => Jet.branch_sound h iht ihe

def isRegular (ρ : Env) (x : ℝ) : Fn → Bool
  | other _ => false
  | neg a => isRegular ρ x a
  | add a b | mul a b => isRegular ρ x a && isRegular ρ x b
  | app op a => isRegular ρ x a && op.Regular (eval ρ x a)
  | max a b => isRegular ρ x a && (isRegular ρ x b && eval ρ x a ≠ eval ρ x b)
  | cond g t e => isRegular ρ x g &&
    (0 < eval ρ x g && isRegular ρ x t || eval ρ x g < 0 && isRegular ρ x e)
  | _ => true

theorem isRegular_sound {e : Fn} (h : isRegular ρ x e = true) : Regular ρ x e := by
  induction e with
  | var | num | const => trivial
  | other => cases h
  | neg a ih => exact ih h
  | add a b iha ihb | mul a b iha ihb => exact (Bool.and_eq_true_iff.1 h).imp iha ihb
  | app op a ih => exact (Bool.and_eq_true_iff.1 h).imp ih of_decide_eq_true
  | max a b iha ihb =>
    simp only [isRegular, Bool.and_eq_true, decide_eq_true_eq] at h
    exact h.imp iha (And.imp ihb fun _ => by grind only)
  | cond g t e ihg iht ihe =>
    simp only [isRegular, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at h
    exact h.imp ihg (Or.imp (And.imp_right iht) (And.imp_right ihe))

/-- `some (some d)` for the derivative `d`, `some none` if there is no derivative, and `none` if undecided. -/
def differentiate (ρ : Env) (x : ℝ) (e : Fn) : Option (Option ℝ) :=
  if isRegular ρ x e then some (some (eval ρ x e.deriv))
  else (jet ρ x false e).bind fun l => (jet ρ x true e).bind fun r =>
    some (if l.limit = eval ρ x e ∧ r.limit = eval ρ x e ∧ l.slope = r.slope then r.slope else none)

theorem differentiate_sound {e : Fn} {answer : Option ℝ} (h : differentiate ρ x e = some answer)
    (d : ℝ) : HasDerivAt (e.fn ρ) x d ↔ answer = some d := by
  unfold differentiate at h
  split at h
  · have slope := (isRegular_sound ‹_›).hasDerivAt
    cases h
    exact ⟨fun h => congrArg some (slope.unique h), fun h => Option.some.inj h ▸ slope⟩
  simp only [Option.bind_eq_some_iff, Option.some.injEq] at h
  obtain ⟨l, hl, r, hr, rfl⟩ := h
  have left := jet_sound e l hl
  have right := jet_sound e r hr
  simp only [Option.ite_none_right_eq_some, Option.some.injEq]
  refine ⟨fun h => ?_, fun ⟨⟨ll, rl, same⟩, slope⟩ => .of_sides fun
    | false => left.cast ll (same.trans slope)
    | true => right.cast rl slope⟩
  have l := left.unique (HasDerivWithin.within h)
  have r := right.unique (HasDerivWithin.within h)
  exact ⟨⟨l.1, r.1, l.2.trans r.2.symm⟩, r.2⟩

/-- The derivative, in a form that the kernel evaluates. -/
def derivAt (ρ : Env) (x : ℝ) (e : Fn) : ℝ :=
  match differentiate ρ x e with
  | some (some d) => d
  | some none => 0
  | none => derivative (e.fn ρ) x

theorem derivative_eq_derivAt (ρ : Env) (x : ℝ) (e : Fn) : derivative (e.fn ρ) x = derivAt ρ x e := by
  unfold derivAt
  split
  · exact ((differentiate_sound ‹_› _).2 rfl).derivative_eq
  · exact dif_neg fun ⟨d, h⟩ => nomatch (differentiate_sound ‹_ = some none› d).1 (hasDerivAt_iff.2 h)
  · rfl

/-- Whether the condition `c` holds on a one-sided neighbourhood of `x`. -/
def holdsOnSide (ρ : Env) (x : ℝ) (right : Bool) (c : Fn) : Option Bool :=
  (jet ρ x right c).bind fun j =>
    match j.sign right with
    | .gt => some true
    | .lt => some false
    | .eq => none

theorem holdsOnSide_sound {c : Fn} {s : Bool} (h : holdsOnSide ρ x right c = some s) :
    Eventually (Side right x) x (0 < eval ρ · c) ↔ s = true := by
  obtain ⟨j, found, h⟩ := Option.bind_eq_some_iff.1 h
  have isJet := jet_sound c j found
  split at h <;> cases h
  · exact iff_of_true (Jet.eventually_pos isJet ‹_›) rfl
  · refine iff_of_false (fun near => ?_) nofun
    obtain ⟨_, _, yes, no⟩ := (near.and (Jet.eventually_nonpos isJet ‹_›)).exists_side
    exact no yes

open Classical in
/-- `Differentiable`, in a form that the kernel evaluates. -/
def differentiableAt (ρ : Env) (x : ℝ) (dom e : Fn) : Bool :=
  decide (0 < eval ρ x dom) && onSide false && onSide true &&
    ((differentiate ρ x e).map Option.isSome).getD (decide (∃ d, HasDerivAt (e.fn ρ) x d))
where
  onSide (right : Bool) : Bool :=
    (holdsOnSide ρ x right dom).getD (decide (Eventually (Side right x) x (0 < eval ρ · dom)))

theorem differentiable_iff_differentiableAt (ρ : Env) (x : ℝ) (dom e : Fn) :
    Differentiable (0 < eval ρ · dom) (e.fn ρ) x ↔ differentiableAt ρ x dom e = true := by
  have onSide (right) : differentiableAt.onSide ρ x dom right = true ↔
      Eventually (Side right x) x (0 < eval ρ · dom) := by
    unfold differentiableAt.onSide
    cases h : holdsOnSide ρ x right dom
    · simp only [Option.getD_none, decide_eq_true_eq]
    · exact (holdsOnSide_sound h).symm
  simp only [differentiable_iff, differentiableAt, Bool.and_eq_true, onSide, decide_eq_true_eq]
  refine and_congr ⟨fun h => ⟨⟨h.self, h.within⟩, h.within⟩,
    fun h => .of_sides (fun | false => h.1.2 | true => h.2) h.1.1⟩ ?_
  cases h : differentiate ρ x e
  · simp only [Option.map_none, Option.getD_none, decide_eq_true_eq]
  · simp only [differentiate_sound h, Option.map_some, Option.getD_some, Option.isSome_iff_exists]

end Fn
end
end LeanBridge.Calculus
