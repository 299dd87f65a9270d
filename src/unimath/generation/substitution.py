def substitute_numbers(p, rng): return None
