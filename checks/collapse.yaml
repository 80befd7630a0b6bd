# How much each layer changes the normalised stream, before training and after.
format: 1

experiments:
  change-by-layer:
    settings: {width: 64}
    sweep: {placement: [pre, post, dual], layers: [4, 8, 16, 32, 64]}
    seeds: 12
  trained-change-by-layer:
    settings: {vocabulary: 32, successors: 8, steps: 1500, warmup: 300, learning_rate: 0.006}
    sweep: {layers: [12, 24]}
    seeds: 8
    freeze: true

claims:
  collapse-rate:
    record: THEORY-096
    quote: "from the eighth layer on, the change in the normalised stream falls with the layer to the power {rate}"
    values:
      slope:
        exponent: stream_change
        over: layer
        range: [8, 64]
        in: change-by-layer
        where: {placement: pre, layers: 64}
        label: the exponent of the change with the layer
    test: slope == rate within 0.1
    control: {placement: post}
    note: Xavier initialisation.

  one-more-block:
    record: THEORY-096
    quote: "what one more block does to the normalised output falls with depth to the power {rate}"
    values:
      slope:
        exponent: last_block_change
        over: layers
        in: change-by-layer
        where: {placement: pre}
        label: the exponent of the last block's change with depth
    test: slope == rate within 0.1
    control: {placement: post}
    note: Xavier initialisation.

  gpt2-init-slows-the-collapse:
    record: THEORY-096
    quote: "With GPT-2's initialisation the decline is slower than the power {rate}"
    values:
      slope:
        exponent: stream_change
        over: layer
        range: [8, 64]
        in: change-by-layer
        where: {placement: pre, layers: 64, init: gpt2}
        label: the exponent of the change with the layer
    test: slope > rate
    control: {init: xavier}

  residual-slows-the-collapse:
    record: SOTA-207
    quote: "its change per layer falls more slowly than the power {rate}"
    values:
      slope:
        exponent: stream_change
        over: layer
        range: [8, 64]
        in: change-by-layer
        where: {placement: dual, layers: 64}
        label: the exponent of the change with the layer
    test: slope > rate
    control: {placement: pre}
    note: Xavier initialisation.

  bare-law-leaves-a-fifth:
    record: THEORY-096
    quote: "At layer {k}, the bare law leaves about {share} of the first layer's change"
    test: share == 1 / sqrt(k)

  theorem-leaves-a-fifth:
    record: THEORY-096
    quote: "The theorem puts the change at layer {k} at {share} of the first layer's"
    test: share == sqrt(1 / (sqrt(k) * (sqrt(k - 1) + sqrt(k))))
    expect: refuted
    corrected_by: theorem-ratio
    note: A fifth is the bare square-root law. The right side here is the theorem's deviation at layer k over layer 1.

  theorem-ratio:
    record: THEORY-096
    quote: "is steeper at the start, and puts the change at layer {k} at {share} of the first layer's"
    test: share == sqrt(1 / (sqrt(k) * (sqrt(k - 1) + sqrt(k))))
    note: The right side is the theorem's deviation at layer k over that at layer 1.

  network-leaves-a-fifth:
    record: THEORY-096
    quote: "In a real network, layer 24 makes {share} of the change that the first layer makes"
    values:
      early:
        metric: stream_change
        at: 1
        in: change-by-layer
        where: {placement: pre, layers: 64}
        label: the first layer's change
      late:
        metric: stream_change
        at: 24
        in: change-by-layer
        where: {placement: pre, layers: 64}
        label: layer 24's change
    test: late / early == share within 0.05
    expect: refuted
    corrected_by: network-leaves-a-third
    note: The square-root law sets in only after the first few layers. Xavier initialisation.

  network-leaves-a-third:
    record: THEORY-096
    quote: "With Xavier weights, layer 24 of a pre-norm model makes about {share} of the first layer's change"
    values:
      early:
        metric: stream_change
        at: 1
        in: change-by-layer
        where: {placement: pre, layers: 64}
        label: the first layer's change
      late:
        metric: stream_change
        at: 24
        in: change-by-layer
        where: {placement: pre, layers: 64}
        label: layer 24's change
    test: late / early == share within 0.05
    control: {placement: post}

  collapse-survives-training:
    record: THEORY-096
    quote: >-
      the change falls faster than the power {shallow_rate} in a trained model of {shallow} layers, and faster than the
      power {deep_rate} in one of {deep}
    values:
      shallow_slope:
        exponent: stream_change
        over: layer
        in: trained-change-by-layer
        where: {layers: "{shallow}"}
        label: the shallower model's exponent
      deep_slope:
        exponent: stream_change
        over: layer
        in: trained-change-by-layer
        where: {layers: "{deep}"}
        label: the deeper model's exponent
    test:
      - shallow_slope < shallow_rate
      - deep_slope < deep_rate
    control: {placement: post, steps: 0}
    note: >-
      Xavier initialisation, on a task that does not need the depth. The control is an untrained post-norm model, so it
      shows that the fit can find a level series, and not that trained post-norm models differ.

  trained-collapse-is-no-power-law:
    record: THEORY-096
    quote: "Leave out the first three, and the deeper model's slope is shallower by more than {bend}"
    values:
      whole:
        exponent: stream_change
        over: layer
        in: trained-change-by-layer
        where: {layers: 24}
        label: the exponent over all layers
      tail:
        exponent: stream_change
        over: layer
        range: [4, 24]
        in: trained-change-by-layer
        where: {layers: 24}
        label: the exponent from layer 4 on
    test: tail - whole > bend
    control: {steps: 0}
    note: Xavier initialisation. A power law would have the same slope in any window.

  shallow-ensemble:
    record: THEORY-102
    quote: pre-norm learns mostly through its short paths, and so wastes depth
    unchecked: needs blocks deleted from models trained on a task that rewards depth
