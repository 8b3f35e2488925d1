import LeanBridge.Analysis.Calculus.Darboux
import LeanBridge.Analysis.Pi
import LeanBridge.Data.Lemmas.Laws
import LeanBridge.Data.Lemmas.Recursion
import LeanBridge.Data.Lemmas.Slices
import LeanBridge.Real.Laws.Power
import LeanBridge.Spec

/-!
# The library meets its specification

One proof for each structure in `Spec/`. No module imports this one, so checking a claim does not
load it.
-/

namespace LeanBridge.Conformance

private theorem eq_iff_hasSum {a : Nat → RealModel} {x y : RealModel} (h : RealModel.HasSum a x) :
    x = y ↔ RealModel.HasSum a y :=
  ⟨(· ▸ h), RealModel.Tendsto.unique h⟩

open RealModel in
theorem functionLaws : Spec.FunctionLaws where
  floor_eq_iff _ _ := floor_eq_iff
  exp_eq_iff x _ := eq_iff_hasSum (hasSum_exp x)
  sin_eq_iff x _ := eq_iff_hasSum (hasSum_sin x)
  cos_eq_iff x _ := eq_iff_hasSum (hasSum_cos x)
  log_eq_iff _ _ hx := ⟨(· ▸ exp_log hx), log_eq⟩
  sqrt_eq_iff x _ hx := ⟨(· ▸ ⟨sqrt_nonneg x, sqrt_mul_sqrt hx⟩), fun h => sqrt_eq h.1 h.2⟩
  pi_div_two_isLeast := ⟨div_pos pi_pos (by grind only), cos_pi_div_two,
    fun _ hx h => pi_div_two_le (Std.le_of_lt hx) (Std.le_of_eq h)⟩
  atan_eq_iff _ _ := atan_eq_iff

theorem numbers : Spec.Numbers where
  val_injective _ _ := Real.ext
  val_surjective x := ⟨.ofModel x, rfl⟩
  val_casts n i := ⟨Real.val_natCast n, Real.val_natCast n, Real.val_intCast i⟩
  val_ofScientific m e := ⟨Real.val_ofScientific m true e, Real.val_ofScientific m false e⟩
  val_arithmetic _ _ _ := by simp
  val_order _ _ := ⟨.rfl, .rfl⟩
  val_order_functions _ _ := by simp
  val_elementary_functions _ := by simp
  isInt_iff _ := .rfl
  isNat_iff _ := .rfl
  floorDiv_eq := Real.floorDiv_def
  mod_eq := Real.mod_def
  gcd_intCast := Real.gcd_intCast
  val_rpow_intCast _ _ := by rw [Real.rpow_intCast, Real.val_zpow]
  rpow_of_not_isInt _ _ h := by rw [Real.pow_def, if_neg h]
  powDefined_iff _ _ := .rfl
  force_eq := Real.force_eq
  direct_numerals _ _ _ _ := ⟨rfl, rfl, rfl⟩
  direct_operators _ _ _ := ⟨rfl, rfl, rfl, rfl, rfl, rfl, rfl, rfl, rfl, rfl, .rfl, .rfl⟩

theorem calculus : Spec.CalculusLaws where
  derivative_eq _ _ _ := HasDerivative.derivative_eq
  integral_eq _ _ _ _ := HasIntegral.integral_eq

theorem values : Spec.Values where
  cmp_real := Value.cmp_real
  cmp_bool := by decide
  cmp_unit _ _ := rfl
  cmp_label a b := (Value.lexicographic_eq Label.cmpCode a b).trans (by rw [Label.cmpCode_eq])
  label_eq_iff := fun ⟨_⟩ ⟨_⟩ => by simp
  cmp_list := Value.cmp_list
  cmp_prod := Value.cmp_prod
  cmp_option a b := by
    cases a <;> cases b <;> try rfl
    simp only [Option.toList, Value.cmp_list, List.compareLex_cons_cons, List.compareLex_nil_nil,
      Ordering.then_eq]
    rfl
  same_iff _ _ := .rfl
  present_some := present_some

