import Lean.Expr

/-!
# Syntax-directed instance synthesis

The terms that Python sends have no instance arguments. These functions derive them from the syntax
of the proposition or type, much faster than instance search. The kernel checks each one.
-/

open Lean

namespace LeanBridge.Instances

/-- The instance of `Value` for a type. -/
partial def valueInstance (type : Expr) : Expr :=
  match type with
  | .const `LeanBridge.Real _ => mkConst `LeanBridge.Value.real
  | .const `LeanBridge.Label _ => mkConst `LeanBridge.Value.label
  | .const ``Bool _ => mkConst `LeanBridge.Value.bool
  | .app (.const ``List _) a => mkApp2 (mkConst `LeanBridge.Value.list) a (valueInstance a)
  | .app (.const ``Option _) a => mkApp2 (mkConst `LeanBridge.Value.option) a (valueInstance a)
  | .app (.const `LeanBridge.Law _) a => mkApp2 (mkConst `LeanBridge.Value.law) a (valueInstance a)
  | .app (.app (.const ``Prod _) a) b =>
    mkApp4 (mkConst `LeanBridge.Value.prod) a b (valueInstance a) (valueInstance b)
  | _ => mkConst `LeanBridge.Value.unit

/-- The instance of `LawfulEqValue` for a type that contains no law. -/
partial def lawfulEqInstance (type : Expr) : Expr :=
  match type with
  | .const `LeanBridge.Real _ => mkConst `LeanBridge.LawfulEqValue.real
  | .const `LeanBridge.Label _ => mkConst `LeanBridge.LawfulEqValue.label
  | .const ``Bool _ => mkConst `LeanBridge.LawfulEqValue.bool
  | .app (.const ``List _) a =>
    mkApp3 (mkConst `LeanBridge.LawfulEqValue.list) a (valueInstance a) (lawfulEqInstance a)
  | .app (.const ``Option _) a =>
    mkApp3 (mkConst `LeanBridge.LawfulEqValue.option) a (valueInstance a) (lawfulEqInstance a)
  | .app (.app (.const ``Prod _) a) b =>
    mkApp6 (mkConst `LeanBridge.LawfulEqValue.prod) a b (valueInstance a) (valueInstance b)
      (lawfulEqInstance a) (lawfulEqInstance b)
  | _ => mkConst `LeanBridge.LawfulEqValue.unit

private def decideEq (type a b : Expr) : Expr :=
  match type with
  | .const `LeanBridge.Real _ => mkApp2 (mkConst `LeanBridge.Real.decEq) a b
  | .const ``Bool _ => mkApp2 (mkConst ``instDecidableEqBool) a b
  | _ => mkApp5 (mkConst `LeanBridge.Value.decEq) type (valueInstance type) (lawfulEqInstance type) a b

/-- For `x ∈ xs` directly under the binder of `x`, the list `xs` outside that binder. -/
def boundedBy? (guard : Expr) : Option Expr := do
  let_expr Membership.mem _ _ _ xs x := guard | none
  if x == .bvar 0 && !xs.hasLooseBVar 0 then some (xs.lowerLooseBVars 1 1) else none

/-- The instance of `Decidable` for a proposition, if the kernel can evaluate it. -/
partial def decidable? (p : Expr) : Option Expr := do
  let binary (name : Name) (a b : Expr) : Option Expr :=
    return mkApp4 (mkConst name) a b (← decidable? a) (← decidable? b)
  let bounded (name x : Name) (type xs body : Expr) : Option Expr :=
    return mkApp4 (mkConst name) type xs (.lam x type body .default)
      (.lam x type (← decidable? body) .default)
  if let .forallE x type body _ := p then
    if let .forallE _ guard inner _ := body then
      if let some xs := boundedBy? guard then
        return ← bounded `LeanBridge.Decide.all x type xs (inner.lowerLooseBVars 1 1)
    guard !(body.hasLooseBVar 0)
    return ← binary `LeanBridge.Decide.implies type (body.lowerLooseBVars 1 1)
  let args := p.getAppArgs
  let applied (name : Name) : Option Expr := mkAppN (mkConst name) args
  match ← p.getAppFn.constName?, args with
  | ``Eq, #[type, a, b] => decideEq type a b
  | ``And, #[a, b] => binary `LeanBridge.Decide.and a b
  | `LeanBridge.Real.le, _ => applied `LeanBridge.Real.decLe
  | `LeanBridge.Real.lt, _ => applied `LeanBridge.Real.decLt
  | ``Ne, #[type, a, b] =>
    mkApp2 (mkConst `LeanBridge.Decide.not) (mkApp3 (mkConst ``Eq [1]) type a b) (decideEq type a b)
  | ``Or, #[a, b] => binary `LeanBridge.Decide.or a b
  | ``Iff, #[a, b] => binary `LeanBridge.Decide.iff a b
  | ``Not, #[a] => return mkApp2 (mkConst `LeanBridge.Decide.not) a (← decidable? a)
  | ``LE.le, #[_, _, a, b] | ``GE.ge, #[_, _, b, a] => mkApp2 (mkConst `LeanBridge.Real.decLe) a b
  | ``LT.lt, #[_, _, a, b] | ``GT.gt, #[_, _, b, a] => mkApp2 (mkConst `LeanBridge.Real.decLt) a b
  | ``True, _ => applied ``instDecidableTrue
  | ``False, _ => applied ``instDecidableFalse
  | `LeanBridge.IsInt, _ => applied `LeanBridge.Real.decIsInt
  | `LeanBridge.IsNat, _ => applied `LeanBridge.Real.decIsNat
  | `LeanBridge.PowDefined, _ => applied `LeanBridge.Real.decPowDefined
  | `LeanBridge.InRange, _ => applied `LeanBridge.Decide.inRange
  | `LeanBridge.HasWidth, _ => applied `LeanBridge.Decide.hasWidth
  | `LeanBridge.Descends, _ => applied `LeanBridge.Decide.descends
  | `LeanBridge.Same, _ => applied `LeanBridge.Value.decSame
  | ``Membership.mem, #[type, _, _, xs, x] =>
    mkApp5 (mkConst `LeanBridge.Decide.mem) type (valueInstance type) (lawfulEqInstance type) x xs
  | ``Exists, #[type, .lam x _ (.app (.app (.const ``And _) guard) body) _] =>
    bounded `LeanBridge.Decide.any x type (← boundedBy? guard) body
  | _, _ => none

/-- The instance of `Decidable` for any proposition: classical where it cannot be evaluated. -/
def decidable (p : Expr) : Expr :=
  (decidable? p).getD (mkApp (mkConst ``Classical.propDecidable) p)

end LeanBridge.Instances
