import LeanBridge.Interval.Term

/-!
# Structural equality of terms

Comparing two terms takes one step for each pair of shared subterms, however large their normal
forms would be.
-/

namespace LeanBridge.Term
noncomputable section

/-- Whether two terms are identical. `known` numbers cannot be compared. -/
def same (s : Term) : Term → Bool :=
  s.rec
    (rat := fun b n d t => match t with | rat c m e => !(b ^^ c) && n.beq m && d.beq e | _ => false)
    (add := fun _ _ p q t => match t with | add a b => p a && q b | _ => false)
    (neg := fun _ p t => match t with | neg a => p a | _ => false)
    (mul := fun _ _ p q t => match t with | mul a b => p a && q b | _ => false)
    (inv := fun _ p t => match t with | inv a => p a | _ => false)
    (npow := fun _ n p t => match t with | npow a m => n.beq m && p a | _ => false)
    (abs := fun _ p t => match t with | abs a => p a | _ => false)
    (max := fun _ _ p q t => match t with | max a b => p a && q b | _ => false)
    (min := fun _ _ p q t => match t with | min a b => p a && q b | _ => false)
    (apply := fun f _ _ p t => match t with | apply g _ a => f.ctorIdx.beq g.ctorIdx && p a | _ => false)
    (pi := fun t => match t with | pi => true | _ => false)
    (known := fun _ _ _ _ => false)

theorem val_eq_of_same {s t : Term} (h : s.same t = true) : s.val = t.val := by
  unfold same at h
  induction s generalizing t with
  | known => cases h
  | rat => dsimp only at h; split at h <;> simp_all
  | pi => dsimp only at h; split at h <;> first | rfl | cases h
  | npow _ _ ih =>
    dsimp only at h
    split at h
    · rw [Bool.and_eq_true, Nat.beq_eq] at h; simp only [val, h.1, ih h.2]
    · cases h
  | apply _ _ _ ih =>
    dsimp only at h
    split at h
    · rw [Bool.and_eq_true, Nat.beq_eq] at h; simp only [val, FunctionSymbol.ctorIdx_injective h.1, ih h.2]
    · cases h
  | add _ _ iha ihb | mul _ _ iha ihb | max _ _ iha ihb | min _ _ iha ihb =>
    dsimp only at h
    split at h
    · rw [Bool.and_eq_true] at h; simp only [val, iha h.1, ihb h.2]
    · cases h
  | neg _ ih | inv _ ih | abs _ ih =>
    dsimp only at h
    split at h
    · simp only [val, ih h]
    · cases h

/-- Whether the term is `t - t` for some `t`. -/
def cancels : Term → Bool
  | add a (neg b) => a.same b
  | _ => false

theorem cancels_sound {t : Term} (h : t.cancels = true) : t.val = 0 := by
  unfold cancels at h
  split at h
  · rw [val, val, val_eq_of_same h]; exact Lean.Grind.AddCommGroup.add_neg_cancel _
  · cases h

end
end LeanBridge.Term
