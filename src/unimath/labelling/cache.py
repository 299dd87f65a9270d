def with_found_programs(p): return p
