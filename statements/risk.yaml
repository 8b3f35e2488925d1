title: Population risk and empirical risk
kind: definition
topic: foundations
provenance: {statement: ai-generated}
text: |
  Let $P$ be the law of an input with its label, and let $\ell$ be a loss. The *risk* of a predictor $h$ is its expected
  loss, and its *empirical risk* on a sample $S$ of size $n$ is its average loss there:
  $$R(h) = \mathbb{E}_{(x, y) \sim P}\, \ell(h(x), y), \qquad \hat{R}_S(h) = \frac{1}{n} \sum_{(x, y) \in S} \ell(h(x), y).$$
  If the loss is $1$ for a wrong label and $0$ for the right one, the risk is called the *population error*.
