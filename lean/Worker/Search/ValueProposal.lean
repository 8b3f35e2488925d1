import LeanBridge.Tactic.Stages.Basic
import Worker.Search.Interpreter

/-!
# Proposing the value of a stage

A theorem must state its value before the kernel checks it. Asking the kernel for that value first
doubles the work, so the interpreter is asked instead.
-/

open Lean LeanBridge.Stages Worker.Interpreter

namespace Worker

/-- A value as `Value.force` writes it. An irrational number is written as `pi`, which marks it as symbolic. -/
private unsafe def readBack (type : Expr) (cell : Cell) : InterpreterM Expr := do
  match type, ← force cell with
  | _, .natural n => return mkRawNatLit n
  | .const `LeanBridge.Real _, .constructed _ _ scope =>
    let readField (index : Nat) := runNatural scope (.field index (.local 0))
    let den + 1 ← readField 2 | return mkLibraryApp `pi
    let (plus, minus) := (← readField 0, ← readField 1)
    return if den + minus == 0 then mkNumeral plus else mkLibraryApp `Real.literal (#[plus, minus, den].map mkRawNatLit)
  | _, .constructed index count scope =>
    let { env, .. } ← read
    let some (.inductInfo { ctors, .. }) := env.find? type.getAppFn.constName | throw ()
    let some info := ctors[index]?.bind env.find? | throw ()
    let levels := type.getAppFn.constLevels!
    let start := (mkAppN (mkConst info.name levels) type.getAppArgs,
      type.getAppArgs.foldl (·.bindingBody!.instantiate1 ·) (info.instantiateTypeLevelParams levels))
    Prod.fst <$> (scope.take count).reverse.foldlM (init := start) fun (result, fields) cell =>
      return (result.app (← readBack fields.bindingDomain! cell), fields.bindingBody!)
  | _, _ => throw ()

/-- The allocation limit of one proposal, which bounds its memory. -/
private def maxAllocations : Nat := 30000000

/-- The value of `e`, unless the interpreter is stuck or takes a large fraction of the kernel's time for `budget`. -/
def proposeValue (env : Environment) (budget : Nat) (type e : Expr) : IO (Option Expr) :=
  unsafe runWithLimit env (min (8 * budget) maxAllocations) (getSharedCell e >>= readBack type)

end Worker
