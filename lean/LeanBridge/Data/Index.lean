import LeanBridge.Real.Force
import LeanBridge.Real.Laws.Integers

/-! # Converting a number to an index or a count -/

namespace LeanBridge.Real
noncomputable section
variable {β : Type}

def natCasesGeneral (fallback : β) (k : Nat → β) (a : ℝ) : β := a.isNat.rec fallback (a.withNat k)

def Rep.natCases (fallback : β) (k : Nat → β) (x : Rep) : β :=
  Bool.rec (natCasesGeneral fallback k (Real.mk x)) (Nat.rec fallback (fun n _ => k n) x.1.succ) x.isNatLiteral

theorem natCasesGeneral_natCast (fallback : β) (k : Nat → β) (n : Nat) :
    natCasesGeneral fallback k n = k n := by
  rw [natCasesGeneral, (isNat_eq_true _).2 ⟨n, rfl⟩, withNat_eq, toNat_natCast]

theorem Rep.natCases_computes (fallback : β) (k : Nat → β) :
    Computes (Rep.natCases fallback k) fun x => natCasesGeneral fallback k (ofModel x) := fun x =>
  bool_rec_eq (fun _ => by rw [eq_ofModel (val_mk x)]) fun h => by
    simp only [eq_natCast (Nat.eq_of_beq_eq_true h), natCasesGeneral_natCast]

/-- `k n`, with `n` a literal, if `a` is the natural number `n`; otherwise `fallback`. -/
def natCases (a : ℝ) (fallback : β) (k : Nat → β) : β :=
  Quot.lift (Rep.natCases fallback k) (Rep.natCases_computes fallback k).respects a

theorem natCases_eq (a : ℝ) (fallback : β) (k : Nat → β) :
    a.natCases fallback k = natCasesGeneral fallback k a :=
  ((Rep.natCases_computes fallback k).lift_eq a).trans (by rw [ofModel_val])

theorem natCases_natCast (n : Nat) (fallback : β) (k : Nat → β) : natCases n fallback k = k n := by
  rw [natCases_eq, natCasesGeneral_natCast]

theorem natCases_of_not_isNat {a : ℝ} (h : ¬IsNat a) (fallback : β) (k : Nat → β) :
    a.natCases fallback k = fallback := by
  rw [natCases_eq, natCasesGeneral, Bool.eq_false_iff.2 (mt (isNat_eq_true a).1 h)]

attribute [irreducible] natCases

end
end LeanBridge.Real
