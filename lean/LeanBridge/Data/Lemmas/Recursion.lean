import LeanBridge.Data.Recurse

/-! # The defining equation of `recurse` -/

namespace LeanBridge
variable {α β : Type} [Value α] [Value β]

/-- `recurse measure body` satisfies its defining equation at every call whose measure is a smaller
natural number. Any other call gives the default, and the claim's definedness condition excludes it. -/
theorem recurse_eq (measure : α → ℝ) (body : (α → β) → α → β) (a : α) :
    recurse measure body a = body
      (fun b => if Descends (measure b) (measure a) then recurse measure body b else Value.default) a := by
  by_cases natural : IsNat (measure a)
  · obtain ⟨n, h⟩ := natural
    rw [Kernel.recurse_eq_recurseWF h, Kernel.recurseWF, h]
    refine congrArg (body · a) (funext fun b => ?_)
    by_cases natural : IsNat (measure b)
    · obtain ⟨m, h⟩ := natural
      simp only [Kernel.recurse_eq_recurseWF h, h, Real.natCases_natCast, descends_natCast]
    · rw [Real.natCases_of_not_isNat natural, if_neg fun h => natural h.1]
  · rw [recurse, Value.force_eq, Real.natCases_of_not_isNat natural]
    exact congrArg (body · a) (funext fun b => (if_neg fun h => natural h.2.1).symm)

end LeanBridge
