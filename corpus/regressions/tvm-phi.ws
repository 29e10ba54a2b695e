warpsmith 1
threads 1
buffer out: i32[4]
kernel { for i = 0i32 while lt 4 { out[i] = i } }
