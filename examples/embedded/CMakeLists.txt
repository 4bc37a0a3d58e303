clpp_add_example(embedded main.cpp)
clpp_embed_kernels(embedded FILES kernels/collatz.cl)
