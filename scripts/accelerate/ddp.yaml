# Pass --num_processes for another number of GPUs. The effective batch is processes x accumulation x batch.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_processes: 2
