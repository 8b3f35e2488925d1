import LeanBridge.Tactic.Calculus.Antiderivative

/-!
# `evaluate`: derivatives and integrals

These procedures are part of `flatten`. Each takes a flattened function, reifies it as an
expression (`Reify`), and rewrites by a rule of `LeanBridge.Calculus.Rules`:

| the term | if it is closed | if it has free variables |
| --- | --- | --- |
| `derivative` | its value, by `Fn.derivAt` | the symbolic derivative, where that is regular |
| `Differentiable` | `True` or `False` | a condition that suffices |
| `integral` | its exact value, or else an enclosure | its value, for a piecewise polynomial |
| `Integrable` | `True` or `False` | `a ≤ b`, for a piecewise polynomial |
| `∀ x, a ≤ x ∧ x ≤ b → p x` | `True` or `False`, under `evaluate` only | |

A term that they cannot decide is left unchanged.
-/

namespace LeanBridge.Calculus
open Lean Meta Flatten ReifyM

def defaultBits : Nat := 28

/-- Untrusted results of the search in Python. -/
structure Hints where
  /-- Points at which an integrand or a condition changes. -/
  cuts : List ℝ := []
  /-- Pairs of a point and an antiderivative of an integrand around it. -/
  antiderivatives : List (ℝ × (ℝ → ℝ)) := []
  /-- The initial accuracy of an enclosed integral, in bits. It increases if a comparison is undecided. -/
  bits : Nat := defaultBits

/-- Carries the hints to the procedures, as the type of a local variable. -/
def HintsMarker (_ : Hints) : Type := Unit

/-- `Hints`, as terms. -/
structure HintExprs where
  cuts : List Expr := []
  antiderivatives : List (Expr × Expr) := []
  bits : Nat := defaultBits

def hints? : OptionT MetaM HintExprs := do
  let some hints := (← getLCtx).findDeclRev? (·.type.app1? ``HintsMarker) | failure
  let_expr Hints.mk cuts antiderivatives bits := hints | failure
  let entries (list : Expr) := (list.listLit?.map (·.2)).getD []
  return { cuts := entries cuts, bits := bits.nat?.getD defaultBits
           antiderivatives := (entries antiderivatives).map fun pair => (pair.appFn!.appArg!, pair.appArg!) }

