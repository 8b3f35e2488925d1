/-!
# A matrix of naturals, with each column packed into one number

Entry `i` of a column is its digit `i` in base `2 ^ slot` (Kronecker substitution).
One multiplication scales a whole column, and the digits of a linear combination of the columns
are the dot products with all the rows.
-/

namespace LeanBridge.Packed
noncomputable section
variable {α : Type} (slot : Nat) (encode : α → Nat)

/-- The dot product of `xs.map encode` with a list of naturals, truncated to the shorter list. -/
def combine (xs : List α) : List Nat → Nat :=
  xs.rec (fun _ => nat_lit 0) fun x _ rest cs =>
    cs.rec (nat_lit 0) fun c cs _ => Nat.add (Nat.mul (encode x) c) (rest cs)

def shiftColumns (columns : List Nat) : List Nat := columns.rec [] fun c _ rest => Nat.shiftLeft c slot :: rest

/-- Inserts `row` as the lowest digits. Rows of different lengths are padded with zeros. -/
def addRow (row : List α) : List Nat → List Nat :=
  row.rec (shiftColumns slot) fun a _ rest cs =>
    cs.rec (encode a :: rest []) fun c cs _ => Nat.add (encode a) (Nat.shiftLeft c slot) :: rest cs

def columns (rows : List (List α)) : List Nat := rows.rec [] fun row _ rest => addRow slot encode row rest

variable (encodeInput : α → Nat)

theorem combine_nil (xs : List α) : combine encodeInput xs [] = 0 := by cases xs <;> rfl

theorem combine_cons (x : α) (xs : List α) (c : Nat) (cs : List Nat) :
    combine encodeInput (x :: xs) (c :: cs) = encodeInput x * c + combine encodeInput xs cs := rfl

theorem combine_shiftColumns (xs : List α) (cs : List Nat) :
    combine encodeInput xs (shiftColumns slot cs) = combine encodeInput xs cs * 2 ^ slot := by
  induction xs generalizing cs with
  | nil => exact (Nat.zero_mul _).symm
  | cons x xs ih => cases cs with
    | nil => exact (Nat.zero_mul _).symm
    | cons c cs =>
      show encodeInput x * c <<< slot + combine encodeInput xs (shiftColumns slot cs) = _
      rw [ih, combine_cons, Nat.shiftLeft_eq, Nat.add_mul, Nat.mul_assoc]

theorem combine_addRow (xs row : List α) (cs : List Nat) :
    combine encodeInput xs (addRow slot encode row cs) =
      combine encodeInput xs (row.map encode) + combine encodeInput xs cs * 2 ^ slot := by
  induction row generalizing xs cs with
  | nil => rw [List.map_nil, combine_nil, Nat.zero_add]; exact combine_shiftColumns ..
  | cons a row ih => match xs, cs with
    | [], _ => exact (Nat.zero_mul _).symm.trans (Nat.zero_add _).symm
    | x :: xs, [] =>
      show encodeInput x * encode a + combine encodeInput xs (addRow slot encode row []) = _
      simp only [ih, combine_nil, List.map_cons, combine_cons, Nat.add_assoc]
    | x :: xs, c :: cs =>
      show encodeInput x * (encode a + c <<< slot) + combine encodeInput xs (addRow slot encode row cs) = _
      simp only [ih, List.map_cons, combine_cons, Nat.shiftLeft_eq]
      grind only

/-- Digit `i` of a combination of the columns is the same combination of row `i`. -/
theorem digit_combine (xs : List α) (rows : List (List α)) (i : Nat)
    (fits : ∀ row ∈ rows, combine encodeInput xs (row.map encode) < 2 ^ slot) :
    combine encodeInput xs (columns slot encode rows) >>> (slot * i) % 2 ^ slot =
      combine encodeInput xs ((rows.getD i []).map encode) := by
  induction rows generalizing i with
  | nil => simp [show columns slot encode [] = [] from rfl, combine_nil]
  | cons row rows ih =>
    have ⟨small, others⟩ := List.forall_mem_cons.1 fits
    rw [show columns slot encode (row :: rows) = addRow slot encode row (columns slot encode rows) from rfl,
      combine_addRow]
    cases i with
    | zero => simpa using Nat.mod_eq_of_lt small
    | succ i =>
      rw [Nat.mul_succ, Nat.add_comm (slot * i), Nat.shiftRight_add, Nat.shiftRight_eq_div_pow _ slot,
        Nat.add_mul_div_right _ _ (Nat.two_pow_pos _), Nat.div_eq_of_lt small, Nat.zero_add]
      exact ih i others

theorem combine_le {bound : Nat} (hc : ∀ a, encode a ≤ bound) (hi : ∀ x, encodeInput x ≤ bound) (xs row : List α) :
    combine encodeInput xs (row.map encode) ≤ row.length * (bound * bound) := by
  induction row generalizing xs with
  | nil => simp [combine_nil]
  | cons a row ih => cases xs with
    | nil => exact Nat.zero_le _
    | cons x xs =>
      rw [List.map_cons, combine_cons, List.length_cons, Nat.succ_mul, Nat.add_comm]
      exact Nat.add_le_add (ih xs) (Nat.mul_le_mul (hi x) (hc a))

end
end LeanBridge.Packed
