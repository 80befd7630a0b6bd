# How the learning rate should rise and fall. `best` tunes the peak rate of each arm.
format: 1

experiments:
  schedules:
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
    sweep: {learning_rate: [0.002, 0.004, 0.008, 0.016, 0.032]}
    seeds: 6
    freeze: true
  decays:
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
    sweep: {learning_rate: [0.002, 0.004, 0.008, 0.016, 0.032]}
    seeds: 12
    freeze: true
  warm-up-by-beta2:
    settings: {placement: post, steps: 400, learning_rate: 0.01}
    sweep: {beta2: [0.8, 0.999]}
    seeds: 6
    freeze: true

claims:
  warm-up-buys-a-larger-rate:
    record: SOTA-215
    quote: >-
      warm-up gains less than {little} nats at a rate of {low}, and more than {much} nats at a rate of {high}
    values:
      low_cold:
        metric: loss
        in: schedules
        where: {warmup: 0, learning_rate: "{low}"}
        label: the loss at the low rate with no warm-up
        unit: nats
      low_warm:
        metric: loss
        in: schedules
        where: {learning_rate: "{low}"}
        label: the loss at the low rate with warm-up
        unit: nats
      high_cold:
        metric: loss
        in: schedules
        where: {warmup: 0, learning_rate: "{high}"}
        label: the loss at the high rate with no warm-up
        unit: nats
      high_warm:
        metric: loss
        in: schedules
        where: {learning_rate: "{high}"}
        label: the loss at the high rate with warm-up
        unit: nats
    test:
      - low_cold - low_warm < little
      - high_cold - high_warm > much
    control: {learning_rate: 0.002}
    expect: refuted
    corrected_by: shallow-pre-norm-gains-nothing-from-warm-up

  shallow-pre-norm-gains-nothing-from-warm-up:
    record: SOTA-215
    quote: "warm-up gains less than {little} nats at a rate of {low}, and even at {high}"
    values:
      low_cold:
        metric: loss
        in: schedules
        where: {warmup: 0, learning_rate: "{low}"}
        label: the loss at the low rate with no warm-up
        unit: nats
      low_warm:
        metric: loss
        in: schedules
        where: {learning_rate: "{low}"}
        label: the loss at the low rate with warm-up
        unit: nats
      high_cold:
        metric: loss
        in: schedules
        where: {warmup: 0, learning_rate: "{high}"}
        label: the loss at the high rate with no warm-up
        unit: nats
      high_warm:
        metric: loss
        in: schedules
        where: {learning_rate: "{high}"}
        label: the loss at the high rate with warm-up
        unit: nats
    test:
      - low_cold - low_warm < little
      - high_cold - high_warm < little
    control:
      placement: post
      layers: 6
      norm: layernorm
      positions: learned
      activation: relu
      ffn_width: 0
      learning_rate: 0.004
    note: Written after the data. The control is six post-norm layers in the older recipe, at a rate between the two.

  long-warm-up-costs:
    record: SOTA-215
    quote: "A warm-up of {long} steps ends more than {cost} nats above one of {short}"
    values:
      slow:
        metric: loss
        best: learning_rate
        in: schedules
        where: {warmup: "{long}"}
        label: the loss with the longer warm-up
        unit: nats
      usual:
        metric: loss
        best: learning_rate
        in: schedules
        where: {warmup: "{short}"}
        label: the loss with the usual warm-up
        unit: nats
    test: slow - usual > cost
    control: {values: {slow: {warmup: 40}}}
    expect: inconclusive

  long-warm-up-costs-little:
    record: SOTA-215
    quote: "Even a warm-up of {long} steps costs less than {cost} nats"
    values:
      slow:
        metric: loss
        best: learning_rate
        in: schedules
        where: {warmup: "{long}"}
        label: the loss with the longer warm-up
        unit: nats
      usual: {metric: loss, best: learning_rate, in: schedules, label: the loss with the usual warm-up, unit: nats}
    test: slow - usual < cost
    control: {values: {slow: {warmup: 30, window: 1}}}
    note: Written after the data. In the control, a token sees only itself.

  slow-beta2-needs-long-warm-up:
    record: SOTA-215
    quote: "With β₂ at {beta}, a warm-up of {steps} steps is far too short, and post-norm stalls"
    values:
      loss:
        metric: loss
        in: warm-up-by-beta2
        where: {beta2: "{beta}", warmup: "{steps}"}
        label: the final loss
        unit: nats
      bigram:
        metric: bigram_loss
        in: warm-up-by-beta2
        where: {beta2: "{beta}", warmup: "{steps}"}
        label: the bigram loss
        unit: nats
    test: loss > bigram
    control: {beta2: 0.8}
    expect: refuted
    corrected_by: warm-up-does-not-follow-beta2

  fast-beta2-needs-little-warm-up:
    record: SOTA-215
    quote: "With β₂ at {beta}, a warm-up of {steps} steps is enough"
    values:
      loss:
        metric: loss
        in: warm-up-by-beta2
        where: {beta2: "{beta}", warmup: "{steps}"}
        label: the final loss
        unit: nats
      bigram:
        metric: bigram_loss
        in: warm-up-by-beta2
        where: {beta2: "{beta}", warmup: "{steps}"}
        label: the bigram loss
        unit: nats
    test: loss < bigram
    control: {warmup: 0}
    expect: refuted
    corrected_by: warm-up-does-not-follow-beta2

  warm-up-does-not-follow-beta2:
    record: SOTA-215
    quote: "a warm-up of {many} steps is enough with β₂ at {slow_beta}, and one of {few} is too short at {fast_beta}"
    values:
      longer:
        metric: loss
        in: warm-up-by-beta2
        where: {beta2: "{slow_beta}", warmup: "{many}"}
        label: the loss with the slow β₂
        unit: nats
      shorter:
        metric: loss
        in: warm-up-by-beta2
        where: {beta2: "{fast_beta}", warmup: "{few}"}
        label: the loss with the fast β₂
        unit: nats
      bigram:
        metric: bigram_loss
        in: warm-up-by-beta2
        where: {beta2: "{slow_beta}", warmup: "{many}"}
        label: the bigram loss
        unit: nats
    test: [longer < bigram, shorter > bigram]
    control: {values: {longer: {warmup: 0}}}
    note: Written after the data.

  cool-down-matches-cosine:
    record: SOTA-216
    quote: "A constant rate with a linear cool-down over the last fifth ends within {margin} nats of a cosine"
    values:
      cooled: {metric: loss, best: learning_rate, in: decays, label: the loss with a cool-down, unit: nats}
      cosine:
        metric: loss
        best: learning_rate
        in: decays
        where: {cooldown: 1, cooldown_shape: cosine, cooldown_floor: 0.1}
        label: the cosine's loss
        unit: nats
    test: cooled == cosine within margin
    control: {values: {cooled: {cooldown: 0}}}
    note: >-
      The cosine falls to a tenth of the peak, as is usual. It was inconclusive on 6 seeds, and was then run once more,
      on 12.

  square-root-cool-down-wins:
    record: SOTA-216
    quote: A cool-down shaped as one minus a square root beats the linear one
    values:
      linear: {metric: loss, best: learning_rate, in: schedules, label: the linear cool-down's loss, unit: nats}
      root:
        metric: loss
        best: learning_rate
        in: schedules
        where: {cooldown_shape: sqrt}
        label: the square-root cool-down's loss
        unit: nats
    test: root < linear
    control: {values: {root: {cooldown: 0, cooldown_shape: linear}}}
    expect: inconclusive

  cool-down-shapes-tie:
    record: SOTA-216
    quote: "A square-root cool-down and a linear one end within {margin} nats of each other"
    values:
      linear: {metric: loss, best: learning_rate, in: schedules, label: the linear cool-down's loss, unit: nats}
      root:
        metric: loss
        best: learning_rate
        in: schedules
        where: {cooldown_shape: sqrt}
        label: the square-root cool-down's loss
        unit: nats
    test: root == linear within margin
    control: {values: {root: {cooldown: 0, cooldown_shape: linear}}}
    note: Written after the data.

  decay-to-zero-wins:
    record: SOTA-216
    quote: A linear decay to zero beats a linear decay to a tenth
    values:
      zero:
        metric: loss
        best: learning_rate
        in: decays
        where: {cooldown: 1}
        label: the loss with a decay to zero
        unit: nats
      tenth:
        metric: loss
        best: learning_rate
        in: decays
        where: {cooldown: 1, cooldown_floor: 0.1}
        label: the loss with a decay to a tenth
        unit: nats
    test: zero < tenth
    control: {values: {zero: {cooldown: 0}}}
    expect: refuted
    corrected_by: decay-floors-tie
    note: It was inconclusive on 6 seeds, and was then run once more, on 12.

  decay-floors-tie:
    record: SOTA-216
    quote: "a linear decay to zero and one to a tenth end within {margin} nats of each other"
    values:
      zero:
        metric: loss
        best: learning_rate
        in: decays
        where: {cooldown: 1}
        label: the loss with a decay to zero
        unit: nats
      tenth:
        metric: loss
        best: learning_rate
        in: decays
        where: {cooldown: 1, cooldown_floor: 0.1}
        label: the loss with a decay to a tenth
        unit: nats
    test: zero == tenth within margin
    control: {values: {zero: {cooldown: 0}}}
    note: Written after the data.

  averaging-recovers-the-cool-down:
    record: SOTA-217
    quote: "a moving average with a decay of {decay} recovers more than {share}% of what the cool-down gains"
    values:
      constant:
        metric: loss
        best: learning_rate
        in: schedules
        where: {cooldown: 0}
        label: the loss at a constant rate
        unit: nats
      averaged:
        metric: loss
        best: learning_rate
        in: schedules
        where: {cooldown: 0, average: "{decay}"}
        label: the averaged weights' loss
        unit: nats
      cooled: {metric: loss, best: learning_rate, in: schedules, label: the loss with a cool-down, unit: nats}
    test: constant - averaged > share / 100 * (constant - cooled)
    control: {values: {averaged: {average: 0.1}}}
