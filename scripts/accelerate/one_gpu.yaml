# Precision and gradient accumulation come from the recipe: `training.precision` is bf16 wherever that is native.
compute_environment: LOCAL_MACHINE
distributed_type: "NO"
num_processes: 1
