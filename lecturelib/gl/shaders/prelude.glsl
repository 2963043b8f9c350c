// Comes before every kernel: what one pasted from a later version of GLSL may use.
#ifdef GL_ARB_shading_language_420pack
#extension GL_ARB_shading_language_420pack : enable
#endif
#if LATER_GLSL && __VERSION__ < 400
#ifdef GL_ARB_gpu_shader5
#extension GL_ARB_gpu_shader5 : enable
#else
#define precise
#define fma(a, b, c) ((a) * (b) + (c))
#endif
#endif
