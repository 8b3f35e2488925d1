import LeanBridge.Checkers.Quantified.Logic
import LeanBridge.Tactic.Auto.Programs
import LeanBridge.Tactic.Auto.Shapes
import LeanBridge.Tactic.Functions

/-!
# A goal as a first-order formula

The search sees a flattened goal as a table of nodes. What is not arithmetic or logic (an `if`, a
sum of symbolic length, a recursive call, or anything else) becomes a *symbol*: a closed function of
real parameters, with a proved *law* that unfolds it once, where there is one.

## The table

Nodes are separated by `;`. Each is a head and the indices of earlier nodes, separated by spaces.
-/

namespace LeanBridge.Auto
open Lean Meta

structure Reading where
  rows : Array String := #[]
  cache : ExprMap Nat := {}
  symbols : Array Expr := #[]

abbrev ReadM := StateRefT Reading MetaM

def real : Expr := mkConst ``Real

def emit (head : String) (arguments : Array Nat := #[]) : ReadM Nat :=
  modifyGet fun s => (s.rows.size, { s with rows := s.rows.push (arguments.foldl (s!"{·} {·}") head) })

/-- Replaces by parameters the variables and optima of `e`, and outside binders the numbers that a recursive
call or a range takes. -/
partial def generalize (outside : Bool) (e : Expr) : StateRefT (Array (Expr × Expr × Bool)) MetaM Expr := do
  let parameter (e : Expr) (shared : Bool) : StateRefT (Array (Expr × Expr × Bool)) MetaM Expr := do
    if shared then if let some (p, _) := (← get).find? fun (_, v, s) => s && v == e then return p
    let p := mkFVar (← mkFreshFVarId)
    modify (·.push (p, e, shared))
    return p
  if let some optimum := e.find? fun part => isOptimum part && !part.hasLooseBVars then
    return ← withLocalDeclD `optimum real fun x => do
      let body ← generalize outside (e.replace fun part => if part == optimum then x else none)
      modify (·.map fun (p, value, shared) => (p, value.replaceFVar x optimum, shared))
      return body
  if outside && e.isApp && !e.isAppOf ``ite then
    let takesParameters := [``range, ``List.cons, ``Prod.mk].any e.isAppOf || (← isCall e)
    return mkAppN e.getAppFn (← e.getAppArgs.mapM fun a => do
      if takesParameters && (← inferType a) == real then parameter a false else generalize true a)
  let variables := (collectFVars {} e).fvarIds.map mkFVar
  return e.replaceFVars variables (← variables.mapM (parameter · true))

/-- The symbol that stands for `e`, and its arguments. -/
def symbolOf (e : Expr) : ReadM (Nat × Array Expr) := do
  let (body, parameters) ← (generalize true e).run #[]
  let function := parameters.foldl (fun f _ => .lam `x real f .default) (body.abstract (parameters.map (·.1)))
  let index := ((← get).symbols.idxOf? function).getD (← get).symbols.size
  if index == (← get).symbols.size then modify fun s => { s with symbols := s.symbols.push function }
  return (index, parameters.map (·.2.1))

