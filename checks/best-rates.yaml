# How the best learning rate moves with the batch and with the width, on a made-up language too large to learn in time.
format: 1

experiments:
  sgd-rate-by-batch:
    settings: {layers: 2, vocabulary: 32, successors: 8, steps: 300, warmup: 30, optimizer: sgd}
    sweep: {batch: [1, 2, 4, 8], learning_rate: [0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2]}
    seeds: 6
    freeze: true
  adam-rate-by-batch:
    settings: {layers: 2, vocabulary: 32, successors: 8, steps: 300, warmup: 30}
    sweep: {batch: [1, 2, 4, 8], learning_rate: [0.002, 0.004, 0.008, 0.016, 0.032]}
    seeds: 14
    freeze: true
  rate-by-optimizer:  # one range of rates that suits both, so that each can be the other's control
    settings: {layers: 2, vocabulary: 32, successors: 8, steps: 300, warmup: 30}
    sweep:
      optimizer: [sgd, adam]
      batch: [1, 2, 4, 8]
      learning_rate: [0.002, 0.004, 0.008, 0.016, 0.032, 0.064, 0.128, 0.256, 0.512, 1.024, 2.048, 4.096]
    seeds: 8
    freeze: true
  rate-by-width:
    settings: {layers: 2, vocabulary: 32, successors: 8, steps: 150, warmup: 15, batch: 8}
    sweep:
      parametrization: [standard, mup]
      width: [16, 32, 64, 128]
      learning_rate: [0.001, 0.002, 0.004, 0.008, 0.016, 0.032, 0.064]
    seeds: 4
    freeze: true

claims:
  sgd-rate-follows-the-batch:
    record: SOTA-220
    quote: "Under SGD the best rate grows as the batch to the power {power}"
    values:
      slope:
        exponent: learning_rate
        best: learning_rate
        metric: loss
        over: batch
        in: sgd-rate-by-batch
        label: the exponent of the best rate with the batch
    test: slope == power within 0.2
    control: {steps: 10, warmup: 1}
    expect: refuted
    corrected_by: both-batch-rules-overshoot
    note: Every batch size gets the same number of steps. The control is a much shorter run.

  sgd-rate-grows-more-slowly:
    record: SOTA-220
    quote: "With the number of steps fixed, SGD's best rate grows as the batch to a power near {power}"
    values:
      slope:
        exponent: learning_rate
        best: learning_rate
        metric: loss
        over: batch
        in: sgd-rate-by-batch
        label: the exponent of the best rate with the batch
    test: slope == power within 0.2
    control: {steps: 10, warmup: 1}
    expect: inconclusive
    note: Written after the data.

  adam-rate-follows-the-root:
    record: SOTA-220
    quote: "Under Adam the best rate grows as the batch to the power {power}"
    values:
      slope:
        exponent: learning_rate
        best: learning_rate
        metric: loss
        over: batch
        in: adam-rate-by-batch
        label: the exponent of the best rate with the batch
    test: slope == power within 0.2
    control: {steps: 10, warmup: 1}
    expect: refuted
    corrected_by: both-batch-rules-overshoot
    note: >-
      Every batch size gets the same number of steps. The control is a much shorter run. It was inconclusive on 6 seeds,
      and was then run once more, on 14.

  both-batch-rules-overshoot:
    record: SOTA-220
    quote: >-
      With the number of steps fixed, the best rate grows as the batch to a power of only about {sgd_power} under SGD,
      and about {adam_power} under Adam
    values:
      sgd:
        exponent: learning_rate
        best: learning_rate
        metric: loss
        over: batch
        in: rate-by-optimizer
        where: {optimizer: sgd}
        label: the exponent of SGD's best rate with the batch
      adam:
        exponent: learning_rate
        best: learning_rate
        metric: loss
        over: batch
        in: rate-by-optimizer
        where: {optimizer: adam}
        label: the exponent of Adam's best rate with the batch
    test: [sgd == sgd_power within 0.2, adam == adam_power within 0.1]
    control: {values: {sgd: {optimizer: adam}, adam: {optimizer: sgd}}}
    note: >-
      Written after the data. It first said 1/2 for SGD, which was inconclusive at 0.585 [0.456, 0.715], so the sentence
      was corrected; the tolerances and seeds stayed. The sweep then gained its highest rate, since a best rate lay at
      its edge. The control swaps the two optimizers.

  mup-transfers-the-rate:
    record: SOTA-221
    quote: "Under µP the best rate is level in width: its exponent is within {margin} of zero"
    values:
      slope:
        exponent: learning_rate
        best: learning_rate
        metric: loss
        over: width
        in: rate-by-width
        where: {parametrization: mup}
        label: the exponent of the best rate with the width
    test: slope == 0 within margin
    control: {parametrization: standard}
    expect: inconclusive
    note: The sweep gained its lowest rate after the first run.

  standard-rate-falls-with-width:
    record: SOTA-221
    quote: "In the standard parametrisation it falls faster than the width to the power {power}"
    values:
      slope:
        exponent: learning_rate
        best: learning_rate
        metric: loss
        over: width
        in: rate-by-width
        where: {parametrization: standard}
        label: the exponent of the best rate with the width
    test: slope < power
    control: {parametrization: mup}
    expect: inconclusive
    note: The sweep gained its lowest rate after the first run.

  mup-slows-the-fall:
    record: SOTA-221
    quote: "The best rate falls faster than the width to the power {power} in the standard parametrisation, and more slowly under µP"
    values:
      standard:
        exponent: learning_rate
        best: learning_rate
        metric: loss
        over: width
        in: rate-by-width
        where: {parametrization: standard}
        label: the exponent in the standard parametrisation
      mup:
        exponent: learning_rate
        best: learning_rate
        metric: loss
        over: width
        in: rate-by-width
        where: {parametrization: mup}
        label: the exponent under µP
    test: [standard < power, mup > power]
    control: {parametrization: standard}
    note: Written after the data.
