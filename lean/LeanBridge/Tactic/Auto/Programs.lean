import LeanBridge.Checkers.Optimization.Existence
import LeanBridge.Checkers.Optimization.Reduction
import LeanBridge.Tactic.Flatten

/-!
# Flattening optima and roots

Each becomes a statement or a number about a literal `Program`, whose constraint and objective are
flattened. A point becomes the list of its coordinates.
-/

namespace LeanBridge.Auto
open Lean Meta Optimization

attribute [flatten ↓] maxValue_eq hasMaxValue_eq maximizer_eq hasMaximizer_eq root_eq hasRoot_eq

def maxProgramDimension : Nat := 256

/-- The program for `D` and `f` on lists of `dimension` numbers, and the proof that it `Represents` them. -/
def buildProgram (dimension : Nat) (D f : Expr) : SimpM (Expr × Expr) := do
  let real := mkConst ``Real
  withLocalDeclsDND ((Array.range dimension).map fun i => (.mkSimple s!"coordinate{i}", real)) fun coordinates => do
    let point ← mkListLit real coordinates.toList
    let constraint ← Simp.simp (← mkEq (D.beta #[point]) (mkConst ``true))
    let objective ← Simp.simp (f.beta #[point])
    let program ← coordinates.foldrM (init := mkApp2 (mkConst ``Program.body) constraint.expr objective.expr)
      fun x rest => return .app (mkConst ``Program.bind) (← mkLambdaFVars #[x] rest)
    let proof := mkApp4 (mkConst ``And.intro)
      (← mkEq (← mkEq (D.beta #[point]) (mkConst ``true)) constraint.expr) (← mkEq (f.beta #[point]) objective.expr)
      (← constraint.getProof) (← objective.getProof)
    return (program, ← mkLambdaFVars coordinates proof)

def reduceToProgram (e : Expr) (lemma : Name) : SimpM Simp.Step := do
  let #[n, D, f] := e.getAppArgs | return .continue
  let size ← Simp.simp n
  let some dimension := size.expr.nat?.filter (· ≤ maxProgramDimension) | return .continue
  let (program, represents) ← buildProgram dimension D f
  let proof := mkAppN (mkConst lemma) #[program, mkRawNatLit dimension, n, D, f, ← size.getProof, represents]
  let expr ← if lemma == ``Represents.minimizer_eq then
      mkListLit (mkConst ``Real) ((List.range dimension).map (mkApp2 (mkConst ``Program.coordinate) program <| mkRawNatLit ·))
    else pure (← inferType proof).appArg!
  return .done { expr, proof? := ← mkExpectedTypeHint proof (← mkEq e expr) }

simproc ↓ [flatten] reduceMinValue (minValue _ _ _) := (reduceToProgram · ``Represents.minValue_eq)
simproc ↓ [flatten] reduceHasMinValue (HasMinValue _ _ _) := (reduceToProgram · ``Represents.hasMinValue_eq)
simproc ↓ [flatten] reduceMinimizer (minimizer _ _ _) := (reduceToProgram · ``Represents.minimizer_eq)
simproc ↓ [flatten] reduceHasMinimizer (HasMinimizer _ _ _) := (reduceToProgram · ``Represents.hasMinimizer_eq)
simproc ↓ [flatten] keepProgram (Program.bind _) := fun e => return .done { expr := e }

/-- Whether `e` is the optimal value of a program, or a coordinate of its solution. -/
def isOptimum (e : Expr) : Bool :=
  e.isAppOfArity ``Program.value 1 || e.isAppOfArity ``Program.coordinate 2 && (e.appArg!.nat? <|> e.appArg!.rawNatLit?).isSome

/-- The head and the arguments of a node that the search reads as a part of a program. -/
def programOperation? (e : Expr) : Option (String × Array Expr) := do
  let name@(.str ``Program part) ← e.getAppFn.constName? | none
  if name == ``Program.coordinate then
    return (s!"Program.coordinate:{← e.appArg!.nat? <|> e.appArg!.rawNatLit?}", #[e.appFn!.appArg!])
  return (s!"Program.{part}", e.getAppArgs)

end LeanBridge.Auto
