#!/bin/sh
# One shard of a hunt, as a task of a Slurm job array:
#
#   sbatch --array=0-15 --cpus-per-task=8 hunt.sbatch RESULTS [FLAG...]
#
# RESULTS is a folder that all nodes share, and the flags go to `warpsmith hunt`.
#
#   WARPSMITH          the executable, if it is not on the PATH
#   WARPSMITH_SHARDS   the size of the whole array, when only some of its tasks are run again
#   WARPSMITH_PACK     if set, each shard also writes kernels.pack in its folder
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
if [ -z "${WARPSMITH_SHARDS-}" ] && { [ "$shards" = 1 ] || [ "$SLURM_ARRAY_TASK_MAX" != $((shards - 1)) ]; }; then
    echo "error: submit this with --array=0-N, or set WARPSMITH_SHARDS" >&2
    exit 2
fi
out=$results/$shard-of-$shards

# This is the default for --jobs.
export RAYON_NUM_THREADS="${SLURM_CPUS_PER_TASK:-1}"
# With exec, Slurm's signals reach warpsmith itself.
exec "${WARPSMITH:-warpsmith}" hunt --shard "$shard/$shards" --out "$out" \
    ${WARPSMITH_PACK:+--pack "$out/kernels.pack"} "$@"
