# Weight decay, Muon, and the two ways in which small updates get lost.
format: 1

experiments:
  decay-forms:
    settings: {layers: 2, steps: 100, weight_decay: 0.1}
    sweep: {decay_form: [decoupled, l2]}
    seeds: 4
  settled-weights:
    settings: {layers: 2, steps: 600, cooldown: 0}
    sweep: {learning_rate: [0.005, 0.01, 0.02], weight_decay: [0.5, 1, 2]}
    seeds: 4
    freeze: true
  optimizers:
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
    sweep: {learning_rate: [0.004, 0.008, 0.016, 0.032, 0.064]}
    seeds: 6
    freeze: true

claims:
  l2-is-decay-under-sgd:
    record: SOTA-218
    quote: "Under plain SGD the two leave weights of the same size, to within {margin}%"
    values:
      decayed:
        metric: weight_rms
        in: decay-forms
        where: {decay_form: decoupled, optimizer: sgd, learning_rate: 0.1}
        label: the weights' size with decay
      penalised:
        metric: weight_rms
        in: decay-forms
        where: {decay_form: l2, optimizer: sgd, learning_rate: 0.1}
        label: the weights' size with the penalty
    test: 100 * penalised / decayed == 100 within margin
    control: {optimizer: adam, learning_rate: 0.01}

  l2-is-not-decay-under-adam:
    record: SOTA-218
    quote: "Under Adam, with the same coefficient, the penalty leaves them over {factor} times smaller than the decay does"
    values:
      decayed:
        metric: weight_rms
        in: decay-forms
        where: {decay_form: decoupled, learning_rate: 0.01}
        label: the weights' size with decay
      penalised:
        metric: weight_rms
        in: decay-forms
        where: {decay_form: l2, learning_rate: 0.01}
        label: the weights' size with the penalty
    test: decayed > factor * penalised
    control: {optimizer: sgd, learning_rate: 0.1}

  weights-settle-at-a-root:
    record: SOTA-218
    quote: "the weights' settled size follows the rate to the power {by_rate}, and the decay to the power {by_decay}"
    values:
      rate_slope:
        exponent: weight_rms
        over: learning_rate
        in: settled-weights
        where: {weight_decay: 1}
        label: the exponent of the weights' size with the rate
      decay_slope:
        exponent: weight_rms
        over: weight_decay
        in: settled-weights
        where: {learning_rate: 0.01}
        label: the exponent of the weights' size with the decay
    test:
      - rate_slope == by_rate within 0.1
      - decay_slope == by_decay within 0.1
    control: {steps: 10}
    expect: refuted
    corrected_by: weights-follow-the-rate-weakly
    note: The control stops before the weights have settled.

  weights-follow-the-rate-weakly:
    record: SOTA-218
    quote: >-
      the weights' size does follow the decay to the power {by_decay}, but the rate only to a power near {by_rate}
    values:
      rate_slope:
        exponent: weight_rms
        over: learning_rate
        in: settled-weights
        where: {weight_decay: 1}
        label: the exponent of the weights' size with the rate
      decay_slope:
        exponent: weight_rms
        over: weight_decay
        in: settled-weights
        where: {learning_rate: 0.01}
        label: the exponent of the weights' size with the decay
    test: [decay_slope == by_decay within 0.1, rate_slope == by_rate within 0.1]
    control: {steps: 10}
    note: Written after the data.

  muon-reuses-adams-rate:
    record: SOTA-219
    quote: "At Adam's best rate of {rate}, Muon ends within {margin} nats of its own best"
    values:
      reused:
        metric: loss
        in: optimizers
        where: {optimizer: muon, learning_rate: "{rate}"}
        label: Muon's loss at the given rate
        unit: nats
      tuned:
        metric: loss
        best: learning_rate
        in: optimizers
        where: {optimizer: muon}
        label: Muon's tuned loss
        unit: nats
      adam_there:
        metric: loss
        in: optimizers
        where: {learning_rate: "{rate}"}
        label: Adam's loss at that rate
        unit: nats
      adam_tuned: {metric: loss, best: learning_rate, in: optimizers, label: Adam's tuned loss, unit: nats}
    test:
      - reused - tuned < margin
      - adam_there - adam_tuned < 0.005
    control: {values: {reused: {learning_rate: 0.001}}}
    expect: refuted
    corrected_by: muon-wants-a-higher-rate
    note: The sweep gained its highest rate after the first run.

  muon-wants-a-higher-rate:
    record: SOTA-219
    quote: "tuning Muon's rate, from Adam's {rate} upwards, gains more than {gain} nats"
    values:
      reused:
        metric: loss
        in: optimizers
        where: {optimizer: muon, learning_rate: "{rate}"}
        label: Muon's loss at the given rate
        unit: nats
      tuned:
        metric: loss
        best: learning_rate
        in: optimizers
        where: {optimizer: muon}
        label: Muon's tuned loss
        unit: nats
    test: reused - tuned > gain
    control: {values: {reused: {learning_rate: 0.016}}}
    note: Written after the data.

  muon-halves-the-steps:
    record: SOTA-219
    quote: "Muon reaches in {half} steps the loss that tuned Adam reaches in {whole}"
    values:
      muon:
        metric: loss
        best: learning_rate
        in: optimizers
        where: {optimizer: muon, steps: "{half}", warmup: 15}
        label: Muon's loss in half the steps
        unit: nats
      adam:
        metric: loss
        best: learning_rate
        in: optimizers
        where: {steps: "{whole}"}
        label: Adam's loss in the whole run
        unit: nats
    test: muon <= adam
    control: {optimizer: adam}
    expect: refuted
    corrected_by: muon-trails-in-half-the-steps
    note: The sweep gained its highest rate after the first run.

  muon-trails-in-half-the-steps:
    record: SOTA-219
    quote: "after {half} steps it is still more than {gap} nats behind where tuned Adam ends after {whole}"
    values:
      muon:
        metric: loss
        best: learning_rate
        in: optimizers
        where: {optimizer: muon, steps: "{half}", warmup: 15}
        label: Muon's loss in half the steps
        unit: nats
      adam:
        metric: loss
        best: learning_rate
        in: optimizers
        where: {steps: "{whole}"}
        label: Adam's loss in the whole run
        unit: nats
    test: muon - adam > gap
    control: {values: {muon: {steps: 300, warmup: 30}}}
    note: Written after the data. In the control, Muon gets all the steps.

  muon-wins-at-equal-steps:
    record: SOTA-219
    quote: "With equal steps and each rate tuned, Muon ends more than {gain} nats ahead of Adam"
    values:
      challenger:
        metric: loss
        best: learning_rate
        in: optimizers
        where: {optimizer: muon}
        label: Muon's tuned loss
        unit: nats
      adam: {metric: loss, best: learning_rate, in: optimizers, label: Adam's loss in the whole run, unit: nats}
    test: adam - challenger > gain
    control: {values: {challenger: {steps: 150, warmup: 15}}}
    note: Written after the data.

  bfloat16-loses-small-updates:
    record: SOTA-225
    quote: "At a rate of {rate}, weights kept in bfloat16 end more than {gap} nats behind"
    values:
      rounded:
        metric: loss
        in: optimizers
        where: {weight_format: bfloat16, learning_rate: "{rate}"}
        label: the loss in bfloat16
        unit: nats
      exact:
        metric: loss
        in: optimizers
        where: {learning_rate: "{rate}"}
        label: the loss in single precision
        unit: nats
    test: rounded - exact > gap
    control: {learning_rate: 0.008}

  bfloat16-stalls-at-any-rate:
    record: SOTA-225
    quote: "Even at a rate of {rate}, a model kept in bfloat16 stalls"
    values:
      loss:
        metric: loss
        in: optimizers
        where: {weight_format: bfloat16, learning_rate: "{rate}"}
        label: the final loss
        unit: nats
      bigram:
        metric: bigram_loss
        in: optimizers
        where: {weight_format: bfloat16, learning_rate: "{rate}"}
        label: the bigram loss
        unit: nats
    test: loss > bigram
    control: {weight_format: exact}
    expect: refuted
    corrected_by: bfloat16-is-harmless-at-a-high-rate

  bfloat16-is-harmless-at-a-high-rate:
    record: SOTA-225
    quote: "At a rate of {rate}, bfloat16 changes the loss by less than {margin} nats"
    values:
      rounded:
        metric: loss
        in: optimizers
        where: {weight_format: bfloat16, learning_rate: "{rate}"}
        label: the loss in bfloat16
        unit: nats
      exact:
        metric: loss
        in: optimizers
        where: {learning_rate: "{rate}"}
        label: the loss in single precision
        unit: nats
    test: rounded == exact within margin
    control: {learning_rate: 0.0002}
    note: Written after the data.

  epsilon-at-the-gradient-stalls:
    record: SOTA-226
    quote: "Training stalls once ε reaches {epsilon}, above the size of a typical weight's gradient"
    values:
      loss:
        metric: loss
        in: optimizers
        where: {adam_epsilon: "{epsilon}", learning_rate: 0.008}
        label: the final loss
        unit: nats
      bigram:
        metric: bigram_loss
        in: optimizers
        where: {adam_epsilon: "{epsilon}", learning_rate: 0.008}
        label: the bigram loss
        unit: nats
      length:
        metric: train_gradient_norm
        at: last
        in: optimizers
        where: {adam_epsilon: "{epsilon}", learning_rate: 0.008}
        label: the last gradient's length
      count:
        metric: parameters
        in: optimizers
        where: {adam_epsilon: "{epsilon}", learning_rate: 0.008}
        label: the number of weights
    test:
      - loss > bigram
      - length / sqrt(count) < epsilon
    control: {adam_epsilon: 1e-8}
    expect: refuted
    corrected_by: epsilon-at-the-gradient-slows

  epsilon-at-the-gradient-slows:
    record: SOTA-226
    quote: "With ε at {epsilon}, Adam only slows, and ends more than {cost} nats behind a run with the usual ε"
    values:
      damped:
        metric: loss
        in: optimizers
        where: {adam_epsilon: "{epsilon}", learning_rate: 0.008}
        label: the loss with the larger ε
        unit: nats
      undamped:
        metric: loss
        in: optimizers
        where: {learning_rate: 0.008}
        label: the loss with the usual ε
        unit: nats
    test: damped - undamped > cost
    control: {values: {damped: {adam_epsilon: 1e-6}}}
    note: Written after the data.

  epsilon-far-above-the-gradient-stalls:
    record: SOTA-226
    quote: "With ε at {epsilon}, the model never passes the bigram loss"
    values:
      loss:
        metric: loss
        in: optimizers
        where: {adam_epsilon: "{epsilon}", learning_rate: 0.008}
        label: the final loss
        unit: nats
      bigram:
        metric: bigram_loss
        in: optimizers
        where: {adam_epsilon: "{epsilon}", learning_rate: 0.008}
        label: the bigram loss
        unit: nats
    test: loss > bigram
    control: {adam_epsilon: 1e-8}
