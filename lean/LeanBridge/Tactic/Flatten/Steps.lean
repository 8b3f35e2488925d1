import LeanBridge.Tactic.Flatten.Evaluate
import LeanBridge.Rules.Lists
import LeanBridge.Rules.Logic
import LeanBridge.Rules.Sorting

/-!
# The evaluation order of `flatten`

The *discriminants* of a primitive, the lists, laws or tuples that it matches on, are flattened
first. Its rule then fires before its other arguments are visited, so a function is flattened once
for each entry and never at a symbolic one. Likewise the condition of an `if` is flattened before
its branches, and the left operand of a connective before its right, which short-circuiting may
discard.
-/

namespace LeanBridge.Flatten
open Lean Meta

/-- A subterm, with the function that replaces it in the enclosing term. -/
structure Discriminant where
  term : Expr
  fill : Expr → Expr

/-- The positions of a primitive's discriminants, counted from its last argument. -/
def discriminantPositions : Name → (arity : Nat) → List Nat
  | ``len, 2 | ``sum, 1 | ``prod, 1 | ``maximum, 1 | ``minimum, 1 | ``argmax, 1 | ``reversed, 2
  | ``transpose, 2 | ``sorted, 3 | ``toSet, 3 | ``insert, 4 | ``present, 3 | ``Prod.fst, 3
  | ``Prod.snd, 3 | ``Option.isSome, 2 | ``Option.isNone, 2 | ``Law.support, 2 | ``Law.outcomes, 2 => [0]
  | ``map, 4 | ``filter, 3 | ``flatMap, 4 | ``concat, 3 | ``Law.expect, 3 | ``Always, 3
  | ``Membership.mem, 5 | ``And, 2 | ``Or, 2 => [1]
  | ``dot, 2 | ``Same, 4 | ``itemOr, 4 | ``range, 2 => [1, 0]
  | ``zipWith, 6 => [2, 1]
  | ``slice, 5 => [3]
  | ``sliceIndices, 4 => [2, 1]
  | _, _ => []

def getArgument (e : Expr) (position : Nat) : Discriminant where
  term := e.getRevArg! position
  fill term := mkAppRev e.getAppFn (e.getAppRevArgs.set! position term)

/-- For `∀ x, guard → body` and `∃ x, guard ∧ body`: the guard and the body, which are open in `x`,
and the statement with another guard. -/
def matchGuardedQuantifier? (e : Expr) : Option (Expr × Expr × (Expr → Expr)) :=
  match e with
  | .forallE x type (.forallE h guard body hi) xi =>
    if body.hasLooseBVar 0 then none
    else some (guard, body.lowerLooseBVars 1 1, fun guard => .forallE x type (.forallE h guard body hi) xi)
  | .app quantifier (.lam x type conjunction xi) => do
    guard (quantifier.isAppOfArity ``Exists 1)
    let (guard, body) ← conjunction.and?
    some (guard, body, fun guard => .app quantifier (.lam x type (mkAnd guard body) xi))
  | _ => none

def getDiscriminants (e : Expr) : MetaM (List Discriminant) := do
  if e.isArrow then
    unless ← isProp e.bindingDomain! <&&> isProp e.bindingBody! do return []
    return [{ term := e.bindingDomain!, fill := (e.updateForallE! · e.bindingBody!) }]
  if let some (guard, _, withGuard) := matchGuardedQuantifier? e then
    unless guard.isAppOfArity ``Membership.mem 5 && !(guard.getRevArg! 1).hasLooseBVars do return []
    let domain := getArgument guard 1
    return [{ domain with fill := withGuard ∘ domain.fill }]
  if let some (type, _, _) := e.eq? then
    unless [``List, ``Prod, ``Option, ``Bool, ``Label].any type.isAppOf do return []
    return [1, 0].map (getArgument e)
  let .const name _ := e.getAppFn | return []
  return (discriminantPositions name e.getAppNumArgs).map (getArgument e)

/-- The `if` that determines `e`: `e` itself, or an operand of an index such as `(if c then 0 else
1) + 1`. -/
partial def findIte? (e : Expr) : Option Discriminant := do
  if e.isAppOfArity ``ite 5 then return { term := e, fill := id }
  let operands := if e.isAppOfArity ``HAdd.hAdd 6 || e.isAppOfArity ``HSub.hSub 6 then [1, 0]
    else if e.isAppOfArity ``Option.some 2 then [0] else []
  operands.findSome? fun position => do
    let operand := getArgument e position
    let inner ← findIte? operand.term
    return { inner with fill := operand.fill ∘ inner.fill }

