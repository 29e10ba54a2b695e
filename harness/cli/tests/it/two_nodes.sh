#!/bin/sh
# Starts a Slurm of two nodes in the current folder, and runs a job array on it. The task 1 is
# killed once it has saved some kernels, and requeued. Arguments: BATCH-SCRIPT [FLAG...]
# It needs root, and namespaces of its own for the network and for processes.
set -eu
script=$1
shift
here=$PWD/slurm
mkdir -p "$here/state"
ip link set lo up
ip address add 127.0.0.2/8 dev lo

export SLURM_CONF="$here/slurm.conf"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$here/munge.socket,cred_expire=5
StateSaveLocation=$here/state
SlurmdSpoolDir=$here/%n
SlurmctldPidFile=$here/controller.pid
SlurmdPidFile=$here/%n.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=one NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=2
NodeName=two NodeHostname=localhost NodeAddr=127.0.0.2 Port=17002 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
END
mungekey --create --keyfile "$here/munge.key"
munged --force --key-file "$here/munge.key" --socket "$here/munge.socket" \
    --pid-file "$here/munge.pid" --log-file "$here/munge.log" --seed-file "$here/munge.seed"
slurmctld -D >"$here/controller.log" 2>&1 &
for node in one two; do
    mkdir "$here/$node"
    slurmd -D -N $node >"$here/$node.log" 2>&1 &
done

await() {
    for _ in $(seq 6000); do
        if "$@" 2>/dev/null; then return; fi
        sleep 0.1
    done
    echo "gave up waiting for $*" >&2
    exit 1
}
nodes_are_idle() { [ "$(sinfo -h -N -t idle | wc -l)" = 2 ]; }
is_under_way() { grep -q '"kernels": [1-9]' results/1-of-4/hunt.json; }
is_dead() { queue=$(squeue -h -t running,completing -j "${job}_1") && [ -z "$queue" ]; }
is_requeued() { scontrol requeue "${job}_1"; }
is_eligible() { squeue -h -t pending -j "${job}_1" | grep -q . && scontrol update "job=${job}_1" starttime=now; }
queue_is_empty() { queue=$(squeue -h) && [ -z "$queue" ]; }

await nodes_are_idle
job=$(sbatch --parsable --array=0-3 "$script" results "$@")
await is_under_way
squeue -h -t running -o %N | sort -u >nodes.txt
scancel --signal=KILL --batch "${job}_1"
await is_dead
await is_requeued
await is_eligible
await queue_is_empty
