import Lean.Elab.Tactic.Grind
import Lean.Elab.Tactic.Meta
import LeanBridge.Checkers.Calculus.Denotation
import LeanBridge.Tactic.Flatten.Evaluate
import LeanBridge.Tactic.Functions

/-!
# Reification of terms as expressions, and the inverse

Both directions compose the lemmas of `Checkers.Calculus.Denotation`. A subterm without the variable
becomes a constant, and an unsupported subterm becomes an `Fn.other`, so reification never fails.
-/

namespace LeanBridge.Calculus
open Lean Meta Flatten

/-- An expression, with a proof that it denotes a term or a proposition. -/
structure Reified where
  fn : Fn
  quoted : Expr
  term : Expr
  proof : Expr
  deriving Inhabited

structure ReifyM.State where
  constants : Array Expr := #[]
  others : Array Expr := #[]
  cache : Std.HashMap (Expr × Expr) Reified := {}

structure ReifyM.Context where
  /-- A placeholder for the `Env` until it is complete. -/
  ρ : Expr
  /-- The variable, or the point at which to write. -/
  x : Expr

abbrev ReifyM := ReaderT ReifyM.Context (StateRefT ReifyM.State MetaM)

def closeByGrind (goal : MVarId) : MetaM Unit := do
  let (rest, _) ← Elab.runTactic goal (← `(tactic| grind only)) { errToSorry := false }
  unless rest.isEmpty do throwError "`grind` left a goal"

/-- If the sum `a` is the numeral `b` wherever no denominator is `0`, as when probabilities sum to 1:
that condition, and a proof. Sign tests cannot decide an equation that holds on a whole interval. -/
def identity? (a b : Expr) : OptionT MetaM (Expr × Expr) := do
  guard (a.isAppOf ``HAdd.hAdd && (rat? b).any (· != 0) && (a.find? (·.isAppOf ``ite)).isNone)
  let denominators ← IO.mkRef ([] : List Expr)
  a.forEach fun part => do
    if part.isAppOfArity ``HDiv.hDiv 6 && !part.hasLooseBVars && (rat? part.appArg!).isNone then
      denominators.modify (·.insert part.appArg!)
  let defined := mkAndN (← (← denominators.get).mapM fun d => return mkNot (← mkEq d (mkNatLiteral 0)))
  let proof ← mkFreshExprMVar (← mkArrow defined (← mkEq a b))
  OptionT.mk (observing? (closeByGrind proof.mvarId!))
  return (defined, ← instantiateMVars proof)

namespace ReifyM

def run {α : Type} (action : ReifyM α) : MetaM α :=
  withLocalDeclD `ρ (mkConst ``Env) fun ρ => withLocalDeclD `x realType fun x =>
    (action ⟨ρ, x⟩).run' {}

def atPoint (x : Expr) : ReifyM Reified → ReifyM Reified := withReader ({ · with x })

/-- Substitutes the collected `Env` for its placeholder in `e`. -/
def instantiateEnv (e : Expr) : ReifyM Expr := do
  let state ← get
  return e.replaceFVar (← read).ρ <| mkApp2 (mkConst ``Env.mk)
    (← mkListLit realType state.constants.toList)
    (← mkListLit (← mkArrow realType realType) state.others.toList)

/-- The proof of `r`, generalised over the variable. -/
def forAll (r : Reified) : ReifyM Expr := do mkLambdaFVars #[(← read).x] r.proof

/-- Applies a lemma to its operands and to any `extra` arguments. -/
def node (fn : Fn) (lemma : Name) (operands : List Reified) (extra : Array Expr := #[]) :
    ReifyM Reified := do
  let { ρ, x } ← read
  let args := #[ρ, x] ++ (operands.flatMap fun r => [r.quoted, r.term, r.proof]).toArray ++ extra
  let type ← instantiateForall (← getConstInfo lemma).type args
  return { fn, quoted := type.appFn!.appArg!, term := type.appArg!, proof := mkAppN (mkConst lemma) args }

/-- The index of `c` among the constants, and the lemma arguments that prove the lookup. -/
def internConstant (c : Expr) : ReifyM (Nat × Array Expr) := do
  unless (← get).constants.contains c do modify fun s => { s with constants := s.constants.push c }
  let i := (← get).constants.idxOf c
  return (i, #[mkRawNatLit i, c, ← mkEqRefl (← mkSome realType c)])

def constant (c : Expr) : ReifyM Reified := do
  if let some n := c.nat? then return ← node (.num n) ``Denotes.num [] #[mkRawNatLit n]
  if let some (.negSucc n) := c.int? then
    return ← node (.neg (.num (n + 1))) ``Denotes.neg [← node (.num (n + 1)) ``Denotes.num [] #[mkRawNatLit (n + 1)]]
  let (i, args) ← internConstant c
  node (.const i) ``Denotes.const [] args

def otherAt (i : Nat) (f : Expr) : ReifyM Reified := do
  node (.other i) ``Denotes.other [] #[mkRawNatLit i, f, ← mkEqRefl (← mkSome (← inferType f) f)]

def other (e : Expr) : ReifyM Reified := do
  let f ← mkLambdaFVars #[(← read).x] e
  let i ← modifyGet fun s => (s.others.size, { s with others := s.others.push f })
  otherAt i f

def decidable (p : Expr) : MetaM Expr :=
  return (← synthInstance? (.app (mkConst ``Decidable) p)).getD (.app (mkConst ``Classical.propDecidable) p)

/-- Applies a lemma whose last argument is a closed fact, if the kernel evaluates that fact to true. -/
def discharge? (lemma : Expr) : OptionT MetaM Expr := do
  let fact := (← inferType lemma).bindingDomain!
  guard (!fact.hasFVar && (← evaluateProp fact).expr.isTrue)
  return .app lemma (← mkKernelDecideProof fact)

/-- An equation that turns a real power into simpler operations. -/
def simplerPower? (base exponent : Expr) : OptionT MetaM Expr := do
  let rule (name : Name) (args : Array Expr) := discharge? (mkAppN (mkConst name) (#[base, exponent] ++ args))
  if let some power := base.app1? ``LeanBridge.exp then
    return mkApp2 (mkConst ``Real.exp_rpow) power exponent
  let some q := rat? exponent | rule ``Rewrite.positive_base #[]
  if q < 0 then rule ``Rewrite.negative_exponent #[← mkRatLiteral (-q)]
  else if q.den == 1 then rule ``Rewrite.natural_exponent #[mkRawNatLit q.num.toNat]
  else if q.den == 2 then rule ``Rewrite.half_exponent #[mkRawNatLit q.num.toNat]
  else failure

def natural? (n : Expr) : Option Nat := n.nat? <|> n.rawNatLit?

/-- For `a * a` or `a ^ 2`: the first lemma or the second, applied to `a`. -/
def square? (e : Expr) (product power : Name) : Option Expr :=
  match_expr e with
  | HMul.hMul _ _ _ _ a b => if a == b then mkApp (mkConst product) a else none
  | HPow.hPow _ type _ _ a n =>
    if type.isConstOf ``Nat && natural? n == some 2 then mkApp (mkConst power) a else none
  | _ => none

/-- A proof of `0 ≤ e` for a sum of squares and absolute values, whose sign a first derivative does not decide. -/
partial def nonneg? (e : Expr) : Option Expr :=
  square? e ``Real.mul_self_nonneg ``Real.sq_nonneg <|>
  match_expr e with
  | abs a => mkApp (mkConst ``Real.abs_nonneg) a
  | HAdd.hAdd _ _ _ _ a b => do mkApp4 (mkConst ``Rewrite.add_nonneg) a b (← nonneg? a) (← nonneg? b)
  | _ => none

def memoize (e : Expr) (action : ReifyM Reified) : ReifyM Reified := withIncRecDepth do
  let key := (e, (← read).x)
  if let some r := (← get).cache[key]? then return r
  let r := { ← action with term := e }
  modify fun s => { s with cache := s.cache.insert key r }
  return r

/-- The last arguments of `Denotes.apply`. -/
def functionArguments (f : FunctionSymbol) : MetaM (Array Expr) := return #[toExpr f, f.constant, ← mkEqRefl f.constant]

def mentionsVariable (e : Expr) : ReifyM Bool := do
  return (← read).x.fvarId?.any e.containsFVar

mutual

/-- Reifies a real term. -/
partial def term (e : Expr) : ReifyM Reified := memoize e do
  unless ← mentionsVariable e do return ← constant e
  if e.isFVar then return ← node .var ``Denotes.var []
  let unary (fn : Fn → Fn) (lemma : Name) (a : Expr) (extra : Array Expr := #[]) := do
    let a ← term a
    node (fn a.fn) lemma [a] extra
  let binary (fn : Fn → Fn → Fn) (lemma : Name) (a b : Expr) := do
    let (a, b) := (← term a, ← term b)
    node (fn a.fn b.fn) lemma [a, b]
  let via (equation : Expr) := do unary id ``Denotes.cast (← inferType equation).appArg! #[e, equation]
  if let some equation := (e.app1? ``sqrt).bind (square? · ``Real.sqrt_mul_self ``Real.sqrt_sq_eq_abs) then
    return ← via equation
  if let some (f, a) := FunctionSymbol.call? e then
    return ← unary (.app (.apply f)) ``Denotes.apply a (← functionArguments f)
  match_expr e with
  | HAdd.hAdd _ _ _ _ a b => binary .add ``Denotes.add a b
  | HSub.hSub _ _ _ _ a b => binary .sub ``Denotes.sub a b
  | HMul.hMul _ _ _ _ a b => binary .mul ``Denotes.mul a b
  | HDiv.hDiv _ _ _ _ a b => binary .div ``Denotes.div a b
  | Max.max _ _ a b => binary .max ``Denotes.max a b
  | Min.min _ _ a b => binary .min ``Denotes.min a b
  | Neg.neg _ _ a => unary .neg ``Denotes.neg a
  | Inv.inv _ _ a => unary (.app .inv) ``Denotes.inv a
  | abs a => unary (fun a => .max a (.neg a)) ``Denotes.abs a
  | floor a =>
    let (a, fallback) := (← term a, ← other e)
    node (.floor a.fn fallback.fn) ``Denotes.floor [a, fallback]
  | floorDiv a b => via (mkApp2 (mkConst ``Real.floorDiv_def) a b)
  | HMod.hMod _ _ _ _ a b => via (mkApp2 (mkConst ``Real.mod_def) a b)
  | ite _ p instance_ a b =>
    let (g, a, b) := (← condition p, ← term a, ← term b)
    node (.cond g.fn a.fn b.fn) ``DenotesProp.ite [g, a, b] #[instance_]
  | HPow.hPow _ type _ _ a b =>
    unless type.isConstOf ``Real do
      let some n := natural? b |>.filter fun _ => type.isConstOf ``Nat | return ← other e
      return ← unary (.app (.npow n)) ``Denotes.npow a #[mkRawNatLit n]
    if let some equation ← (simplerPower? a b).run then return ← via equation
    if let some equation ← (discharge? (mkApp2 (mkConst ``Rewrite.fractional_exponent) a b)).run then
      let (i, args) ← internConstant b
      let power ← unary (.app (.power i)) ``Denotes.power a args
      return ← node power.fn ``Denotes.cast [power] #[e, equation]
    let (a, b, fallback) := (← term a, ← term b, ← other e)
    node (.cond a.fn (.app (.apply .exp) (.mul b.fn (.app (.apply .log) a.fn))) fallback.fn) ``Denotes.pow [a, b, fallback]
  | _ => other e

/-- Reifies a proposition. -/
partial def condition (p : Expr) : ReifyM Reified := memoize p do
  if p.isTrue then return ← node .yes ``DenotesProp.yes []
  if p.isFalse then return ← node .no ``DenotesProp.no []
  let uninterpreted : ReifyM Reified := do
    let instance_ ← decidable p
    let indicator := mkApp5 (mkConst ``ite [1]) realType p instance_ (← mkRatLiteral 1) (← mkRatLiteral (-1))
    let g ← if ← mentionsVariable p then other indicator else constant indicator
    node g.fn ``DenotesProp.indicator [] #[g.quoted, p, instance_, g.proof]
  unless ← mentionsVariable p do return ← uninterpreted
  let via (lemma : Name) (args : Array Expr) : ReifyM Reified := do
    let equivalence := mkAppN (mkConst lemma) args
    let g ← condition (← inferType equivalence).appArg!
    node g.fn ``DenotesProp.cast [g] #[p, equivalence]
  let choice (lemma : Name) (args : Array Expr) (g t e : Expr) : ReifyM Reified := do
    let (g, t, e) := (← condition g, ← condition t, ← condition e)
    let r ← node (.cond g.fn t.fn e.fn) ``DenotesProp.cond [g, t, e]
    node r.fn ``DenotesProp.cast [r] #[p, mkAppN (mkConst lemma) args]
  let (yes, no) := (mkConst ``True, mkConst ``False)
  if let some (a, b) := p.arrow? then
    if ← isProp a then return ← choice ``Rewrite.implies #[a, b] a b yes
  match_expr p with
  | Not a => choice ``Rewrite.not #[a] a no yes
  | And a b => choice ``Rewrite.and #[a, b] a b no
  | Or a b => choice ``Rewrite.or #[a, b] a yes b
  | Iff a b => choice ``Rewrite.iff #[a, b] a b (mkNot b)
  | LT.lt type _ a b =>
    unless type.isConstOf ``Real do return ← uninterpreted
    let (a, b) := (← term a, ← term b)
    node (.sub b.fn a.fn) ``Denotes.lt [a, b]
  | LE.le type _ a b =>
    unless type.isConstOf ``Real do return ← uninterpreted
    if let (some 0, some proof) := (a.nat?, nonneg? b) then via ``Rewrite.nonneg #[b, proof]
    else via ``Rewrite.le #[a, b]
  | Eq type a b =>
    unless type.isConstOf ``Real do return ← uninterpreted
    if let some (defined, proof) ← (identity? a b).run then via ``Rewrite.identity #[a, b, defined, proof]
    else via ``Rewrite.eq #[a, b]
  | IsInt a => via ``Rewrite.isInt #[a]
  | PowDefined a b => via ``Rewrite.powDefined #[a, b]
  | _ => uninterpreted

end

mutual

/-- Writes an expression as a term. -/
partial def write (e : Fn) : ReifyM Reified := withIncRecDepth do
  let apply (lemma : Name) (operands : List Fn) (extra : Array Expr := #[]) := do
    node e lemma (← operands.mapM write) extra
  match e with
  | .var => apply ``Denotes.var []
  | .num n => apply ``Denotes.num [] #[mkRawNatLit n]
  | .const i => apply ``Denotes.const [] (← internConstant (← get).constants[i]!).2
  | .other i => otherAt i (← get).others[i]!
  | .neg a => apply ``Denotes.neg [a]
  | .add a (.neg b) => apply ``Denotes.sub [a, b]
  | .add a b => apply ``Denotes.add [a, b]
  | .mul a (.app .inv b) => apply ``Denotes.div [a, b]
  | .mul a b => apply ``Denotes.mul [a, b]
  | .max a b => apply ``Denotes.max [a, b]
  | .app .inv a => apply ``Denotes.inv [a]
  | .app (.apply f) a => apply ``Denotes.apply [a] (← functionArguments f)
  | .app (.npow n) a => apply ``Denotes.npow [a] #[mkRawNatLit n]
  | .app (.power i) a => apply ``Denotes.power [a] (← internConstant (← get).constants[i]!).2
  | .cond g t f =>
    let g ← writeCondition g
    node e ``DenotesProp.ite [g, ← write t, ← write f] #[← decidable g.term]

/-- Writes a condition as a proposition. -/
partial def writeCondition (e : Fn) : ReifyM Reified := do
  match e with
  | .cond g t f => node e ``DenotesProp.cond (← [g, t, f].mapM writeCondition)
  | .add b (.neg a) => node e ``Denotes.lt [← write a, ← write b]
  | _ => node e ``Denotes.positive [← write e]

end

end ReifyM
end LeanBridge.Calculus
