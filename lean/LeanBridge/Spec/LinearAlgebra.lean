import LeanBridge.LinearAlgebra.Image

/-!
# Specification of eigenvalues and eigenvectors

The other decompositions are written in the notation, in terms of these and of the conventions below.
-/

namespace LeanBridge.LinearAlgebra
noncomputable section

/-- The symmetric matrix that has the lower triangle of `A`. It is `A` if that is symmetric. -/
def symmetrize (A : List (List ℝ)) : List (List ℝ) :=
  (List.range A.length).map fun i => (List.range A.length).map fun j => (A.getD (max i j) []).getD (min i j) 0

/-- `vectors` is an orthonormal basis of eigenvectors of `A`, and `values` has their eigenvalues. -/
structure IsEigendecomposition (A : List (List ℝ)) (values : List ℝ) (vectors : List (List ℝ)) : Prop where
  complete : values.length = A.length ∧ vectors.length = A.length ∧ ∀ v ∈ vectors, v.length = A.length
  eigenpair : ∀ k < A.length, matVec A (vectors.getD k []) = (vectors.getD k []).map (values.getD k 0 * ·)
  orthonormal : ∀ j < A.length, ∀ k < A.length, dot (vectors.getD j []) (vectors.getD k []) = if j = k then 1 else 0
  ascending : ∀ k < A.length, ∀ j ≤ k, values.getD j 0 ≤ values.getD k 0
  /-- The first nonzero entry of each vector is positive. -/
  oriented : ∀ v ∈ vectors, ∃ k, 0 < v.getD k 0 ∧ ∀ i < k, v.getD i 0 = 0

/-- A function about which nothing can be proved. A claim that depends on its value has no verdict. -/
def unspecified : List (List ℝ) → ℝ := Classical.ofNonempty

/-- `v` if it is determined up to sign, and otherwise unspecified numbers. `A` and `label` identify the
vector. Only the evaluator varies the sign, to detect a claim that fails because of it. -/
def upToSign (A : List (List ℝ)) (label : List ℝ) (isDetermined : Bool) (v : List ℝ) : List ℝ :=
  zipWith v (range 0 (len v)) fun x i => Bool.rec (unspecified ([i] :: label :: A)) x isDetermined

/-- The order in which `eig` lists the ascending eigenvalues of `A`. Only the evaluator varies it. -/
def eigenvalueOrder (A : List (List ℝ)) : List ℝ := range 0 (len A)

end
end LinearAlgebra

open LinearAlgebra in
structure Spec.LinearAlgebra : Prop where
  eigendecomposition (A : List (List ℝ)) : IsEigendecomposition (symmetrize A) (eigenvalues A) (eigenvectors A)
  eigenvectorImages_eq (G A : List (List ℝ)) : eigenvectorImages G A = (eigenvectors G).map (matVec A)

end LeanBridge
