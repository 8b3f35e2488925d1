title: The risk of a spline fit at its training inputs
kind: theorem
topic: splines
provenance: {statement: ai-generated}
text: |
  Fix the inputs $x_1, \dots, x_n$, and observe $g(x_i)$ with independent noise of mean $0$ and variance at most
  $\sigma^2$. If some combination of the $K$ basis splines is within $\varepsilon$ of $g$ at each input, then
  $$\mathbb{E}\, \frac{1}{n} \sum_{i=1}^n \bigl(\hat{g}(x_i) - g(x_i)\bigr)^2 \le \frac{\sigma^2 K}{n} + \varepsilon^2.$$
facts:
  F1:
    text: $\hat{g}$ is any least-squares fit.
    uses: [series-least-squares]
