# Positions, activations, shared keys and soft caps. Compared arms have equal parameters, to within 2%.
format: 1

experiments:
  architectures:
    settings:
      text: checks/data/opticks.txt
      layers: 2
      heads: 4
      norm: rmsnorm
      positions: rotary
      activation: swiglu
      ffn_width: 85
      weight_decay: 0.1
      steps: 300
      warmup: 30
      cooldown: 0.2
    sweep: {learning_rate: [0.004, 0.008, 0.016, 0.032]}
    seeds: 6
    freeze: true
  shared-keys:
    settings:
      text: checks/data/opticks.txt
      layers: 2
      heads: 4
      norm: rmsnorm
      positions: rotary
      activation: swiglu
      ffn_width: 85
      weight_decay: 0.1
      steps: 300
      warmup: 30
      cooldown: 0.2
    sweep: {learning_rate: [0.004, 0.008, 0.016, 0.032]}
    seeds: 12
    freeze: true
  soft-cap:
    settings: {layers: 2, steps: 400, warmup: 40}
    sweep: {learning_rate: [0.3]}
    seeds: 10
    freeze: true

claims:
  rotary-fails-past-its-length:
    record: SOTA-222
    quote: "With rotary positions, the loss on sequences of {long} is more than {rise} nats higher"
    values:
      near:
        metric: loss
        in: architectures
        where: {learning_rate: 0.008}
        label: the loss at the training length
        unit: nats
      far:
        metric: loss
        in: architectures
        where: {learning_rate: 0.008, eval_length: "{long}"}
        label: the loss on longer sequences
        unit: nats
    test: far - near > rise
    control: {positions: alibi}

  alibi-holds-past-its-length:
    record: SOTA-222
    quote: "With ALiBi, the loss on sequences of {long} is less than {rise} nats higher"
    values:
      near:
        metric: loss
        in: architectures
        where: {positions: alibi, learning_rate: 0.008}
        label: the loss at the training length
        unit: nats
      far:
        metric: loss
        in: architectures
        where: {positions: alibi, learning_rate: 0.008, eval_length: "{long}"}
        label: the loss on longer sequences
        unit: nats
    test: far - near < rise
    control: {positions: rotary}

  no-positions-match-learned:
    record: SOTA-222
    quote: "With no positions at all, a causal model ends less than {margin} nats behind one with learned positions"
    values:
      none:
        metric: loss
        best: learning_rate
        in: architectures
        where: {positions: none}
        label: the loss with no positions
        unit: nats
      learned:
        metric: loss
        best: learning_rate
        in: architectures
        where: {positions: learned}
        label: the loss with learned positions
        unit: nats
    test: none - learned < margin
    control: {values: {none: {positions: rotary, window: 1}}}
    expect: refuted
    corrected_by: no-positions-cost-here
    note: In the control, a token sees only itself.

  no-positions-match-rotary:
    record: SOTA-222
    quote: "With no positions, a model ends less than {margin} nats behind one with rotary positions"
    values:
      none:
        metric: loss
        best: learning_rate
        in: architectures
        where: {positions: none}
        label: the loss with no positions
        unit: nats
      rotary: {metric: loss, best: learning_rate, in: architectures, label: the loss with rotary positions, unit: nats}
    test: none - rotary < margin
    control: {values: {none: {positions: rotary, window: 1}}}
    expect: refuted
    corrected_by: no-positions-trail-rotary
    note: In the control, a token sees only itself.

  no-positions-cost-here:
    record: SOTA-222
    quote: "a model with no positions ends more than {cost} nats behind one with learned positions"
    values:
      none:
        metric: loss
        best: learning_rate
        in: architectures
        where: {positions: none}
        label: the loss with no positions
        unit: nats
      learned:
        metric: loss
        best: learning_rate
        in: architectures
        where: {positions: learned}
        label: the loss with learned positions
        unit: nats
    test: none - learned > cost
    control: {values: {none: {positions: rotary}}}
    note: Written after the data.

  no-positions-trail-rotary:
    record: SOTA-222
    quote: "A small model with no positions ends more than {cost} nats behind one with rotary positions"
    values:
      none:
        metric: loss
        best: learning_rate
        in: architectures
        where: {positions: none}
        label: the loss with no positions
        unit: nats
      rotary:
        metric: loss
        best: learning_rate
        in: architectures
        label: the loss with rotary positions
        unit: nats
    test: none - rotary > cost
    control: {values: {none: {positions: learned}}}
    note: Written after the data.

  swiglu-beats-relu:
    record: SOTA-223
    quote: "At equal parameters, SwiGLU beats ReLU by more than {gain} nats"
    values:
      relu:
        metric: loss
        best: learning_rate
        in: architectures
        where: {activation: relu, ffn_width: 128}
        label: ReLU's loss
        unit: nats
      swiglu: {metric: loss, best: learning_rate, in: architectures, label: SwiGLU's loss, unit: nats}
    test: relu - swiglu > gain
    control: {values: {swiglu: {activation: relu, ffn_width: 64}}}
    expect: inconclusive
    note: The control is a smaller ReLU network.

  squared-relu-beats-relu:
    record: SOTA-223
    quote: "Squared ReLU beats ReLU by more than {gain} nats"
    values:
      relu:
        metric: loss
        best: learning_rate
        in: architectures
        where: {activation: relu, ffn_width: 128}
        label: ReLU's loss
        unit: nats
      squared:
        metric: loss
        best: learning_rate
        in: architectures
        where: {activation: relu_squared, ffn_width: 128}
        label: squared ReLU's loss
        unit: nats
    test: relu - squared > gain
    control: {values: {squared: {activation: relu, ffn_width: 64}}}
    expect: inconclusive
    note: The control is a smaller ReLU network.

  activations-end-close:
    record: SOTA-223
    quote: "SwiGLU and squared ReLU both end within {margin} nats of ReLU"
    values:
      relu:
        metric: loss
        best: learning_rate
        in: architectures
        where: {activation: relu, ffn_width: 128}
        label: ReLU's loss
        unit: nats
      gated: {metric: loss, best: learning_rate, in: architectures, label: SwiGLU's loss, unit: nats}
      square:
        metric: loss
        best: learning_rate
        in: architectures
        where: {activation: relu_squared, ffn_width: 128}
        label: squared ReLU's loss
        unit: nats
    test: [gated == relu within margin, square == relu within margin]
    control: {values: {gated: {window: 1}}}
    note: Written after the data. In the control, a token sees only itself.

  shared-keys-cost-little:
    record: SOTA-224
    quote: "one key and value for all four heads costs less than {margin} nats"
    values:
      shared:
        metric: loss
        best: learning_rate
        in: shared-keys
        where: {kv_heads: 1, ffn_width: 101}
        label: the loss with one shared key
        unit: nats
      own: {metric: loss, best: learning_rate, in: shared-keys, label: the loss with a key for each head, unit: nats}
    test: shared - own < margin
    control: {values: {shared: {kv_heads: 0, ffn_width: 85, window: 1}}}
    note: >-
      The weights that sharing saves go to the feed-forward network. In the control, a token sees only itself. It was
      inconclusive on 6 seeds, and was then run once more, on 12.

  qk-norm-helps-at-a-very-high-rate:
    record: SOTA-227
    quote: "At a rate of {rate}, QK-norm lowers the loss by more than {gain} nats"
    values:
      plain:
        metric: loss
        in: soft-cap
        where: {learning_rate: "{rate}"}
        label: the loss with unbounded logits
        unit: nats
      normed:
        metric: loss
        in: soft-cap
        where: {learning_rate: "{rate}", qk_norm: true}
        label: the loss with QK-norm
        unit: nats
    test: plain - normed > gain
    control: {learning_rate: 0.01}

  soft-cap-does-qk-norms-job:
    record: SOTA-227
    quote: "At a rate of {rate}, a soft cap of {cap} ends less than {margin} nats behind QK-norm"
    values:
      capped:
        metric: loss
        in: soft-cap
        where: {learning_rate: "{rate}", attention_cap: "{cap}"}
        label: the loss with the soft cap
        unit: nats
      normed:
        metric: loss
        in: soft-cap
        where: {learning_rate: "{rate}", qk_norm: true}
        label: the loss with QK-norm
        unit: nats
    test: capped - normed < margin
    control: {values: {capped: {attention_cap: 0}}}
    expect: refuted
    corrected_by: qk-norm-beats-the-soft-cap

  qk-norm-beats-the-soft-cap:
    record: SOTA-227
    quote: "At a rate of {rate}, QK-norm ends more than {gap} nats ahead of a soft cap of {cap}"
    values:
      capped:
        metric: loss
        in: soft-cap
        where: {learning_rate: "{rate}", attention_cap: "{cap}"}
        label: the loss with the soft cap
        unit: nats
      normed:
        metric: loss
        in: soft-cap
        where: {learning_rate: "{rate}", qk_norm: true}
        label: the loss with QK-norm
        unit: nats
    test: capped - normed > gap
    control: {learning_rate: 0.01}
    note: Written after the data.
