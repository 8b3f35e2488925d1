"""A message shows a data row's number and the cells that the claim reads, and no other cell."""

import pytest

PEOPLE = "name,salary,age\nann,51234,30\nbob,67890,17\n"


@pytest.mark.parametrize(
    ("content", "claim", "expected"),
    [
        (PEOPLE, "all(r.age >= 18 for r in t)", "r = row 2 {age: 17}"),
        (PEOPLE, "is_adult(t[1])", "person = row 2 {age: 17}"),
        (PEOPLE, "all(r.age >= 18 for (_, r) in enumerate(t))", "r = row 2 {age: 17}"),
        (PEOPLE, "sum(1 / (r.age - 17) for r in t) > 0", "r = row 2 {age: 17}"),
        (PEOPLE, "t[0] = t[1]", "the left side is row 1 and the right side is row 2"),
        (PEOPLE, "t[5].age = 1", "t = [row 1, row 2]"),
        ("51234.5,30\n67890.5,17\n", "all(r[1] >= 18 for r in t)", "r = row 2 {1: 17}"),
    ],
)
def test_unread_cells_stay_out_of_the_result(check, write, content, claim, expected):
    write(content, "t.csv")
    result = check(f"data: {{t: t.csv}}\nlet: is_adult(person) = person.age >= 18\nclaims:\n  a: {claim}\n")
    assert expected in result.claims[0].message
    assert [cell for cell in ("bob", "67890", "51234") if cell in repr(result)] == []
