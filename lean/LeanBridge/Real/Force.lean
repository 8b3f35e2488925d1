import LeanBridge.Real.Integers

/-!
# Forcing a number to a literal

The kernel evaluates arguments lazily, and its cache is keyed on syntax. These functions pass
literals to a continuation, so that calls with equal arguments share a cache entry.
-/

namespace LeanBridge.Real
noncomputable section
variable {β : Type}

/-- `k` applied to the floor of `a` as a literal; `k 0` if `a` is negative. -/
def withNat (a : ℝ) (k : Nat → β) : β := Nat.rec (k (nat_lit 0)) (fun n _ => k n) a.toNat.succ

@[simp] theorem withNat_eq (a : ℝ) (k : Nat → β) : a.withNat k = k a.toNat := rfl

/-- The literal form of the fraction `(p - m) / (d + 1)`. -/
def literal (p m d : Nat) : ℝ := Quot.mk _ ⟨p, m, d.succ, .pi⟩

/-- A symbolic number is passed on unchanged, so forcing is idempotent. -/
def Rep.forceFraction (k : ℝ → β) (x : Rep) : β :=
  Nat.rec (k (Quot.mk _ x))
    (fun d _ => Nat.rec (k 0)
      (fun p _ => Nat.rec (k 0) (fun m _ => k (literal p m d)) x.2.succ) x.1.succ) x.3

def Rep.force (k : ℝ → β) (x : Rep) : β :=
  Bool.rec (forceFraction k x) (Nat.rec (k 0) (fun n _ => k (Real.ofNat n)) x.1.succ)
    ((x.3.mul x.2.succ).beq (nat_lit 1))

theorem Rep.force_computes (k : ℝ → β) : Computes (Rep.force k) fun x => k (ofModel x) := fun x => by
  refine bool_rec_eq (fun _ => ?_) fun h => congrArg k (eq_natCast (Nat.eq_of_beq_eq_true h)).symm
  obtain ⟨p, m, _ | d, t⟩ := x <;> exact congrArg k (ext rfl)

/-- `k a`, where `k` receives an exact `a` in a canonical literal form. -/
protected def force (a : ℝ) (k : ℝ → β) : β :=
  Quot.lift (Rep.force k) (Rep.force_computes k).respects a

@[simp] theorem force_eq (a : ℝ) (k : ℝ → β) : a.force k = k a :=
  ((Rep.force_computes k).lift_eq a).trans (by rw [ofModel_val])

private theorem fraction_rec_eq {exact : Nat → Nat → Nat → β} {fallback : β} {x : Rep}
    (h : ∀ p m d : Nat, d ≠ 0 → mk x = (p - m) / d → exact p m d = fallback) :
    (Bool.rec (exact x.1 x.2 x.3) fallback (x.3.beq (nat_lit 0)) : β) = fallback := by
  refine bool_rec_eq (fun hd => ?_) fun _ => rfl
  replace hd : x.3 ≠ 0 := Nat.ne_of_beq_eq_false hd
  exact h _ _ _ hd (ext (by simp [Rep.val_exact hd, RealModel.ratio]))

/-- Computes `exact p m d` if `a` is represented as the fraction `(p - m) / d`, and `fallback` if
it is symbolic. Equal numbers may be represented either way, so the two must agree. -/
def withFraction (a : ℝ) (exact : Nat → Nat → Nat → β) (fallback : β)
    (h : ∀ p m d : Nat, d ≠ 0 → a = (p - m) / d → exact p m d = fallback) :
    { b // b = fallback } :=
  have : Subsingleton { b // b = fallback } := ⟨fun b c => Subtype.ext (b.2.trans c.2.symm)⟩
  Quot.recOnSubsingleton (motive := fun a : ℝ =>
      (∀ p m d : Nat, d ≠ 0 → a = (p - m) / d → exact p m d = fallback) → { b // b = fallback })
    a (fun _ h => ⟨_, fraction_rec_eq h⟩) h

attribute [irreducible] Real.force

end
end LeanBridge.Real
