import LeanBridge.Checkers.Quantified.Rules
import LeanBridge.Tactic.Auto.Read

/-! # The rules that the search may cite, as a table -/

namespace LeanBridge.Auto
open Lean Calculus

/-- Adds `formula` to the table, with the row `x` as its variable. -/
def readFormula (x : Nat) : Formula → ReadM Nat
  | .var => pure x
  | .num n => emit s!"number:{n}"
  | .neg a => do emit "neg" #[← readFormula x a]
  | .add a b => do emit "add" #[← readFormula x a, ← readFormula x b]
  | .mul a b => do emit "mul" #[← readFormula x a, ← readFormula x b]
  | .inv a => do emit "inv" #[← readFormula x a]
  | .npow a n => do emit s!"npow:{n}" #[← readFormula x a]
  | .apply f _ a => do emit f.name #[← readFormula x a]

def readDomain (x : Nat) : Domain → ReadM Nat
  | .univ => emit "True"
  | .positive => do emit "lt" #[← emit "number:0", x]

/-- Adds `∀ x, domain x → derivative (f x) = formula x`. A certificate cites it as `Derivative.apply`. -/
def readDerivative (f : FunctionSymbol) : ReadM Nat := do
  let x ← emit "var:x"
  let equation ← emit "eq" #[← emit "derivative" #[← emit f.name #[x]], ← readFormula x f.derivative]
  emit "forall" #[x, ← emit "implies" #[← readDomain x f.domain, equation]]

/-- Adds each theorem of `Auto.Rule`, and `derivative_f` for each registered function `f`. -/
def readRules : ReadM Unit := do
  let header := (← getEnv).header
  for module in header.moduleNames, data in header.moduleData do
    unless [`LeanBridge.Functions, `LeanBridge.Checkers.Quantified].contains module.getPrefix do continue
    for rule in data.constants do
      if rule.name.getPrefix == `LeanBridge.Auto.Rule then
        discard <| emit s!"rule:{rule.name.getString!}" #[← read rule.type]
  for f in FunctionSymbol.all do
    discard <| emit s!"rule:derivative_{f.name}" #[← readDerivative f]

end LeanBridge.Auto
