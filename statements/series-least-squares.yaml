title: Least squares on a spline basis
kind: definition
topic: splines
provenance: {statement: ai-generated}
text: |
  Let $p(x)$ list the values of $K$ basis splines at $x$. A *least-squares fit* to the points $(x_i, y_i)$ is a function
  $\hat{g}(x) = p(x)^\top \beta$ whose $\beta$ minimises $\sum_i (p(x_i)^\top \beta - y_i)^2$. There may be many such
  $\beta$. All give the same values at the training inputs, but they can differ elsewhere.
facts:
  F1:
    text: Each spline is one combination of the B-splines.
    uses: [b-spline-basis]
  F2:
    text: The fit minimises the empirical risk under the squared loss.
    uses: [risk]
