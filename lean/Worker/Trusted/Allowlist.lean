import Lean.Syntax

/-!
# The syntax that a user proof may contain

Everything else is refused. None of this runs an author's term as code, reads a file, sets an
option, opens a namespace or declares anything. To allow more syntax, first read its elaborator
and what its macros expand to, because the validator sees the syntax before macro expansion.
-/

open Lean

namespace Worker.Allowlist

private def qualifyNames (root : Name) (words : String) : List Name :=
  (words.split Char.isWhitespace).toStringList.filter (!·.isEmpty) |>.map .mkSimple |>.map root.appendCore

private def tactics : List Name :=
  qualifyNames `Lean.Parser.Tactic "
    tacticSeq tacticSeq1Indented tacticSeqBracketed paren tactic_<;>_ first tacticTry_ tacticRepeat_ repeat'
    tacticIterate____ allGoals anyGoals focus case case' caseArg tacticNext_=>_ rotateLeft rotateRight skip done
    intro intros introMatch revert clear rename renameI exposeNames subst substVars substEqs generalize
    generalizeArg specialize exact apply refine refine' show change assumption contradiction constructor left
    right tacticExists_,, tacticExfalso falseOrByContra tacticTrivial tacticRfl eqRefl acRfl tacticAc_nf_ symm
    tacticAnd_intros congr injection injections tacticInfer_instance tacticNofun tacticNomatch_,, classical
    tacticHave__ tacticHaveI__ tacticLet__ tacticSuffices_ replace tacIfThenElse tacDepIfThenElse match split
    cases induction elimTarget inductionAlts inductionAlt inductionAltLHS rcases obtain rintro rcasesPatMed
    rcasesPatLo location locationWildcard locationHyp locationType rewriteSeq rwSeq tacticRwa__ tacticErw___
    rwRuleSeq rwRule unfold delta simp simpAll dsimp simpa simpaArgsRest simpArgs simpLemma simpErase simpStar
    simpPre simpPost discharger pushCast tacticNorm_cast__ tacticExact_mod_cast_ tacticApply_mod_cast_
    tacticAssumption_mod_cast_ tacticRw_mod_cast___ decide omega grind grindParam grindLemma grindLemmaMin
    grindErase lia grind_linarith grind_order grobner solveByElim withReducible withUnfoldingAll optConfig
    configItem posConfigItem negConfigItem valConfigItem" ++
  qualifyNames `Lean.Parser.Tactic.rcasesPat "one ignore clear explicit tuple paren" ++
  qualifyNames `Lean.Parser.Tactic.rintroPat "one binder" ++
  qualifyNames `Lean.Parser.Tactic.SolveByElim "args arg erase star" ++
  qualifyNames `Lean.Parser.Tactic.Conv "
    conv convSeq convSeq1Indented convSeqBracketed lhs rhs congr arg argArg enter enterArg ext pattern change
    occs occsIndexed occsWildcard
    convRw__ rewrite simp dsimp unfold skip convRfl convLeft convRight convIntro___ conv·_ paren" ++
  qualifyNames `Lean.Parser.Attr "grindMod grindEq grindEqBoth grindEqRhs grindFwd grindBwd grindLR grindRL grindCases" ++
  qualifyNames `Lean "cdot cdotTk calcTactic solveTactic" ++
  [`Lean.Elab.Tactic.Ext.ext, `tacticFunext___, `«tacticBy_cases_:_»]

private def terms : List Name :=
  qualifyNames `Lean.Parser.Term "
    app namedArgument ellipsis explicit paren hygienicLParen typeAscription typeSpec tuple anonymousCtor proj
    pipeProj dotIdent hole syntheticHole cdot fun basicFun forall arrow depArrow explicitBinder implicitBinder
    strictImplicitBinder instBinder byTactic byTactic' show fromTerm suffices sufficesDecl have let letConfig
    letDecl letId letIdDecl letPatDecl letEqnsDecl match matchDiscr matchAlts matchAlt nomatch nofun subst prop
    type" ++
  qualifyNames `Lean "
    calc calcSteps calcFirstStep calcStep modCast binderIdent explicitBinders unbracketedExplicitBinders
    bracketedExplicitBinders term∀__,_ term∃__,_ binderPred∈_ binderPred∉_ binderPred<_ binderPred≤_
    binderPred>_ binderPred≥_ binderPred≠_" ++
  qualifyNames .anonymous "
    term_+_ term_-_ term_*_ term_/_ term_%_ term_^_ term-_ term_⁻¹ term_∣_ term_=_ term_≠_ term_<_ term_≤_
    term_<=_ term_>_ term_≥_ term_>=_ term_∈_ term_∉_ term_∧_ term_∨_ term_↔_ term_<->_ term¬_ term∃_,_
    term_==_ term_!=_ term_&&_ term_||_ term!_ term_×_ term_∘_ term_<|_ term_|>_ term_$__ term[_] term_::_
    term_++_ term__[_] term‹_› termIfThenElse termDepIfThenElse coeNotation"

/-- The nodes that group others, and the literals. -/
private def leaves : List Name :=
  qualifyNames .anonymous "null group choice hygieneInfo patternIgnore num scientific fieldIdx str"

private def kinds : NameSet :=
  .ofList (tactics ++ terms ++ leaves ++ qualifyNames `LeanBridge "termℝ termℕ termℤ termLabel%_")

/-- Whether a proof may contain this syntax: the above, a bare keyword, or a library tactic for authors. -/
def allowsKind (name : SyntaxNodeKind) : Bool :=
  kinds.contains name || (`token :: qualifyNames `LeanBridge "Author NormNum Flatten Calculus").any (·.isPrefixOf name)

/-- The tactic options that a proof may toggle or set to a numeral. -/
def tacticOptions : List Name :=
  qualifyNames .anonymous "
    kernel revert decide arith ground contextual zeta zetaDelta beta eta proj iota singlePass failIfUnchanged
    maxSteps maxDischargeDepth splits ematch gen instances ring ringSteps lia qlia linarith order ac mbtc ext
    funext splitIte splitMatch splitImp splitDisjunctions splitNatSub splitMinMax"

/-- Constants on which Lean runs compiled code, or that denote a missing proof. -/
def forbiddenNames : List Name :=
  qualifyNames .anonymous "reduceBool reduceNat ofReduceBool ofReduceNat trustCompiler autoParam sorryAx"

end Worker.Allowlist
