"""Hub code: the tokenizer, its symbol normalizer and its added vocabulary."""
