import LeanBridge.Spec.Calculus
import LeanBridge.Spec.FunctionLaws
import LeanBridge.Spec.Laws
import LeanBridge.Spec.LinearAlgebra
import LeanBridge.Spec.Lists
import LeanBridge.Spec.Numbers
import LeanBridge.Spec.Optimization
import LeanBridge.Spec.Recursion
import LeanBridge.Spec.Values

/-!
# The specification

`Spec/` determines the meaning of every constant in a verdict's theorem. It contains definitions and
statements, and no proofs. It imports the implementation only for the constants that it specifies.

Read the definitions first (`RealField`, `Order`, `Functions`, `Calculus`, `Optimization`), then the
statements (`FunctionLaws`, `Numbers`, `Values`, `Lists`, `Laws`, `Recursion`, `LinearAlgebra`). Each
statement is a field of a structure. `LeanBridge.Conformance` proves `Spec`, so a field without a
proof fails the build.
-/

namespace LeanBridge

/-- The conjunction of all statements in `Spec/`. -/
structure Spec : Prop where
  functionLaws : Spec.FunctionLaws
  numbers : Spec.Numbers
  calculus : Spec.CalculusLaws
  values : Spec.Values
  listConstruction : Spec.ListConstruction
  listIndexing : Spec.ListIndexing
  listReductions : Spec.ListReductions
  sorting : Spec.Sorting
  laws : Spec.Laws
  recursion : Spec.Recursion
  linearAlgebra : Spec.LinearAlgebra

end LeanBridge
