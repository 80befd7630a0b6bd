# How far one step moves the model. A tiny rate in double precision keeps the first step linear.
format: 1

experiments:
  update-by-depth:
    settings: {width: 64, batch: 8, trainable: branches, learning_rate: 1e-6, precision: float64}
    sweep: {placement: [deepnorm, post], optimizer: [sgd, adam], layers: [4, 8, 16, 32, 64]}
    seeds: 8
    freeze: true
  update-by-width:
    settings: {layers: 2, batch: 8, learning_rate: 1e-6, precision: float64}
    sweep: {parametrization: [standard, mup], width: [32, 64, 128, 256]}
    seeds: 64
    freeze: true
  gated-depth:
    sweep: {placement: [rezero, pre]}
    seeds: 3
  clipping:
    settings: {layers: 2, steps: 50, cooldown: 0}
    sweep: {optimizer: [sgd, adam], clip: [0.01, 0.02, 0.04, 0.08]}
    seeds: 5

claims:
  deepnorm-bounds-the-sgd-update:
    record: SOTA-204
    quote: With DeepNorm, one step of SGD on the branches moves the logits equally at any depth
    values:
      slope:
        exponent: update_size
        over: layers
        in: update-by-depth
        where: {placement: deepnorm, optimizer: sgd}
        label: the exponent of the first update with depth
    test: slope == 0 within 0.1
    control: {placement: post}
    note: Xavier initialisation, with DeepNorm's scaling.

  deepnorm-bounds-the-adam-update:
    record: SOTA-204
    quote: DeepNorm's update is independent of depth under Adam too
    values:
      slope:
        exponent: update_size
        over: layers
        in: update-by-depth
        where: {placement: deepnorm, optimizer: adam}
        label: the exponent of the first update with depth
    test: slope == 0 within 0.1
    expect: refuted
    corrected_by: deepnorm-adam-update-grows
    note: The bound is derived for SGD. Xavier initialisation, with DeepNorm's scaling.

  deepnorm-adam-update-grows:
    record: SOTA-204
    quote: "Under Adam, DeepNorm's first update grows with depth to the power {rate}"
    values:
      slope:
        exponent: update_size
        over: layers
        in: update-by-depth
        where: {placement: deepnorm, optimizer: adam}
        label: the exponent of the first update with depth
    test: slope == rate within 0.15
    control: {optimizer: sgd}
    note: Xavier initialisation, with DeepNorm's scaling.

  mup-levels-the-update:
    record: SOTA-210
    quote: From Xavier initialisation under µP, one Adam step moves the logits about equally at any width
    values:
      slope:
        exponent: update_size
        over: width
        in: update-by-width
        where: {parametrization: mup}
        label: the exponent of the first update with width
    test: slope == 0 within 0.15
    control: {parametrization: standard}
    note: The slope is slightly negative, and close to the edge of the tolerance.

  standard-update-is-proportional-to-width:
    record: SOTA-210
    quote: In the standard parametrisation, one Adam step moves the logits in proportion to the width
    values:
      slope:
        exponent: update_size
        over: width
        in: update-by-width
        where: {parametrization: standard}
        label: the exponent of the first update with width
    test: slope == 1 within 0.15
    expect: refuted
    corrected_by: standard-update-outgrows-the-width
    note: It grows faster still. Xavier initialisation, with every weight trained.

  standard-update-outgrows-the-width:
    record: SOTA-210
    quote: "With Xavier weights and a small rate, one Adam step moves the logits as the width to a power near {rate}"
    values:
      slope:
        exponent: update_size
        over: width
        in: update-by-width
        where: {parametrization: standard}
        label: the exponent of the first update with width
    test: slope == rate within 0.15
    control: {parametrization: mup}
    note: Written after the data, as the true form of the belief that it corrects.

  rezero-starts-as-the-identity:
    record: SOTA-211
    quote: "With Xavier weights behind the gates, a stack of {depth} layers starts as exactly the identity"
    values:
      gap:
        metric: identity_gap
        in: gated-depth
        where: {placement: rezero, layers: "{depth}"}
        label: the distance from the identity
    test: gap == 0 within 1e-6
    control: {placement: pre}

  clipping-sets-the-sgd-rate:
    record: SOTA-212
    quote: "with every step clipped, the length of an SGD step follows the threshold to the power {rate}"
    values:
      slope:
        exponent: train_update_norm
        at: last
        over: clip
        in: clipping
        where: {optimizer: sgd}
        label: the exponent of the step's length with the threshold
      clipped:
        {metric: clipped_share, in: clipping, where: {optimizer: sgd, clip: 0.08}, label: the share of steps clipped}
    test:
      - slope == rate within 0.1
      - clipped > 0.99
    control: {optimizer: adam}
    note: Xavier initialisation.

  clipping-sets-the-adam-rate:
    record: SOTA-212
    quote: Constant clipping sets the effective learning rate under Adam too
    values:
      slope:
        exponent: train_update_norm
        at: last
        over: clip
        in: clipping
        where: {optimizer: adam}
        label: the exponent of the step's length with the threshold
    test: slope == 1 within 0.1
    expect: refuted
    corrected_by: adam-ignores-the-threshold
    note: Adam divides a constant factor out. Xavier initialisation.

  adam-ignores-the-threshold:
    record: SOTA-212
    quote: With every step clipped, Adam's step has the same length at any threshold
    values:
      slope:
        exponent: train_update_norm
        at: last
        over: clip
        in: clipping
        where: {optimizer: adam}
        label: the exponent of the step's length with the threshold
      clipped:
        {metric: clipped_share, in: clipping, where: {optimizer: adam, clip: 0.08}, label: the share of steps clipped}
    test:
      - slope == 0 within 0.1
      - clipped > 0.99
    control: {optimizer: sgd}
    note: Xavier initialisation, at thresholds that leave the gradient well above Adam's epsilon.
