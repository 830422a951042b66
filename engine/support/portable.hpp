// What code needs in order to compile for both the CPU and the GPU.
#pragma once

#ifdef __CUDACC__
#define HS_PORTABLE __host__ __device__ __forceinline__
#define HS_PORTABLE_COLD __host__ __device__ __noinline__ inline
#elif defined(HEURISCOPE_SANITIZED)  // Inlining instrumented code by force doubles the build's time.
#define HS_PORTABLE inline
#define HS_PORTABLE_COLD inline
#else
#define HS_PORTABLE [[gnu::always_inline]] inline
#define HS_PORTABLE_COLD inline
#endif

#ifdef __CUDA_ARCH__
#define HS_UNROLL _Pragma("unroll")
#else
#define HS_UNROLL
#endif
