import Lean.Environment
import LeanBridge.Tactic.Instances
import Worker.Trusted.Protocol

/-!
# Decoding the terms that Python sends

A term is a list of tokens in prefix order, so nothing in it is parsed as Lean or run.

| token | followed by | meaning |
| --- | --- | --- |
| `12`, `5e-1` | | a real numeral |
| `'12` | | a natural number literal |
| `#2` | | the variable of the third binder from the outside |
| `λ`, `∀` | a name, a type, the body | a binder |
| `→` | two terms | an implication or a function type |
| `@` | two terms | an application of a variable |
| `[` | a count, a type, the entries | a list |
| `!add` | its arguments | a shorthand of `LeanBridge.Shorthand` |
| `.f`, `:f` | its arguments | a definition of the statement; of the prelude |
| any other name | its arguments, except instances | a constant of `LeanBridge` or of core |
-/

open Lean LeanBridge.Instances

namespace Worker

/-- The term that a token denotes, and the source of each argument. -/
structure Head where
  term : Expr
  /-- For each argument: the class whose instance it is, or `none` if it is decoded. -/
  arguments : Array (Option Name)

/-- Resolves the tokens that name constants of the library. -/
structure TokenTable where
  env : Environment
  /-- `Direct` or `Ordinary`. -/
  shorthands : Name
  /-- The tokens that have been resolved. -/
  cache : IO.Ref (Std.HashMap String Head)

private structure Decoder extends TokenTable where
  tokens : Array String
  position : IO.Ref Nat
  /-- The definitions of this request, by token. -/
  definitions : Std.HashMap String Head

def Head.ofType (term type : Expr) : Head :=
  let rec go : Expr → Array (Option Name) → Array (Option Name)
    | .forallE _ domain body info, classes =>
      go body (classes.push (if info.isInstImplicit then domain.getAppFn.constName? else none))
    | _, classes => classes
  { term, arguments := go type #[] }

private def resolveToken (table : TokenTable) (token : String) : IO Head := do
  if let some head := (← table.cache.get)[token]? then return head
  let env := table.env
  let isShorthand := token.startsWith "!"
  let info? :=
    if isShorthand then env.find? (appendPath table.shorthands (token.drop 1).copy)
    else env.find? (appendPath `LeanBridge token) <|> env.find? (appendPath .anonymous token)
  let some info := info? | throw (.userError s!"unknown token {token}")
  -- Every type is in `Type`: that is level 1 for these constants over `Sort`, and 0 for the rest.
  let level : Level := if [``Eq, ``Ne, ``ite, ``Exists].contains info.name then 1 else 0
  let term := (if isShorthand then info.value? else none).getD (mkConst info.name (info.levelParams.map fun _ => level))
  let head := Head.ofType term info.type
  table.cache.modify (·.insert token head)
  return head

private def Decoder.nextToken (decoder : Decoder) : IO String := do
  let position ← decoder.position.modifyGet fun position => (position, position + 1)
  let some token := decoder.tokens[position]? | throw (.userError s!"the term is incomplete after {position} tokens")
  return token

private def parseNat (digits : String.Slice) : IO Nat := do
  let some n := digits.toNat? | throw (.userError s!"{digits} is not a natural number")
  return n

private def Decoder.decodeNumeral (decoder : Decoder) (token : String) : IO Expr := do
  let shorthand (name : String) (args : Array Expr) : IO Expr :=
    return (← resolveToken decoder.toTokenTable name).term.beta args
  if let some n := token.toNat? then return ← shorthand "!natural" #[mkRawNatLit n]
  let [mantissa, exponent] := token.splitOn "e" | throw (.userError s!"{token} is not a numeral")
  let negative := exponent.startsWith "-"
  shorthand "!decimal" #[mkRawNatLit (← parseNat mantissa), mkConst (if negative then ``true else ``false),
    mkRawNatLit (← parseNat (exponent.drop negative.toNat))]

/-- Decodes one term under `depth` binders. -/
private partial def Decoder.decodeSubterm (decoder : Decoder) (depth : Nat := 0) : IO Expr := do
  let token ← decoder.nextToken
  match token.front with
  | '#' =>
    let level ← parseNat (token.drop 1)
    unless level < depth do throw (.userError s!"the variable {token} is out of scope under {depth} binders")
    return .bvar (depth - 1 - level)
  | '\'' => return mkRawNatLit (← parseNat (token.drop 1))
  | 'λ' | '∀' =>
    let name := Name.mkSimple (← decoder.nextToken)
    let type ← decoder.decodeSubterm depth
    let body ← decoder.decodeSubterm (depth + 1)
    return if token.front == 'λ' then .lam name type body .default else .forallE name type body .default
  | '→' => return .forallE `h (← decoder.decodeSubterm depth) (← decoder.decodeSubterm (depth + 1)) .default
  | '@' => return .app (← decoder.decodeSubterm depth) (← decoder.decodeSubterm depth)
  | '[' =>
    let count ← parseNat (← decoder.nextToken)
    let type ← decoder.decodeSubterm depth
    let entries ← (Array.range count).mapM fun _ => decoder.decodeSubterm depth
    let cons := mkApp (mkConst ``List.cons [0]) type
    return entries.foldr (mkApp2 cons) (mkApp (mkConst ``List.nil [0]) type)
  | first =>
    if first.isDigit then return ← decoder.decodeNumeral token
    let head ← match decoder.definitions[token]? with
      | some head => pure head
      | none => resolveToken decoder.toTokenTable token
    let mut args := Array.mkEmpty head.arguments.size
    let mut instanceCount := 0
    for class? in head.arguments do
      match class? with
      | none => args := args.push (← decoder.decodeSubterm depth)
      | some ``Decidable =>
        let some proposition := args.back? | throw (.userError s!"{token} has an instance with no proposition")
        args := args.push (decidable proposition)
      | some _ =>
        -- The instances of `Value` follow their types, in the same order.
        let some type := args[instanceCount]? | throw (.userError s!"{token} has an instance with no type")
        args := args.push (valueInstance type)
        instanceCount := instanceCount + 1
    return head.term.beta args

/-- Decodes all of `text` as one closed term. -/
def decodeTerm (table : TokenTable) (definitions : Std.HashMap String Head) (text : String) : IO Expr := do
  let tokens := (text.split ' ').toStringArray
  let decoder : Decoder := { table with tokens, definitions, position := ← IO.mkRef 0 }
  let term ← decoder.decodeSubterm
  let position ← decoder.position.get
  unless position == tokens.size do throw (.userError s!"the term ends after {position} of {tokens.size} tokens")
  return term

end Worker
