"""The evaluator and its arithmetic. Untrusted: it only proposes verdicts and explains them."""
