kernel void sample(read_only image2d_t from, sampler_t how, global float4* pixel) {
    *pixel = read_imagef(from, how, (int2)(1, 0));
}
