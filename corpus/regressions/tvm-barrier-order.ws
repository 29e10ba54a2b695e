warpsmith 1
blocks 1
threads 1

kernel {
    barrier
}
