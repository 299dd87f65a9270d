# NumDecoders, third pipeline: chain of thought. The paper's batch is 8 for the base model, 16 for small, 2 for large.
extends: numhg
explanations: joint
decoding: {max_tokens: 320}
tasks:
  numeval: {require_explanation: true}
training:
  batch_size: 8