def Discriminant.context (discriminant : Discriminant) : MetaM Expr := do
  withLocalDeclD `s (← inferType discriminant.term) fun s => mkLambdaFVars #[s] (discriminant.fill s)

/-- Distributes the primitive over the `if` that determines its discriminant. -/
def Discriminant.split (discriminant : Discriminant) : MetaM (Option Simp.Result) := do
  let some choice := findIte? discriminant.term | return none
  let_expr ite _ c decidable a b := choice.term | return none
  let combined := { choice with fill := discriminant.fill ∘ choice.fill }
  return some { expr := ← mkAppOptM ``ite #[none, c, decidable, combined.fill a, combined.fill b]
                proof? := ← mkAppOptM ``apply_ite #[none, none, ← combined.context, c, decidable, a, b] }

/-- Flattens the discriminant or, if it is already flat, splits on it. -/
def Discriminant.simplify (discriminant : Discriminant) : SimpM (Option Simp.Result) := do
  let r ← Simp.simp discriminant.term
  if r.expr == discriminant.term then return ← discriminant.split
  let proof? ← r.proof?.mapM fun h => do mkCongrArg (← discriminant.context) h
  return some { expr := discriminant.fill r.expr, proof? }

/-- Whether `e` is one of a few numerals, as the result of `argmax` is. -/
partial def isDiscrete (e : Expr) : Bool :=
  match_expr e with
  | ite _ _ _ a b => isDiscrete a && isDiscrete b
  | HAdd.hAdd _ _ _ _ a b => isDiscrete a && (rat? b).isSome
  | _ => (rat? e).isSome

/-- Decides a relation between discrete numbers case by case, which leaves only their conditions. -/
def compareCases : Simp.Simproc := fun e => do
  let operands := match e.getAppFn.constName?, e.getAppNumArgs with
    | ``Eq, 3 | ``LE.le, 4 | ``LT.lt, 4 | ``PowDefined, 2 => [1, 0].map (getArgument e)
    | ``IsInt, 1 | ``IsNat, 1 => [getArgument e 0]
    | _, _ => []
  unless operands.all (isDiscrete ·.term) do return .continue
  return (← operands.findSomeM? (·.split)).elim .continue .visit

/-- Reduces `len` and `itemOr` on a list literal in one step, and normalizes Boolean equations. -/
def reduceLiteral (e : Expr) : OptionT SimpM Simp.Result := do
  let length (α xs : Expr) (n : Nat) : MetaM Expr := do
    mkExpectedTypeHint (← mkEqRefl (mkRawNatLit n)) (← mkEq (mkApp2 (mkConst ``List.length [0]) α xs) (mkRawNatLit n))
  match_expr e with
  | len α xs =>
    let some (_, entries) := xs.listLit? | failure
    let n := entries.length
    return { expr := mkNatLiteral n
             proof? := mkApp4 (mkConst ``len_of_length) α xs (mkRawNatLit n) (← length α xs n) }
  | itemOr α other xs index =>
    let (some (_, entries), some i) := (xs.listLit?, index.int?) | failure
    let size := entries.length
    guard (-size ≤ i && i < size)
    let n := (i % size).toNat
    let entry := entries[n]!
    let lemma := mkAppN (mkConst ``itemOr_of_index) #[α, entry, xs, other, index, mkRawNatLit size,
      mkRawNatLit n, ← length α xs size, ← mkEqRefl (← mkSome α entry)]
    return { expr := entry, proof? := Expr.app lemma (← mkKernelDecideProof (← inferType lemma).bindingDomain!) }
  | Eq type a b =>
    guard (type.isConstOf ``Bool && !b.isConstOf ``true)
    let proof := mkApp2 (mkConst ``bool_eq) a b
    return { expr := (← inferType proof).appArg!, proof? := proof }
  | _ => failure

def simpPrimitive : Simp.Simproc := fun e => do
  let discriminants ← getDiscriminants e
  if discriminants.isEmpty then return .continue
  if let some r ← discriminants.findSomeM? (·.simplify) then return .visit r
  if let some r ← (reduceLiteral e).run then return .visit r
  Simp.rewritePost (rflOnly := false) e

/-- Flattens an `if`, visiting only the branch that a decided condition selects. -/
def simpIte : Simp.Simproc := fun e => do
  let_expr f@ite α c decidable a b := e | return .continue
  let rc ← Simp.simp c
  let decided (lemma : Name) (chosen : Expr) : SimpM Simp.Step := do
    let proof := mkApp6 (mkConst lemma f.constLevels!) α c decidable a b (← rc.getProof)
    return .visit { expr := chosen, proof? := proof }
  if rc.expr.isTrue then return ← decided ``ite_cond_eq_true a
  if rc.expr.isFalse then return ← decided ``ite_cond_eq_false b
  let (ra, rb) := (← Simp.simp a, ← Simp.simp b)
  if rc.expr == c && ra.expr == a && rb.expr == b then return .continue
  let newInstance := (← synthInstance? (.app (mkConst ``Decidable) rc.expr)).getD
    (.app (mkConst ``Classical.propDecidable) rc.expr)
  return .visit {
    expr := mkApp5 f α rc.expr newInstance ra.expr rb.expr
    proof? := mkAppN (mkConst ``ite_eq_ite f.constLevels!) #[α, c, rc.expr, decidable, newInstance,
      a, ra.expr, b, rb.expr, ← rc.getProof, ← ra.getProof, ← rb.getProof] }

/-- Turns a quantifier over the lists `v` of length 3 into quantifiers over `v₀`, `v₁` and `v₂`. -/
def expandVectorQuantifier : Simp.Simproc := fun e => do
  let some (guard, body, _) := matchGuardedQuantifier? e | return .continue
  let some (_, length, size) := guard.eq? | return .continue
  let_expr len α v := length | return .continue
  unless v == .bvar 0 && !size.hasLooseBVars do return .continue
  let r ← Simp.simp size
  let some n := r.expr.nat?.filter (· ≤ maxLiteralLength) | return .continue
  let binder := if e.isForall then e else e.appArg!
  let p := Expr.lam binder.bindingName! binder.bindingDomain! body .default
  let name (i : Nat) := binder.bindingName!.appendAfter i.toSubscriptString
  let expanded ← withLocalDeclsDND ((Array.range n).map (name ·, α)) fun entries => do
    let inner := p.beta #[← mkListLit α entries.toList]
    if e.isForall then mkForallFVars entries inner
    else entries.foldrM (init := inner) fun x inner => do mkAppM ``Exists #[← mkLambdaFVars #[x] inner]
  let lemma := mkConst (if e.isForall then ``all_of_length else ``any_of_length)
  let proof := mkApp5 lemma α p size (mkRawNatLit n) (← r.getProof)
  return .visit { expr := expanded, proof? := ← mkExpectedTypeHint proof (← mkEq e expanded) }

end LeanBridge.Flatten