/-- The head and the arguments of an operation that the search interprets. -/
def operation? (e : Expr) : Option (String × Array Expr) := do
  let args := e.getAppArgs
  let realOperation (head : String) (arity : Nat) :=
    if args[0]? == some real then some (head, args.extract (args.size - arity)) else none
  match ← e.getAppFn.constName? with
  | ``OfNat.ofNat => realOperation s!"number:{← e.nat?}" 0
  | ``HAdd.hAdd => realOperation "add" 2
  | ``HSub.hSub => realOperation "sub" 2
  | ``HMul.hMul => realOperation "mul" 2
  | ``HDiv.hDiv => realOperation "div" 2
  | ``HMod.hMod => realOperation "mod" 2
  | ``Neg.neg => realOperation "neg" 1
  | ``Inv.inv => realOperation "inv" 1
  | ``Max.max => realOperation "max" 2
  | ``Min.min => realOperation "min" 2
  | ``Eq => realOperation "eq" 2
  | ``LE.le => realOperation "le" 2
  | ``LT.lt => realOperation "lt" 2
  | ``HPow.hPow =>
    if args[1]! == real then realOperation "pow" 2
    else some (s!"npow:{← e.appArg!.nat? <|> e.appArg!.rawNatLit?}", #[args[4]!])
  | ``Membership.mem => guard (args[3]!.isAppOfArity ``range 2); some ("inRange", #[args[4]!] ++ args[3]!.getAppArgs)
  | name =>
    guard ([``And, ``Or, ``Not, ``Iff, ``True, ``False, ``IsInt, ``IsNat, ``PowDefined, ``abs, ``floor, ``floorDiv,
      ``gcd, ``pi].contains name || (FunctionSymbol.call? e).isSome)
    some (name.getString!, args)

/-- Adds a number or a proposition to the table. -/
partial def read (e : Expr) : ReadM Nat := do
  let e := e.headBeta.consumeMData
  if let some row := (← get).cache[e]? then return row
  let row ← do
    if let some (head, arguments) := operation? e <|> programOperation? e then return ← memoize e (← emit head (← arguments.mapM read))
    match e with
    | .forallE name type body _ =>
      if type == real then quantifier "forall" name body
      else if !body.hasLooseBVars && (← isProp type) then emit "implies" #[← read type, ← read body]
      else symbol e
    | .app (.app (.const ``Exists _) type) (.lam name _ body _) =>
      if type == real then quantifier "exists" name body else symbol e
    | .lam name _ body _ => quantifier "fun" name body
    | _ => symbol e
  memoize e row
where
  memoize (e : Expr) (row : Nat) : ReadM Nat := modifyGet fun s => (row, { s with cache := s.cache.insert e row })
  quantifier (head : String) (name : Name) (body : Expr) : ReadM Nat :=
    withLocalDeclD name real fun x => do
      let bound ← memoize x (← emit s!"var:{name.eraseMacroScopes.toString (escape := false)}")
      emit head #[bound, ← read (body.instantiate1 x)]
  symbol (e : Expr) : ReadM Nat := do
    let (index, arguments) ← symbolOf e
    emit s!"{if ← isProp e then "holds" else "call"}:{index}" (← arguments.mapM read)

/-- Turns quantifiers over `ℕ` and `ℤ` into quantifiers over `ℝ`. -/
def castQuantifiers (e : Expr) : MetaM Simp.Result := do
  let pre : Simp.Simproc := fun e => do
    let binder := if e.isAppOfArity ``Exists 2 then e.appArg! else e
    unless e.isBinding || [``Exists, ``And, ``Or, ``Not, ``Iff].any e.isAppOf do return .done { expr := e }
    unless binder.isBinding && !e.isLambda do return .continue
    let type := binder.bindingDomain!
    let some (universal, existential) := [(``Nat, ``Logic.forall_nat, ``Logic.exists_nat),
      (``Int, ``Logic.forall_int, ``Logic.exists_int)].lookup (type.constName?.getD .anonymous) | return .continue
    withLocalDeclD `n type fun n => withLocalDeclD binder.bindingName! real fun x => do
      let body := (binder.bindingBody!.instantiate1 n).replace fun t =>
        if (t.isAppOfArity ``Nat.cast 3 || t.isAppOfArity ``Int.cast 3) && t.appArg! == n then x else none
      if body.containsFVar n.fvarId! then return .done { expr := e }
      let guard := Expr.app (mkConst (if type.isConstOf ``Nat then ``IsNat else ``IsInt)) x
      let expr ← if e.isForall then mkForallFVars #[x] (← mkArrow guard body)
        else pure (mkApp2 (mkConst ``Exists [1]) real (← mkLambdaFVars #[x] (mkAnd guard body)))
      let rule := mkConst (if e.isForall then universal else existential)
      return .visit { expr, proof? := some (.app rule (← mkLambdaFVars #[x] body)) }
  return (← Simp.main e (← Simp.mkContext { dsimp := false }) (methods := { pre })).1

/-- Flattens each conjunct of a verdict's statement separately, which preserves its propositional structure. -/
partial def prepare (e : Expr) : MetaM Simp.Result := do
  match_expr e with
  | And p q => Simp.mkCongr (← Simp.mkCongrArg e.getAppFn (← prepare p)) (← prepare q)
  | Not p => Simp.mkCongrArg e.getAppFn (← prepare p)
  | _ =>
    let flat ← flattenShapes e
    flat.mkEqTrans (← castQuantifiers flat.expr)

/-- The law of a sum, a product or a length over a range. -/
def rangeLaw? (e : Expr) : OptionT MetaM Expr := do
  let some (plain, mapped) := [(``sum, ``Logic.sum_snoc, ``Logic.sum_map_snoc), (``len, ``Logic.len_snoc, .anonymous),
    (``prod, ``Logic.prod_snoc, ``Logic.prod_map_snoc)].lookup (e.getAppFn.constName?.getD .anonymous) | failure
  let (entries, snoc) := match_expr e.appArg! with
    | map _ _ entries f => (entries, Expr.app (mkConst mapped) f)
    | _ => (e.appArg!, mkConst plain)
  let_expr range a b := entries | failure
  guard (!snoc.isAppOf .anonymous)
  let (fold, step) ← forallTelescope (← inferType snoc) fun variables equation => do
    let folded := equation.appArg!.appFn!.appArg!
    withLocalDeclD `s real fun s => do
      return (← mkLambdaFVars #[variables[0]!] folded,
        ← mkLambdaFVars #[s, variables[1]!] (mkApp2 equation.appArg!.appFn!.appFn! s equation.appArg!.appArg!))
  let empty := Flatten.mkNatLiteral (if e.isAppOf ``prod then 1 else 0)
  return mkAppN (mkConst ``Logic.range_cases) #[fold, empty, step, ← mkEqRefl empty, snoc, a, b]

/-- The first recursive call in `e`. -/
partial def call? (env : Environment) (e : Expr) : Option Expr :=
  if (e.getAppFn.constName?.bind (Flatten.findGenerated? env)).isSome then e else e.getAppArgs.findSome? (call? env)

/-- The proof that `e` equals itself with `call` unrolled, flattened. The entries of a list share it through `cache`. -/
def proveUnrolling (cache : IO.Ref (ExprMap Expr)) (e : Expr) (parameters : Array Expr) (call := e) : MetaM Expr := do
  let key ← mkLambdaFVars parameters e
  if let some proof := (← cache.get)[key]? then return proof.beta parameters
  let once ← Flatten.unrollCalls call.getAppFn.constName! e
  let flat ← once.mkEqTrans (← flattenShapes once.expr)
  let proof ← mkExpectedTypeHint (← flat.getProof) (← mkEq e flat.expr)
  cache.modify (·.insert key (← mkLambdaFVars parameters proof))
  return proof

/-- The defining equation of a symbol: its kind, the index of the decreasing parameter, and its proof. -/
def law? (cache : IO.Ref (ExprMap Expr)) (e : Expr) (parameters : Array Expr) : OptionT MetaM (String × Nat × Expr) := do
  if let (``ite, #[_, c, decidable, a, b]) := e.getAppFnArgs then
    guard ((← inferType e) == real)
    return ("choice", 0, mkApp4 (mkConst ``Logic.ite_cases) c decidable a b)
  (do return ("range", 1, ← rangeLaw? e)) <|> do
    let some call := call? (← getEnv) e | failure
    let_expr recurse _ _ _ _ measure _ argument := (← Flatten.unfoldHead? call).expr | failure
    let value := if e.isEq && e.appArg!.isConstOf ``true then e.appFn!.appArg! else e
    guard (value == call || [``Prod.fst, ``Prod.snd].any value.isAppOf || value.isAppOf ``lazyApply && value.appArg! == call)
    let some parameterIndex := parameters.idxOf? (← Flatten.run (measure.beta #[argument])).expr | failure
    let step ← if value.isAppOf ``lazyApply then proveUnrolling cache call parameters else proveUnrolling cache e parameters call
    let call := (← inferType step).appFn!.appArg!
    let context ← withLocalDeclD `x (← inferType call) fun x => mkLambdaFVars #[x] (e.replace (if · == call then x else none))
    let inside : Simp.Result := { expr := context.beta #[(← inferType step).appArg!], proof? := ← mkCongrArg context step }
    let flat ← inside.mkEqTrans (← Flatten.run inside.expr)
    let proof ← mkExpectedTypeHint (← flat.getProof) (← mkEq e flat.expr)
    return ("recursion", parameterIndex, ← if ← isProp e then mkAppM ``Eq.to_iff #[proof] else pure proof)

/-- The maximum number of symbols that get a law. -/
def maxLaws : Nat := 1000

/-- Reads a prepared statement and the laws of its symbols. Returns the proofs of those laws. -/
def readProblem (statement : Expr) : ReadM (Array (Option Expr)) := do
  discard <| emit "goal" #[← read statement]
  let mut proofs := #[]
  let cache ← IO.mkRef {}
  for index in [:maxLaws] do
    let some symbol := (← get).symbols[index]? | break
    let found ← liftM <| lambdaTelescope symbol fun parameters e => OptionT.run (m := MetaM) do
      let (kind, parameterIndex, proof) ← law? cache e parameters
      return (kind, parameterIndex, ← mkLambdaFVars parameters proof)
    proofs := proofs.push (found.map (·.2.2))
    if let some (kind, parameterIndex, proof) := found then
      discard <| emit s!"law:{index}:{kind}:{parameterIndex}" #[← read (← Core.betaReduce (← inferType proof))]
  return proofs

end LeanBridge.Auto
