import LeanBridge.Spec.Functions

/-!
# Function symbols

Syntax trees refer to a real function by its symbol. The symbols form a closed enumeration, so that
the kernel can decide whether two calls apply the same function. See `LeanBridge.Functions.Basic`.
-/

namespace LeanBridge

/-- The name of a real function of one variable. The symbol `f` stands for the constant `LeanBridge.f`. -/
inductive FunctionSymbol
  | sqrt | exp | log | sin | cos | atan
  deriving DecidableEq

namespace FunctionSymbol

/-- The definition of the function in `LeanBridge.Spec`. -/
noncomputable def val : FunctionSymbol → RealModel → RealModel
  | sqrt => .sqrt
  | exp => .exp
  | log => .log
  | sin => .sin
  | cos => .cos
  | atan => .atan

theorem ctorIdx_injective {f g : FunctionSymbol} (h : f.ctorIdx = g.ctorIdx) : f = g := by
  rw [← ofNat_ctorIdx f, h, ofNat_ctorIdx]

theorem ctorIdx_lt (f : FunctionSymbol) : f.ctorIdx < 256 := by cases f <;> decide

end FunctionSymbol
end LeanBridge
