import Lean.Parser.Term
import Worker.Trusted.Allowlist
import Worker.Trusted.Rejection

/-!
# Validating user proofs

A user proof is parsed as a tactic sequence, and checked against `Worker.Allowlist` before any of
it is elaborated. The kernel and the axiom check then apply, as they do to any other proof.
-/

open Lean Parser

namespace Worker

/-- An author's tactics. The text is private, so that `UserProof.parse` is the way to its syntax. -/
structure UserProof where private mk ::
  private text : String

instance : FromJson UserProof := ⟨fun json => UserProof.mk <$> json.getStr?⟩

/-- The line table of `preamble` followed by the proof, for error positions. -/
def UserProof.toFileMap (proof : UserProof) (preamble : String) : FileMap := .ofString (preamble ++ proof.text)

/-- The syntax of `text`, which must be `by` and tactics, up to its end. -/
def parseTactics (env : Environment) (text : String) : Except Rejection Syntax := do
  let input := mkInputContext text "proof"
  let mut state := Term.byTactic.fn.run input { env, options := {} } (getTokenTable env) (mkParserState text)
  if state.allErrors.isEmpty && !input.atEnd state.pos then
    state := state.mkError "a tactic that starts in the same column as the one before it"
  match state.allErrors[0]? with
  | none => return state.stxStack.back
  | some (position, _, error) =>
    let position := error.unexpectedTk.getPos?.getD position
    throw { cause := .tactic, message := toString error, position := input.fileMap.toPosition position }

private def getFirstToken (stx : Syntax) : String :=
  match stx.find? (fun node => node.isAtom && !node.getAtomVal.isEmpty) with
  | some atom => atom.getAtomVal
  | none => toString stx.getKind

/-- Why this one node is not allowed in a proof, if it is not. -/
private def findViolation? (stx : Syntax) : Option String :=
  let forbid (token : String) := some s!"`{token}` is not allowed in a proof"
  match stx with
  | .atom .. => none
  | .missing => some "a part of the proof is missing"
  | .ident _ _ name _ => (name.components.find? Allowlist.forbiddenNames.contains).bind (forbid ·.toString)
  | .node _ kind args =>
    if !Allowlist.allowsKind kind then forbid (getFirstToken stx)
    else if [``Tactic.posConfigItem, ``Tactic.negConfigItem, ``Tactic.valConfigItem].contains kind then
      if !Allowlist.tacticOptions.contains stx[1].getId then some s!"the option `{stx[1].getId}` is not allowed in a proof"
      else if kind == ``Tactic.valConfigItem && !stx[3].isOfKind numLitKind then
        some s!"an option takes only a numeral, or is toggled as `+{stx[1].getId}` or `-{stx[1].getId}`"
      else none
    -- `export` indents the proof, which would change such a string.
    else if kind == strLitKind && args.any (·.getAtomVal.contains '\n') then some "a string must stay on one line"
    else none

/-- Parses the generated `preamble` followed by `proof`, and rejects syntax of `proof` that is not allowed. -/
def UserProof.parse (proof : UserProof) (env : Environment) (preamble : String) : Except Rejection Syntax := do
  let fileMap := proof.toFileMap preamble
  let validate (stx : Syntax) : Except Rejection Syntax := do
    for node in stx.topDown do
      -- A node with no position has no text of its own.
      let some start := node.getPos? | continue
      if start < preamble.rawEndPos then continue
      if let some message := findViolation? node then
        throw { cause := .refused, message, position := fileMap.toPosition start }
    return stx
  -- The proof must also parse on its own, so that it cannot continue a tactic of the preamble.
  let blank := preamble.foldl (init := "") fun blank c => if c == '\n' then blank.push c else blank.pushn ' ' c.utf8Size
  discard <| validate (← parseTactics env ("by" ++ (blank.drop 2).copy ++ proof.text))
  validate (← parseTactics env (preamble ++ proof.text))

end Worker
