"""Create, validate and merge reviews."""

import datetime
from collections.abc import Iterable, Sequence

from leanbridge.errors import UsageError
from leanbridge.records.record import FORMAT, Json

ROLES = ("judge", "owner")
REVIEW_VERDICTS = ("pass", "fail")


def create_review(role: str, by: str, verdict: str, note: str | None, content_digest: str) -> Json:
    """Return a review, dated today, of the content with the digest `content_digest`."""
    if role not in ROLES or verdict not in REVIEW_VERDICTS or not by.strip():
        raise UsageError("a review needs a role (judge or owner), a reviewer's name, and a verdict (pass or fail)")
    review = {"role": role, "by": by, "verdict": verdict, "date": datetime.date.today().isoformat()}
    return bind_review({**review, **({"note": note} if note else {})}, content_digest)


def bind_review(review: Json, content_digest: str) -> Json:
    """Return `review` bound to `content_digest`, a digest of the current format."""
    return review | {"content": content_digest, "content_format": FORMAT}


def is_valid_review(review: Json) -> bool:
    """Return whether the fields of a stored review are valid. Raises `KeyError` for a missing one."""
    has_strings = all(isinstance(review[key], str) for key in ("by", "date", "content"))
    return has_strings and review["role"] in ROLES and review["verdict"] in REVIEW_VERDICTS


def append_review(reviews: Sequence[Json], review: Json) -> list[Json]:
    """Return `reviews` and `review`, unless that repeats the reviewer's latest review of the same content."""
    earlier = [other for other in reviews if all(other[key] == review[key] for key in ("role", "by", "content"))]
    is_repeat = earlier and all(earlier[-1].get(key) == review.get(key) for key in ("verdict", "note"))
    return [*reviews] if is_repeat else [*reviews, review]


def merge_reviews(reviews: Sequence[Json], additional: Iterable[Json]) -> list[Json]:
    """Return the union of two records' reviews, by date."""
    known = [review | {"stale": None} for review in reviews]
    merged = [*reviews, *(review for review in additional if review | {"stale": None} not in known)]
    return sorted(merged, key=lambda review: review["date"])


def mark_review(review: Json, current_digest: str | None) -> Json:
    """Return `review`, marked stale unless it is bound to `current_digest`."""
    fields = {key: value for key, value in review.items() if key != "stale"}
    return fields | {"stale": review["content"] != current_digest}
