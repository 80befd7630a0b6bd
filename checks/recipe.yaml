# Whether the findings on placement carry over to today's recipe: RMSNorm, rotary positions, SwiGLU and AdamW.
# SwiGLU's hidden size is two thirds of ReLU's, for equal parameters.
format: 1

experiments:
  modern-warm-up:
    settings:
      norm: rmsnorm
      positions: rotary
      activation: swiglu
      ffn_width: 85
      weight_decay: 0.1
      steps: 400
      learning_rate: 0.01
    sweep: {placement: [pre, post], warmup: [0, 100]}
    seeds: 16
    freeze: true
  modern-change-by-layer:
    settings: {norm: rmsnorm, positions: rotary, activation: swiglu, width: 64, ffn_width: 171, layers: 64}
    sweep: {placement: [pre, post]}
    seeds: 12

claims:
  modern-post-norm-needs-warm-up:
    record: SOTA-214
    quote: "post-norm still needs warm-up at a rate of {rate}: without it, the loss ends more than {gap} nat higher"
    values:
      cold:
        metric: loss
        in: modern-warm-up
        where: {placement: post, warmup: 0, learning_rate: "{rate}"}
        label: the loss with no warm-up
        unit: nats
      warm:
        metric: loss
        in: modern-warm-up
        where: {placement: post, warmup: 100, learning_rate: "{rate}"}
        label: the loss with warm-up
        unit: nats
    test: cold - warm > gap
    control: {placement: pre}
    expect: refuted
    corrected_by: modern-post-norm-is-less-fragile
    note: >-
      Without warm-up a few seeds stall, and most train. So it is less fragile than in the older recipe, but not safe.
      It was inconclusive on 6 seeds, and was then run once more, on 16.

  modern-post-norm-is-less-fragile:
    record: SOTA-214
    quote: >-
      at a rate of {rate} with no warm-up, its mean loss ends more than {gap} nat lower than in the older recipe
    values:
      older:
        metric: loss
        in: modern-warm-up
        where:
          placement: post
          warmup: 0
          learning_rate: "{rate}"
          norm: layernorm
          positions: learned
          activation: relu
          ffn_width: 0
          weight_decay: 0
        label: the loss in the older recipe
        unit: nats
      modern:
        metric: loss
        in: modern-warm-up
        where: {placement: post, warmup: 0, learning_rate: "{rate}"}
        label: the loss in today's recipe
        unit: nats
    test: older - modern > gap
    control: {warmup: 100}
    note: >-
      Written after the data. The seeds split: most train as well as with warm-up, and a few stall, so the mean describes
      no single run. In the control both recipes warm up.

  modern-post-norm-mostly-trains-cold:
    record: SOTA-214
    quote: "At {rate} with no warm-up, its mean loss is below the bigram loss"
    values:
      loss:
        metric: loss
        in: modern-warm-up
        where: {placement: post, warmup: 0, learning_rate: "{rate}"}
        label: the final loss
        unit: nats
      bigram:
        metric: bigram_loss
        in: modern-warm-up
        where: {placement: post, warmup: 0, learning_rate: "{rate}"}
        label: the bigram loss
        unit: nats
    test: loss < bigram
    control: {norm: layernorm, positions: learned, activation: relu, ffn_width: 0, weight_decay: 0}
    expect: inconclusive
    note: Written after the data. The control is the older recipe.

  modern-pre-norm-trains-without-warm-up:
    record: SOTA-214
    quote: "Pre-norm still trains at {rate} with no warm-up"
    values:
      loss:
        metric: loss
        in: modern-warm-up
        where: {placement: pre, warmup: 0, learning_rate: "{rate}"}
        label: the final loss
        unit: nats
      bigram:
        metric: bigram_loss
        in: modern-warm-up
        where: {placement: pre, warmup: 0, learning_rate: "{rate}"}
        label: the bigram loss
        unit: nats
    test: loss < bigram
    control: {placement: post}
    expect: inconclusive
    note: The seeds were raised from 6 to 16 after the first run.

  modern-collapse-rate:
    record: SOTA-214
    quote: "a pre-norm layer's change to the normalised stream still falls with the layer to the power {rate}"
    values:
      slope:
        exponent: stream_change
        over: layer
        range: [8, 64]
        in: modern-change-by-layer
        where: {placement: pre}
        label: the exponent of the change with the layer
    test: slope == rate within 0.1
    control: {placement: post}
    note: At initialisation, from the eighth layer on.
