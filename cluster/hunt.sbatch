#!/bin/sh
# One shard of a hunt, as a task of a Slurm job array:
#
#   sbatch --array=0-15 --cpus-per-task=8 hunt.sbatch RESULTS [FLAG...]
#
# RESULTS is a folder that all nodes share, and the flags go to `warpsmith hunt`. To run only some
# tasks again, set WARPSMITH_SHARDS to the size of the whole array.
#
#SBATCH --job-name=warpsmith
#SBATCH --requeue
#SBATCH --output=warpsmith-%A-%a.log
#SBATCH --open-mode=append
set -eu

results=${1:?give the folder for the results}
shift
shard=${SLURM_ARRAY_TASK_ID:?submit this with --array=0-N}
shards=${WARPSMITH_SHARDS:-$SLURM_ARRAY_TASK_COUNT}

# With exec, Slurm's signals reach warpsmith itself.
exec "${WARPSMITH:-warpsmith}" hunt --shard "$shard/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --out "$results/$shard-of-$shards" "$@"
