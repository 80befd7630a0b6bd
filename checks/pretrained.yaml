# Beliefs about trained models, put to five published ones. Each was committed, with its test, before it was run,
# but for those at the end that say otherwise.
format: 1

experiments:
  gpt2:
    settings: {model: openai-community/gpt2, text: checks/data/opticks.txt, length: 64, batch: 4}
    seeds: 8
    freeze: true
  distil:
    settings: {model: distilbert/distilgpt2, text: checks/data/opticks.txt, length: 64, batch: 4}
    seeds: 8
    freeze: true
  smol:
    settings: {model: HuggingFaceTB/SmolLM2-135M, text: checks/data/opticks.txt, length: 64, batch: 4}
    seeds: 8
    freeze: true
  bert:
    settings: {model: google-bert/bert-base-uncased, text: checks/data/opticks.txt, length: 64, batch: 4}
    seeds: 8
    freeze: true
  roberta:
    settings: {model: FacebookAI/roberta-base, text: checks/data/opticks.txt, length: 64, batch: 4}
    seeds: 8
    freeze: true

claims:
  trained-variance-is-linear:
    record: THEORY-096
    quote: "A trained pre-norm stream's variance grows about linearly with depth"
    values:
      gpt2: {exponent: stream_variance, over: layer, in: gpt2, label: GPT-2's exponent}
      distil: {exponent: stream_variance, over: layer, in: distil, label: DistilGPT2's exponent}
      smol: {exponent: stream_variance, over: layer, in: smol, label: SmolLM2's exponent}
    test:
      - gpt2 == 1 within 0.25
      - distil == 1 within 0.25
      - smol == 1 within 0.25
    control: {model: google-bert/bert-base-uncased}
    expect: refuted
    corrected_by: trained-variance-outgrows-depth

  trained-post-norm-variance-is-level:
    record: THEORY-096
    quote: "A trained post-norm stream's variance stays level"
    values:
      bert: {exponent: stream_variance, over: layer, in: bert, label: BERT's exponent}
      roberta: {exponent: stream_variance, over: layer, in: roberta, label: RoBERTa's exponent}
    test:
      - bert == 0 within 0.25
      - roberta == 0 within 0.25
    control: {model: openai-community/gpt2}

  fresh-models-collapse:
    record: THEORY-096
    quote: "With fresh weights, the change per layer in a real pre-norm architecture falls as the power {rate}"
    values:
      gpt2: {exponent: stream_change, over: layer, range: [2, 11], in: gpt2, where: {weights: fresh}, label: GPT-2's exponent}
      smol: {exponent: stream_change, over: layer, range: [2, 29], in: smol, where: {weights: fresh}, label: SmolLM2's exponent}
    test:
      - gpt2 == rate within 0.1
      - smol == rate within 0.1
    control: {model: google-bert/bert-base-uncased}
    note: The fit leaves out the first and the last layer, which border the embedding and the head.

  trained-models-collapse:
    record: THEORY-096
    quote: "In a trained pre-norm model, the change per layer falls as the power {rate}"
    values:
      gpt2: {exponent: stream_change, over: layer, range: [2, 11], in: gpt2, label: GPT-2's exponent}
      distil: {exponent: stream_change, over: layer, range: [2, 5], in: distil, label: DistilGPT2's exponent}
      smol: {exponent: stream_change, over: layer, range: [2, 29], in: smol, label: SmolLM2's exponent}
    test:
      - gpt2 == rate within 0.1
      - distil == rate within 0.1
      - smol == rate within 0.1
    control: {model: google-bert/bert-base-uncased}
    expect: refuted
    corrected_by: trained-change-is-nearly-level
    note: The fit leaves out the first and the last layer, which border the embedding and the head.

  trained-post-norm-does-not-collapse:
    record: THEORY-096
    quote: "In a trained post-norm model, the change per layer does not fall"
    values:
      bert: {exponent: stream_change, over: layer, range: [2, 11], in: bert, label: BERT's exponent}
      roberta: {exponent: stream_change, over: layer, range: [2, 11], in: roberta, label: RoBERTa's exponent}
    test:
      - bert > -0.1
      - roberta > -0.1
    control: {model: openai-community/gpt2, weights: fresh}
    expect: refuted
    corrected_by: roberta-falls-most
    note: The fit leaves out the first and the last layer, which border the embedding and the head.

  collapse-in-toy-and-real-models:
    record: THEORY-096
    quote: "The change per layer falls faster in the trained toy model and in GPT-2 than in BERT"
    values:
      toy:
        exponent: stream_change
        over: layer
        range: [2, 11]
        in: trained-change-by-layer
        where: {layers: 12}
        label: the toy model's exponent
      gpt2: {exponent: stream_change, over: layer, range: [2, 11], in: gpt2, label: GPT-2's exponent}
      bert: {exponent: stream_change, over: layer, range: [2, 11], in: bert, label: BERT's exponent}
    test:
      - bert - toy > 0.1
      - bert - gpt2 > 0.1
    control: {values: {gpt2: {model: FacebookAI/roberta-base}}}
    expect: refuted
    corrected_by: only-the-toy-collapses
    note: The fit leaves out the first and the last layer, which border the embedding and the head.

  trained-layer-24-makes-a-fifth:
    record: THEORY-096
    quote: "In a trained pre-norm model, layer 24 makes about {share} of the first layer's change"
    values:
      early: {metric: stream_change, at: 1, in: smol, label: the change that SmolLM2's layer 1 makes}
      late: {metric: stream_change, at: 24, in: smol, label: the change that SmolLM2's layer 24 makes}
    test: late / early == share within 0.05
    control: {weights: fresh}
    expect: inconclusive
    note: SmolLM2 is the only one of the five that has a layer 24.

  late-layers-are-cheaper:
    record: THEORY-096
    quote: "In a trained pre-norm model, leaving out a late layer costs less than leaving out an early one"
    values:
      gpt2_early:
        metric: skip_loss
        range: [2, 6]
        in: gpt2
        label: the cost of leaving out an early GPT-2 layer
        unit: nats
      gpt2_late:
        metric: skip_loss
        range: [7, 11]
        in: gpt2
        label: the cost of leaving out a late GPT-2 layer
        unit: nats
      smol_early:
        metric: skip_loss
        range: [2, 15]
        in: smol
        label: the cost of leaving out an early SmolLM2 layer
        unit: nats
      smol_late:
        metric: skip_loss
        range: [16, 29]
        in: smol
        label: the cost of leaving out a late SmolLM2 layer
        unit: nats
    test:
      - mean(gpt2_early) - mean(gpt2_late) > 0.05
      - mean(smol_early) - mean(smol_late) > 0.05
    control: {values: {gpt2_early: {weights: fresh}, gpt2_late: {weights: fresh}}}
    expect: refuted
    corrected_by: late-layers-are-cheaper-in-smollm2
    note: Early is the first half of the layers and late the second, without the first layer and the last.

  post-norm-late-layers-are-not-cheaper:
    record: THEORY-096
    quote: "In a trained post-norm model, a late layer is no cheaper to leave out than an early one"
    values:
      bert_early:
        metric: skip_loss
        range: [2, 6]
        in: bert
        label: the cost of leaving out an early BERT layer
        unit: nats
      bert_late:
        metric: skip_loss
        range: [7, 11]
        in: bert
        label: the cost of leaving out a late BERT layer
        unit: nats
      roberta_early:
        metric: skip_loss
        range: [2, 6]
        in: roberta
        label: the cost of leaving out an early RoBERTa layer
        unit: nats
      roberta_late:
        metric: skip_loss
        range: [7, 11]
        in: roberta
        label: the cost of leaving out a late RoBERTa layer
        unit: nats
    test:
      - mean(bert_early) - mean(bert_late) < 0.05
      - mean(roberta_early) - mean(roberta_late) < 0.05
    control: {model: HuggingFaceTB/SmolLM2-135M}
    expect: inconclusive
    note: Early is the first half of the layers and late the second, without the first layer and the last.

  quiet-layers-are-cheapest:
    record: THEORY-096
    quote: "The layers that turn the stream least are the cheapest to leave out"
    values:
      gpt2_cosine: {metric: stream_cosine, in: gpt2, label: the cosine across a GPT-2 layer}
      gpt2_cost: {metric: skip_loss, in: gpt2, label: the cost of leaving out a GPT-2 layer, unit: nats}
      distil_cosine: {metric: stream_cosine, in: distil, label: the cosine across a DistilGPT2 layer}
      distil_cost: {metric: skip_loss, in: distil, label: the cost of leaving out a DistilGPT2 layer, unit: nats}
      smol_cosine: {metric: stream_cosine, in: smol, label: the cosine across a SmolLM2 layer}
      smol_cost: {metric: skip_loss, in: smol, label: the cost of leaving out a SmolLM2 layer, unit: nats}
    test:
      - correlation(gpt2_cosine, gpt2_cost) < -0.5
      - correlation(distil_cosine, distil_cost) < -0.5
      - correlation(smol_cosine, smol_cost) < -0.5
    control: {values: {gpt2_cosine: {weights: fresh}, gpt2_cost: {weights: fresh}}}

  quiet-inner-layers-are-cheapest:
    record: THEORY-096
    quote: >-
      Among the inner layers too, without the first and the last, those that turn the stream least are the cheapest to
      leave out
    values:
      gpt2_cosine: {metric: stream_cosine, range: [2, 11], in: gpt2, label: the cosine across a GPT-2 layer}
      gpt2_cost: {metric: skip_loss, range: [2, 11], in: gpt2, label: the cost of leaving out a GPT-2 layer, unit: nats}
      smol_cosine: {metric: stream_cosine, range: [2, 29], in: smol, label: the cosine across a SmolLM2 layer}
      smol_cost:
        metric: skip_loss
        range: [2, 29]
        in: smol
        label: the cost of leaving out a SmolLM2 layer
        unit: nats
    test:
      - correlation(gpt2_cosine, gpt2_cost) < -0.5
      - correlation(smol_cosine, smol_cost) < -0.5
    control: {values: {gpt2_cosine: {weights: fresh}, gpt2_cost: {weights: fresh}}}
    expect: refuted
    corrected_by: turning-predicts-cost-in-smollm2-only
    note: >-
      DistilGPT2 has too few inner layers for a correlation. The sentence was reworded after the run, to stand alone;
      its test is as registered.

  massive-activations:
    record: THEORY-103
    quote: "Halfway up a trained pre-norm model, the largest activation is hundreds of times a typical one"
    values:
      gpt2_peak: {metric: stream_peak, at: 6, in: gpt2, label: GPT-2's largest activation}
      gpt2_typical: {metric: stream_median_variance, at: 6, in: gpt2, label: the variance of GPT-2's median token}
      distil_peak: {metric: stream_peak, at: 3, in: distil, label: DistilGPT2's largest activation}
      distil_typical:
        metric: stream_median_variance
        at: 3
        in: distil
        label: the variance of DistilGPT2's median token
      smol_peak: {metric: stream_peak, at: 15, in: smol, label: SmolLM2's largest activation}
      smol_typical: {metric: stream_median_variance, at: 15, in: smol, label: the variance of SmolLM2's median token}
    test:
      - gpt2_peak / sqrt(gpt2_typical) > 200
      - distil_peak / sqrt(distil_typical) > 200
      - smol_peak / sqrt(smol_typical) > 200
    control: {weights: fresh}
    note: A typical activation is the root mean square of the median token.

  outliers-carry-the-variance:
    record: THEORY-103
    quote: "The outliers, and not the typical token, carry most of the stream's variance there"
    values:
      gpt2_all: {metric: stream_variance, at: 6, in: gpt2, label: GPT-2's mean variance}
      gpt2_typical: {metric: stream_median_variance, at: 6, in: gpt2, label: the variance of GPT-2's median token}
      distil_all: {metric: stream_variance, at: 3, in: distil, label: DistilGPT2's mean variance}
      distil_typical:
        metric: stream_median_variance
        at: 3
        in: distil
        label: the variance of DistilGPT2's median token
      smol_all: {metric: stream_variance, at: 15, in: smol, label: SmolLM2's mean variance}
      smol_typical: {metric: stream_median_variance, at: 15, in: smol, label: the variance of SmolLM2's median token}
    test:
      - gpt2_typical / gpt2_all < 0.5
      - distil_typical / distil_all < 0.5
      - smol_typical / smol_all < 0.5
    control: {weights: fresh}

  attention-sink:
    record: THEORY-103
    quote: >-
      From the third layer on, a trained decoder gives more than {share}% of all its attention to the first token
    values:
      gpt2: {metric: attention_to_first, range: [3, 12], in: gpt2, label: GPT-2's share of attention on the first token}
      distil:
        metric: attention_to_first
        range: [3, 6]
        in: distil
        label: DistilGPT2's share of attention on the first token
      smol:
        metric: attention_to_first
        range: [3, 30]
        in: smol
        label: SmolLM2's share of attention on the first token
    test:
      - 100 * mean(gpt2) > share
      - 100 * mean(distil) > share
      - 100 * mean(smol) > share
    control: {weights: fresh}

  no-sink-in-fresh-weights:
    record: THEORY-103
    quote: "With fresh weights, it gives that token less than {share}%"
    values:
      gpt2:
        metric: attention_to_first
        range: [3, 12]
        in: gpt2
        where: {weights: fresh}
        label: GPT-2's share of attention on the first token
      distil:
        metric: attention_to_first
        range: [3, 6]
        in: distil
        where: {weights: fresh}
        label: DistilGPT2's share of attention on the first token
      smol:
        metric: attention_to_first
        range: [3, 30]
        in: smol
        where: {weights: fresh}
        label: SmolLM2's share of attention on the first token
    test:
      - 100 * mean(gpt2) < share
      - 100 * mean(distil) < share
      - 100 * mean(smol) < share
    control: {weights: trained}

  pre-norm-tokens-grow-alike:
    record: THEORY-103
    quote: "In a trained pre-norm model, tokens grow more alike from the first layer to the last"
    values:
      gpt2_first: {metric: token_similarity, at: first, in: gpt2, label: the tokens' likeness at GPT-2's first layer}
      gpt2_last: {metric: token_similarity, at: last, in: gpt2, label: the tokens' likeness at GPT-2's last layer}
      distil_first:
        metric: token_similarity
        at: first
        in: distil
        label: the tokens' likeness at DistilGPT2's first layer
      distil_last:
        metric: token_similarity
        at: last
        in: distil
        label: the tokens' likeness at DistilGPT2's last layer
      smol_first: {metric: token_similarity, at: first, in: smol, label: the tokens' likeness at SmolLM2's first layer}
      smol_last: {metric: token_similarity, at: last, in: smol, label: the tokens' likeness at SmolLM2's last layer}
    test:
      - gpt2_last - gpt2_first > 0.1
      - distil_last - distil_first > 0.1
      - smol_last - smol_first > 0.1
    note: There is no control, since tokens grow alike under fresh weights too (THEORY-101).

  post-norm-tokens-grow-alike:
    record: THEORY-103
    quote: "In a trained post-norm model, tokens grow more alike from the first layer to the last"
    values:
      bert_first: {metric: token_similarity, at: first, in: bert, label: the tokens' likeness at BERT's first layer}
      bert_last: {metric: token_similarity, at: last, in: bert, label: the tokens' likeness at BERT's last layer}
      roberta_first:
        metric: token_similarity
        at: first
        in: roberta
        label: the tokens' likeness at RoBERTa's first layer
      roberta_last:
        metric: token_similarity
        at: last
        in: roberta
        label: the tokens' likeness at RoBERTa's last layer
    test:
      - bert_last - bert_first > 0.1
      - roberta_last - roberta_first > 0.1
    note: There is no control, since tokens grow alike under fresh weights too (THEORY-101).

  loss-falls-with-position:
    record: THEORY-103
    quote: "the loss on the first eight tokens of a passage is more than {gain} nats above that on its second half"
    values:
      gpt2_start: {metric: position_loss, range: [1, 8], in: gpt2, label: GPT-2's loss on the first tokens, unit: nats}
      gpt2_end: {metric: position_loss, range: [33, 64], in: gpt2, label: GPT-2's loss on the second half, unit: nats}
      distil_start:
        metric: position_loss
        range: [1, 8]
        in: distil
        label: DistilGPT2's loss on the first tokens
        unit: nats
      distil_end:
        metric: position_loss
        range: [33, 64]
        in: distil
        label: DistilGPT2's loss on the second half
        unit: nats
      smol_start:
        metric: position_loss
        range: [1, 8]
        in: smol
        label: SmolLM2's loss on the first tokens
        unit: nats
      smol_end: {metric: position_loss, range: [33, 64], in: smol, label: SmolLM2's loss on the second half, unit: nats}
    test:
      - mean(gpt2_start) - mean(gpt2_end) > gain
      - mean(distil_start) - mean(distil_end) > gain
      - mean(smol_start) - mean(smol_end) > gain
    control: {weights: fresh}

  gpt2-has-117m:
    record: THEORY-103
    quote: "The smallest GPT-2 has {stated} parameters"
    values:
      counted: {metric: parameters, in: gpt2, label: GPT-2's number of parameters}
    test: counted == stated within 1%
    control: {model: distilbert/distilgpt2}
    expect: refuted
    corrected_by: gpt2-has-124m

  bert-has-110m:
    record: THEORY-103
    quote: "BERT-base has {stated} parameters"
    values:
      counted: {metric: parameters, in: bert, label: BERT's number of parameters}
    test: counted == stated within 1%
    control: {model: FacebookAI/roberta-base}

  # What follows was written after the data, and rests on the same trials.

  trained-variance-outgrows-depth:
    record: THEORY-096
    quote: >-
      over the second half of the layers, the median token's variance grows faster than the power {rate} of depth
    values:
      gpt2: {exponent: stream_median_variance, over: layer, range: [7, 12], in: gpt2, label: GPT-2's exponent}
      distil: {exponent: stream_median_variance, over: layer, range: [4, 6], in: distil, label: DistilGPT2's exponent}
      smol: {exponent: stream_median_variance, over: layer, range: [16, 30], in: smol, label: SmolLM2's exponent}
    test:
      - gpt2 > rate
      - distil > rate
      - smol > rate
    control: {weights: fresh}
    note: Written after the data.

  fresh-variance-is-linear:
    record: THEORY-096
    quote: "With fresh weights, the variance does grow about linearly"
    values:
      gpt2: {exponent: stream_variance, over: layer, in: gpt2, where: {weights: fresh}, label: GPT-2's exponent}
      distil: {exponent: stream_variance, over: layer, in: distil, where: {weights: fresh}, label: DistilGPT2's exponent}
      smol: {exponent: stream_variance, over: layer, in: smol, where: {weights: fresh}, label: SmolLM2's exponent}
    test:
      - gpt2 == 1 within 0.25
      - distil == 1 within 0.25
      - smol == 1 within 0.25
    control: {weights: trained}
    note: Written after the data.

  trained-change-is-nearly-level:
    record: THEORY-096
    quote: >-
      Between the first layer and the last, the change in a trained pre-norm model is nearly level: its power is within
      {margin} of zero
    values:
      gpt2: {exponent: stream_change, over: layer, range: [2, 11], in: gpt2, label: GPT-2's exponent}
      distil: {exponent: stream_change, over: layer, range: [2, 5], in: distil, label: DistilGPT2's exponent}
      smol: {exponent: stream_change, over: layer, range: [2, 29], in: smol, label: SmolLM2's exponent}
    test:
      - gpt2 == 0 within margin
      - distil == 0 within margin
      - smol == 0 within margin
    control: {weights: fresh}
    note: Written after the data.

  roberta-falls-most:
    record: THEORY-096
    quote: >-
      The change per layer is level in trained BERT, while in RoBERTa it falls faster than the power {rate}, and so
      faster than in any of the three pre-norm models
    values:
      bert: {exponent: stream_change, over: layer, range: [2, 11], in: bert, label: BERT's exponent}
      roberta: {exponent: stream_change, over: layer, range: [2, 11], in: roberta, label: RoBERTa's exponent}
      gpt2: {exponent: stream_change, over: layer, range: [2, 11], in: gpt2, label: GPT-2's exponent}
      distil: {exponent: stream_change, over: layer, range: [2, 5], in: distil, label: DistilGPT2's exponent}
      smol: {exponent: stream_change, over: layer, range: [2, 29], in: smol, label: SmolLM2's exponent}
    test:
      - bert == 0 within 0.1
      - roberta < rate
      - roberta < gpt2
      - roberta < distil
      - roberta < smol
    control: {values: {roberta: {model: google-bert/bert-base-uncased}}}
    note: Written after the data.

  only-the-toy-collapses:
    record: THEORY-096
    quote: "The change per layer falls in the untrained toy model, and in neither trained GPT-2 nor trained BERT"
    values:
      toy:
        exponent: stream_change
        over: layer
        range: [2, 11]
        in: change-by-layer
        where: {placement: pre, layers: 12}
        label: the toy model's exponent
      gpt2: {exponent: stream_change, over: layer, range: [2, 11], in: gpt2, label: GPT-2's exponent}
      bert: {exponent: stream_change, over: layer, range: [2, 11], in: bert, label: BERT's exponent}
    test:
      - toy < -0.1
      - gpt2 > -0.1
      - bert > -0.1
    control: {values: {gpt2: {weights: fresh}}}
    note: Written after the data.

  trained-layer-3-makes-a-fifth:
    record: THEORY-096
    quote: "Layer 3 already makes about {share} of the first layer's change"
    values:
      early: {metric: stream_change, at: 1, in: smol, label: the change that SmolLM2's layer 1 makes}
      late: {metric: stream_change, at: 3, in: smol, label: the change that SmolLM2's layer 3 makes}
    test: late / early == share within 0.05
    control: {weights: fresh}
    note: Written after the data.

  late-layers-are-cheaper-in-smollm2:
    record: THEORY-096
    quote: "Leaving out a late layer costs less than an early one in SmolLM2, by more than {gap} nats, but not in GPT-2"
    values:
      smol_early:
        metric: skip_loss
        range: [2, 15]
        in: smol
        label: the cost of leaving out an early SmolLM2 layer
        unit: nats
      smol_late:
        metric: skip_loss
        range: [16, 29]
        in: smol
        label: the cost of leaving out a late SmolLM2 layer
        unit: nats
      gpt2_early:
        metric: skip_loss
        range: [2, 6]
        in: gpt2
        label: the cost of leaving out an early GPT-2 layer
        unit: nats
      gpt2_late:
        metric: skip_loss
        range: [7, 11]
        in: gpt2
        label: the cost of leaving out a late GPT-2 layer
        unit: nats
    test:
      - mean(smol_early) - mean(smol_late) > gap
      - mean(gpt2_early) - mean(gpt2_late) < 0.05
    note: Written after the data.

  outer-layers-cost-most:
    record: THEORY-096
    quote: >-
      the first layer and the last each cost more than {times} times as much to leave out as the average layer between
      them
    values:
      gpt2_first:
        metric: skip_loss
        at: first
        in: gpt2
        label: the cost of leaving out GPT-2's first layer
        unit: nats
      gpt2_last: {metric: skip_loss, at: last, in: gpt2, label: the cost of leaving out GPT-2's last layer, unit: nats}
      gpt2_inner:
        metric: skip_loss
        range: [2, 11]
        in: gpt2
        label: the cost of leaving out an inner GPT-2 layer
        unit: nats
      distil_first:
        metric: skip_loss
        at: first
        in: distil
        label: the cost of leaving out DistilGPT2's first layer
        unit: nats
      distil_last:
        metric: skip_loss
        at: last
        in: distil
        label: the cost of leaving out DistilGPT2's last layer
        unit: nats
      distil_inner:
        metric: skip_loss
        range: [2, 5]
        in: distil
        label: the cost of leaving out an inner DistilGPT2 layer
        unit: nats
      smol_first:
        metric: skip_loss
        at: first
        in: smol
        label: the cost of leaving out SmolLM2's first layer
        unit: nats
      smol_last:
        metric: skip_loss
        at: last
        in: smol
        label: the cost of leaving out SmolLM2's last layer
        unit: nats
      smol_inner:
        metric: skip_loss
        range: [2, 29]
        in: smol
        label: the cost of leaving out an inner SmolLM2 layer
        unit: nats
    test:
      - min(gpt2_first, gpt2_last) - times * mean(gpt2_inner) > 0
      - min(distil_first, distil_last) - times * mean(distil_inner) > 0
      - min(smol_first, smol_last) - times * mean(smol_inner) > 0
    note: Written after the data.

  turning-predicts-cost-in-smollm2-only:
    record: THEORY-096
    quote: >-
      How far an inner layer turns the stream predicts the cost of leaving it out in SmolLM2, and tells nothing in GPT-2
    values:
      smol_cosine: {metric: stream_cosine, range: [2, 29], in: smol, label: the cosine across a SmolLM2 layer}
      smol_cost:
        metric: skip_loss
        range: [2, 29]
        in: smol
        label: the cost of leaving out a SmolLM2 layer
        unit: nats
      gpt2_cosine: {metric: stream_cosine, range: [2, 11], in: gpt2, label: the cosine across a GPT-2 layer}
      gpt2_cost: {metric: skip_loss, range: [2, 11], in: gpt2, label: the cost of leaving out a GPT-2 layer, unit: nats}
    test:
      - correlation(smol_cosine, smol_cost) < -0.5
      - correlation(gpt2_cosine, gpt2_cost) == 0 within 0.3
    note: Written after the data.

  post-norm-has-no-massive-activations:
    record: THEORY-103
    quote: "In BERT and RoBERTa it is less than {times} times a typical one"
    values:
      bert_peak: {metric: stream_peak, at: 6, in: bert, label: BERT's largest activation}
      bert_typical: {metric: stream_median_variance, at: 6, in: bert, label: the variance of BERT's median token}
      roberta_peak: {metric: stream_peak, at: 6, in: roberta, label: RoBERTa's largest activation}
      roberta_typical:
        metric: stream_median_variance
        at: 6
        in: roberta
        label: the variance of RoBERTa's median token
    test:
      - bert_peak / sqrt(bert_typical) < times
      - roberta_peak / sqrt(roberta_typical) < times
    control: {model: openai-community/gpt2}
    note: Written after the data.

  gpt2-tokens-first-grow-apart:
    record: THEORY-103
    quote: "In GPT-2, tokens are less alike halfway up than after the first layer"
    values:
      first: {metric: token_similarity, at: first, in: gpt2, label: the tokens' likeness at GPT-2's first layer}
      middle: {metric: token_similarity, at: 6, in: gpt2, label: the tokens' likeness at GPT-2's middle layer}
    test: first - middle > 0.05
    control: {weights: fresh}
    note: Written after the data.

  gpt2-has-124m:
    record: THEORY-103
    quote: "GPT-2's smallest model has {stated} parameters, with its embedding and its head counted once"
    values:
      counted: {metric: parameters, in: gpt2, label: GPT-2's number of parameters}
    test: counted == stated within 1%
    control: {model: distilbert/distilgpt2}
    note: Written after the data.

  real-pre-norm-does-not-fade:
    record: SOTA-032
    quote: >-
      In GPT-2 and SmolLM2, the change that a layer makes hardly falls from the second layer to the last but one
    values:
      gpt2: {exponent: stream_change, over: layer, range: [2, 11], in: gpt2, label: GPT-2's exponent}
      smol: {exponent: stream_change, over: layer, range: [2, 29], in: smol, label: SmolLM2's exponent}
    test:
      - gpt2 > -0.2
      - smol > -0.2
    control: {weights: fresh}
    note: Written after the data.

  real-pre-norm-has-outliers:
    record: SOTA-032
    quote: "GPT-2's largest activation is more than {times} times BERT's"
    values:
      gpt2: {metric: stream_peak, at: max, in: gpt2, label: GPT-2's largest activation}
      bert: {metric: stream_peak, at: max, in: bert, label: BERT's largest activation}
    test: gpt2 / bert > times
    control: {weights: fresh}
    note: Written after the data.
