warpsmith 1
threads 1
buffer a: i8x4[2] = [-1, 2, -3, 4, -5, 1, 1, 1]
buffer out: i8x4[1]
kernel { out[0] = max(a[0], a[1]) }