theorem listConstruction : Spec.ListConstruction where
  map_eq := map_eq
  filter_eq := filter_eq
  concat_eq := concat_eq
  flatMap_eq := flatMap_eq
  zipWith_eq := zipWith_eq
  zip_eq := zip_eq
  reversed_eq := reversed_eq
  transpose_nil := transpose_nil
  transpose_singleton := transpose_single
  transpose_cons := transpose_cons
  range_intCast := range_intCast
  range_eq_range_ceil := range_eq_range_ceil

theorem listIndexing : Spec.ListIndexing where
  len_eq := len_eq
  inRange_iff _ _ := .rfl
  hasWidth_iff _ _ := .rfl
  itemOr_natCast := itemOr_natCast
  itemOr_sub_len fallback _ _ h := itemOr_sub_len fallback h
  item_eq _ _ := rfl
  slice_eq _ _ _ _ := by
    simp only [slice_eq, sliceByIndices, sliceIndices, Spec.pythonSliceIndices, Real.force_eq]
    rfl

theorem listReductions : Spec.ListReductions where
  sum_eq xs := by induction xs <;> simp only [sum_nil, sum_cons, List.foldr, *]
  sumBy_eq := sumBy_eq
  prod_eq xs := by induction xs <;> simp only [prod_nil, prod_cons, List.foldr, *]
  count_eq := count_eq
  dot_eq := dot_eq
  matVec_eq := matVec_eq
  maximum_singleton := maximum_single
  maximum_cons := maximum_cons
  minimum_singleton := minimum_single
  minimum_cons := minimum_cons
  argmax_singleton := argmax_single
  argmax_cons := argmax_cons

theorem sorting : Spec.Sorting where
  sorted_perm := sorted_perm
  pairwise_sorted := pairwise_sorted
  exists_same_toSet := exists_same_toSet
  pairwise_toSet := pairwise_toSet

theorem laws : Spec.Laws where
  mk_outcomes := Law.mk_outcomes
  outcomes_mk := Law.outcomes_mk
  outcomes_uniform := Law.outcomes_uniform
  outcomes_map := Law.outcomes_map
  outcomes_bind := Law.outcomes_bind
  outcomes_filter := Law.outcomes_filter
  outcomes_normalize := Law.outcomes_normalize
  support_eq := Law.support_eq
  expect_eq := Law.expect_eq
  mass_eq := Law.mass_eq
  prob_eq := Law.prob_eq
  outcomes_merged := Kernel.isMerged_merged
  expect_merged P _ := Kernel.expect_merged P
  cmp_eq _ _ := rfl
  same_iff P := Law.same_iff P

theorem recursion : Spec.Recursion where
  descends_iff _ _ := .rfl
  recurse_eq := recurse_eq

open LinearAlgebra in
theorem linearAlgebra : Spec.LinearAlgebra where
  eigenvectorImages_eq := eigenvectorImages_eq
  eigendecomposition A := by
    have h := eigensystem A.length A
    have matrix : symmetrize A = tabulateMatrix A.length (toSymmetric A) := by
      simp only [symmetrize, tabulateMatrix, tabulate_eq, ← toSymmetric_eq]
    have size : (symmetrize A).length = A.length := by simp [symmetrize]
    rw [eigenvalues_eq, eigenvectors_eq, tabulateMatrix]
    constructor <;> try rw [size]
    · simp [tabulate_eq]
    · intro k hk
      rw [getD_tabulate hk, getD_tabulate hk, matrix, matVec_tabulate, tabulate_congr (h.eigenpair k hk)]
      simp [tabulate_eq]
    · intro j hj k hk
      rw [getD_tabulate hj, getD_tabulate hk, dot_tabulate, h.orthonormal j hj k hk, delta_eq]
    · intro k hk j hj
      rw [getD_tabulate hk, getD_tabulate (by omega)]
      exact h.ascending k hk j hj
    · rw [tabulate_eq, List.forall_mem_map]
      intro k hk
      obtain ⟨i, hi, pos, zero⟩ := h.oriented k (List.mem_range.1 hk)
      exact ⟨i, by rwa [getD_tabulate hi], fun j hj => by rw [getD_tabulate (by omega), zero j hj]⟩

/-- Every statement in `Spec/` holds. -/
theorem spec : Spec :=
  { functionLaws, numbers, calculus, values, listConstruction, listIndexing, listReductions, sorting,
    laws, recursion, linearAlgebra }

end LeanBridge.Conformance