/-- Rewrites by a rule, applied to its explicit arguments. -/
def applyRule (rule : Name) (args : Array Expr) (computed : Array Expr := #[]) : ReifyM Simp.Result := do
  let proof := mkAppN (← mkAppM rule args) computed
  return { expr := ← instantiateEnv (← inferType proof).appArg!, proof? := ← instantiateEnv proof }

/-- Extends a rewrite to `deferred b = true` to `True` or `False`, if the kernel evaluates `b`. -/
def evaluateToBool? (r : Simp.Result) : OptionT MetaM Simp.Result := do r.mkEqTrans (← evaluateProp r.expr)

/-- Extends a rewrite to a closed number to a literal, if the number is rational. Fails if the kernel is stuck. -/
def evaluateToValue? (r : Simp.Result) : OptionT MetaM Simp.Result := do
  guard ((← kernelWhnf r.expr).isAppOf ``Quot.mk)
  (do r.mkEqTrans (← evaluateValue realType r.expr)) <|> pure r

def reifyFunction (f : Expr) : ReifyM Reified := do term (f.beta #[(← read).x])
def reifyPredicate (p : Expr) : ReifyM Reified := do condition (p.beta #[(← read).x])

def runProcedure (action : OptionT ReifyM Simp.Result) : SimpM Simp.Step :=
  return (← ReifyM.run action.run).elim .continue .visit

simproc ↓ [flatten] keepDeferred (deferred _) := fun e => return .done { expr := e }

/-! ## At a point -/

simproc [flatten] differentiate (derivative _ _) := fun e => runProcedure do
  let_expr derivative f x := e | failure
  let f ← reifyFunction f
  unless e.hasFVar do
    let r ← applyRule ``Rule.slope #[← forAll f, x]
    let some r ← (evaluateToValue? r).run | failure
    return r
  let regular ← atPoint x (writeCondition f.fn.regularity.simplify)
  let slope ← atPoint x (write f.fn.deriv.simplify)
  applyRule ``Rule.symbolic_deriv #[← forAll f, regular.proof, slope.proof, ← decidable regular.term]
    #[← mkEqRefl regular.quoted, ← mkEqRefl slope.quoted]

simproc [flatten] decideDifferentiable (Differentiable _ _ _) := fun e => runProcedure do
  let_expr Differentiable dom f x := e | failure
  let (dom, f) := (← reifyPredicate dom, ← reifyFunction f)
  unless e.hasFVar do
    return ← OptionT.mk (evaluateToBool? (← applyRule ``Rule.differentiable #[← forAll dom, ← forAll f, x])).run
  let inside ← atPoint x (writeCondition (Rule.interior dom.fn f.fn))
  applyRule ``Rule.symbolic_differentiable #[← forAll dom, ← forAll f, inside.proof] #[← mkEqRefl inside.quoted]

-- An `if` on the value of a derivative, such as a pivot test in Newton's method, is decided before its branches are
-- visited. Otherwise their number would multiply at each step of a recursion.
simproc ↓ [flatten] decideDerivativeCondition (ite _ _ _) := fun e => do
  let_expr f@ite α c decidable a b := e | return .continue
  if c.hasFVar then return .continue
  let flat ← Simp.simp c
  unless flat.expr.getUsedConstants.contains ``Fn.derivAt do return .continue
  let some r ← (evaluateToBool? flat).run | return .continue
  let (lemma, branch) := if r.expr.isTrue then (``ite_cond_eq_true, a) else (``ite_cond_eq_false, b)
  return .visit { expr := branch, proof? := mkApp6 (mkConst lemma f.constLevels!) α c decidable a b (← r.getProof) }

/-! ## Over an interval -/

/-- A function or a condition, with the endpoints of an interval. -/
structure ReifiedInterval where
  body : Reified
  lower : Reified
  upper : Reified
  /-- The first arguments of every rule about an interval. -/
  proofs : Array Expr

def reifyNumber (a : Expr) : ReifyM Reified := atPoint (mkNatLiteral 0) (term a)

def reifyInterval (body : Reified) (a b : Expr) : ReifyM ReifiedInterval := do
  let (lower, upper) := (← reifyNumber a, ← reifyNumber b)
  return { body, lower, upper, proofs := #[← forAll body, lower.proof, upper.proof] }

/-- Whether every branch is a polynomial, whatever the switches are. -/
def Fn.hasPolynomialBranches : Fn → Bool
  | .var => true
  | .neg a | .app (.npow _) a => a.hasPolynomialBranches
  | .add a b | .mul a b | .max a b | .cond _ a b => a.hasPolynomialBranches && b.hasPolynomialBranches
  | .other _ => true
  | e => e.isConstant

/-- Builds a `SubdivisionConfig`. Without `bits` the depth is lower, because an enclosure is tried next. -/
def config (exactComparison : Bool) (bits : Option Nat) (antiderivatives : List Expr := []) : ReifyM Expr := do
  let ρ := (← read).ρ
  let cuts ← ((← hints?.run).getD {}).cuts.mapM fun cut => return (← reifyNumber cut).quoted
  let depth := cuts.length + (← get).cache.fold (init := if bits.isSome then 48 else 12) fun n (e, _) _ =>
    if [``ite, ``Max.max, ``Min.min, ``abs].any e.isAppOf then n + 1 else if e.isAppOf ``floor then n + 8 else n
  return mkAppN (mkConst ``SubdivisionConfig.mk) #[ρ, toExpr exactComparison, mkRawNatLit depth, ← mkListLit (mkConst ``Fn) cuts,
    ← mkListLit (.app (mkConst ``Antiderivative) ρ) antiderivatives, toExpr bits]

/-- Rewrites by `rule` with the first configuration that the kernel can evaluate. -/
def ReifiedInterval.rewriteWithConfigs (span : ReifiedInterval) (rule : Name) (finish : Simp.Result → OptionT MetaM Simp.Result)
    (configs : List (ReifyM Expr)) : OptionT ReifyM Simp.Result :=
  OptionT.mk <| configs.findSomeM? fun config => do (finish (← applyRule rule (span.proofs.push (← config)))).run

simproc [flatten] integrate (integral _ _ _) := fun e => runProcedure do
  let_expr integral f a b := e | failure
  if a == b then return ← applyRule ``Rule.empty #[f, a]
  let span ← reifyInterval (← reifyFunction f) a b
  if e.hasFVar then
    let some area := Rule.symbolicValue span.body.fn span.lower.fn span.upper.fn | failure
    let area ← atPoint (mkNatLiteral 0) (write area)
    return ← applyRule ``Rule.symbolic_integral (span.proofs.push area.proof)
      #[← mkEqRefl (← mkSome (mkConst ``Fn) area.quoted)]
  let hints := (← hints?.run).getD {}
  let known ← hints.antiderivatives.filterMapM fun (sample, F) => do
    unless ← ReifyM.isTrue (mkAnd (← mkLt a sample) (← mkLt sample b)) do return none
    (antiderivative? span.body.fn sample F).run
  let exact := if span.body.fn.hasPolynomialBranches || !known.isEmpty then [config true none known] else []
  span.rewriteWithConfigs ``Rule.integral evaluateToValue? (exact ++ [config true hints.bits known, config false hints.bits])

simproc [flatten] decideIntegrable (Integrable _ _ _) := fun e => runProcedure do
  let_expr Integrable f a b := e | failure
  let span ← reifyInterval (← reifyFunction f) a b
  if e.hasFVar then
    guard (Rule.symbolicValue span.body.fn span.lower.fn span.upper.fn).isSome
    return ← applyRule ``Rule.symbolic_integrable span.proofs #[eagerReflBoolTrue]
  span.rewriteWithConfigs ``Rule.integrable evaluateToBool? [config true (some 0), config false (some 0)]

simproc [flatten] decideOnInterval (∀ _ : ℝ, _) := fun e => runProcedure do
  discard <| OptionT.mk hints?.run
  let .forallE name type rest info := e | failure
  let some (inside, body) := (matchGuardedQuantifier? e).map (fun (inside, body, _) => (inside, body))
    <|> rest.not?.map (·, mkConst ``False) | failure
  let some (low, high) := inside.and? | failure
  let_expr LE.le _ _ a first := low | failure
  let_expr LE.le _ _ second b := high | failure
  guard (type.isConstOf ``Real && first == .bvar 0 && second == .bvar 0)
  guard (!a.hasLooseBVars && !b.hasLooseBVars)
  unless body.hasLooseBVars do return ← applyRule ``Rule.all_constant #[a, b, body]
  guard !e.hasFVar
  let span ← reifyInterval (← reifyPredicate (.lam name type body info)) a b
  span.rewriteWithConfigs ``Rule.all evaluateToBool? [config true (some 0)]

open Elab Tactic in
/-- Proves a goal with derivatives, integrals or conditions on a closed interval: it runs `flatten`,
and the kernel evaluates what is left. `evaluate { cuts := [pi / 2] }` passes `Hints`. -/
elab "evaluate" hintSyntax:(ppSpace colGt term)? : tactic => withMainContext do
  let hintTerm ← hintSyntax.elim `({}) pure
  let hints ← instantiateMVars (← elabTermEnsuringType hintTerm (mkConst ``Hints))
  let hints := mkAppN hints.getAppFn (← hints.getAppArgs.mapM fun field => do
    if (← inferType field).isConstOf ``Nat then pure field else return (← Flatten.run field).expr)
  let flattened (e : Expr) := withLocalDeclD `hints (.app (mkConst ``HintsMarker) hints) fun _ => Flatten.run e
  let some goal ← rewriteTarget (← getMainGoal) flattened | replaceMainGoal []
  let rest ← instantiateMVars (← goal.getType)
  if rest.isFalse then throwError "evaluation shows that the goal is false"
  let some instance_ ← synthInstance? (.app (mkConst ``Decidable) rest)
    | throwError "a derivative, an integral or its domain is out of reach"
  goal.assign (mkApp3 (mkConst ``of_decide_eq_true) rest instance_ eagerReflBoolTrue)
  replaceMainGoal []

end LeanBridge.Calculus
