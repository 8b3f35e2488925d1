import Lean.Elab.Deriving.ToExpr
import Lean.Meta.AppBuilder
import LeanBridge.Functions.Registry

/-! # Between function symbols and the constants that they stand for -/

namespace LeanBridge.FunctionSymbol
open Lean Meta

deriving instance ToExpr for FunctionSymbol

def all : List FunctionSymbol := by_elab do
  mkListLit (mkConst ``FunctionSymbol) ((← getConstInfoInduct ``FunctionSymbol).ctors.map mkConst)

def name (f : FunctionSymbol) : String := (toExpr f).constName!.getString!

/-- The function on `ℝ`. -/
def constant (f : FunctionSymbol) : Expr := mkConst (.str `LeanBridge f.name)

/-- The function and the argument of `e`, if it is a call of a registered function. -/
def call? : Expr → Option (FunctionSymbol × Expr)
  | .app (.const (.str `LeanBridge function) _) argument => (all.find? (·.name == function)).map (·, argument)
  | _ => none

end LeanBridge.FunctionSymbol
