kernel void halve_float(global float* x) { *x /= 2; }

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef struct {
    double value;
    WEIGHT weight;
} sample;
kernel void halve_double(global sample* x) { x->value /= 2; }
#else
typedef struct {
    float high, low;
} sample;
kernel void halve_pair(global sample* x) { x->high /= 2; }
#endif

#if __OPENCL_VERSION__ >= 200
kernel void on_newer_devices(global int* x) { *x = 2; }
#else
kernel void on_older_devices(global int* x) { *x = 1; }
#endif

#ifdef cl_intel_required_subgroup_size
kernel void on_intel(global int* x) { *x = 3; }
#elif defined(cl_qcom_reqd_sub_group_size)
kernel void on_qualcomm(global int* x) { *x = qcom_get_physical_sub_group_id(); }
#endif

#ifndef WITHOUT_EXTRA
typedef struct {
    int n;
} counter;
kernel void extra(global counter* c) { ++c->n; }
#endif

#ifdef WITH_RARE
int undefined(void);
kernel void rare(global int* x) { *x = WITH_RARE; }
#endif
