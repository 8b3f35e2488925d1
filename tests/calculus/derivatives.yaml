title: Derivatives at a point, and points with none
let: |
  cube(x) = x^3
  corner(x) = abs(x)
  soft(x) = relu(x)^2
  huber(x) = x^2 / 2 if abs(x) <= 1 else abs(x) - 1/2
  step(x) = 1 if x >= 0 else 0
  reciprocal(x) = 1 / x
  root(x) = sqrt(x)
  ln(x) = log(x)
  third(x) = x^(1/3)
  tower(x) = x^x
  doubling(x) = 2^x
  growth(x) = e^(2*x)
  wave(x) = sin(x) * cos(x)
  whole(x) = floor(x)
  hole(x) = x^2 / x
  inverse_square(x) = x^(-2)
  logistic(x) = sigmoid(x)
  squash(x) = tanh(x)
  slope(x) = derivative(cube, x)
  log_slope(x) = derivative(ln, x)
  logistic_slope(x) = derivative(logistic, x)
  curvature(x) = derivative(slope, x)
  soft_slope(x) = derivative(soft, x)
  length(v) = norm(v)
  cross_entropy(z) = -log(softmax(z)[0])
  X = [[1, 2], [-1, 0.5], [0.3, -2]]
  y = [1, 0, 1]
  net(w, x) = sigmoid(dot(w[4:], relu(reshape(w[:4], 2, 2) @ x)))
  loss(w) = -mean(t * log(net(w, x)) + (1 - t) * log(1 - net(w, x)) for x, t in zip(X, y))
  w = [0.1, 0.3, -0.3, 0.4, 0.5, -0.6]
  swept(t) = integral(x^2 for x in interval(0, t))
  divergence(z) = kl([0.2, 0.8], softmax(z))
  second_moment(p) = E(k^2 for k in binomial(3, p))
claims:
  polynomial: derivative(cube, 2) = 12
  wrong: {claim: 'derivative(cube, 2) = 11', expect: refuted}
  irrational_point: derivative(cube, sqrt(2)) = 6
  away_from_kink: derivative(corner, -3) = -1
  kink: {claim: 'derivative(corner, 0) = 0', expect: undefined}
  smooth_join: derivative(soft, 0) = 0 and derivative(huber, 1) = 1 and derivative(huber, -1) = -1
  jump: {claim: 'derivative(step, 0) = 0', expect: undefined}
  pole: {claim: 'derivative(reciprocal, 0) = 0', expect: undefined}
  hole: {claim: 'derivative(hole, 0) = 1', expect: undefined}
  edge_of_domain: {claim: 'derivative(root, 0) = 0', expect: undefined}
  edge_of_power: {claim: 'derivative(third, 0) = 0', expect: undefined}
  roots: derivative(root, 4) = 1/4 and derivative(third, 8) = 1/12 and derivative(inverse_square, -1) = 2
  powers: derivative(tower, 2) = 4 * (1 + log(2)) and derivative(doubling, 3) = 8 * log(2) and derivative(growth, 0) = 2
  trigonometric: derivative(wave, pi) = 1
  between_steps: derivative(whole, 2.5) = 0
  at_a_step: {claim: 'derivative(whole, 2) = 0', expect: undefined}
  sigmoid: derivative(logistic, 1) = sigmoid(1) * (1 - sigmoid(1))
  tanh: derivative(squash, 0.5) = 1 - tanh(0.5)^2
  second: derivative(slope, 2) = 12 and derivative(log_slope, 2) = -1/4 and derivative(logistic_slope, 0) = 0
  third_derivative: derivative(curvature, 5) = 6
  second_away_from_kink: derivative(soft_slope, 1) = 2
  norm: gradient(length, [3, 4]) = [0.6, 0.8]
  norm_at_origin: {claim: 'gradient(length, [0, 0]) = [0, 0]', expect: undefined}
  softmax: gradient(cross_entropy, [1, 2, 3]) = softmax([1, 2, 3]) - [1, 0, 0]
  backpropagation: gradient(loss, w) ≈ [-0.153197, -0.126528, 0.183837, 0.151833, -0.106556, -0.009304]
  of_an_integral: derivative(swept, 2) = 4
  probabilities_sum_to_one: gradient(divergence, [1, 2]) = softmax([1, 2]) - [0.2, 0.8]
  through_a_law: derivative(second_moment, 1/2) = 9
