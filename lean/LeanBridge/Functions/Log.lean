import LeanBridge.Functions.Basic

/-! # The natural logarithm -/

namespace LeanBridge
open Real Calculus

noncomputable def RealFunction.log : RealFunction .log where
  value := LeanBridge.log
  lift_eq := FunctionSymbol.lift_eq val_log
  enclosure := .log
  domain := .positive
  derivative := .inv .var
  hasDerivAt _ := hasDerivAt_log
  regular_derivative _ pos := ⟨trivial, (Std.ne_of_lt pos).symm⟩

end LeanBridge
