typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef signed short int16_t;
typedef unsigned short uint16_t;
typedef signed int int32_t;
typedef unsigned int uint32_t;
typedef signed long long int64_t;
typedef unsigned long long uint64_t;

#ifdef __CUDACC_RTC__

  namespace std {
  }

  // NVRTC uses asm/volatile instead of __asm__/__volatile__ (gcc extension).
  #ifndef __asm__
  #define __asm__ asm
  #endif
  #ifndef __volatile__
  #define __volatile__ volatile
  #endif
#else
#endif

#if (((__CUDACC_VER_MAJOR__ == 11) && (__CUDACC_VER_MINOR__ >= 4)) || \
     (__CUDACC_VER_MAJOR__ > 11))
#define TVM_ENABLE_L2_PREFETCH 1
#else
#define TVM_ENABLE_L2_PREFETCH 0
#endif

#ifdef _WIN32
  using uint = unsigned int;
  using uchar = unsigned char;
  using ushort = unsigned short;
  using int64_t = long long;
  using uint64_t = unsigned long long;
#else
  #define uint unsigned int
  #define uchar unsigned char
  #define ushort unsigned short
#endif
extern "C" __global__ void k0(longlong2* __restrict__ A_ptr);
extern "C" __global__ void k0(longlong2* __restrict__ A_ptr) {
  longlong2 __1;
    longlong2 v_ = make_longlong2((int64_t)(-9223372036854775807LL - 1LL), (int64_t)(-9223372036854775807LL - 1LL));
    longlong2 v__1 = make_longlong2((int64_t)11, (int64_t)1);
    __1.x = (v_.x%v__1.x);
    __1.y = (v_.y%v__1.y);
  longlong2 rmod = __1;
  longlong2 __2;
    longlong2 v__2 = make_longlong2((int64_t)(-9223372036854775807LL - 1LL), (int64_t)(-9223372036854775807LL - 1LL));
    longlong2 v__3 = make_longlong2((int64_t)11, (int64_t)1);
    __2.x = (v__2.x/v__3.x);
    __2.y = (v__2.y/v__3.y);
  longlong2 rdiv = __2;
  longlong2 __3;
  ushort2 __4;
    ushort2 __5;
      ushort2 __6;
        longlong2 v__4 = make_longlong2((int64_t)11, (int64_t)1);
        longlong2 v__5 = make_longlong2((int64_t)0, (int64_t)0);
        __6.x = (v__4.x>=v__5.x);
        __6.y = (v__4.y>=v__5.y);
      ushort2 __7;
        longlong2 v__6 = make_longlong2((int64_t)0, (int64_t)0);
        __7.x = (rmod.x>=v__6.x);
        __7.y = (rmod.y>=v__6.y);
      __5.x = (__6.x&&__7.x);
      __5.y = (__6.y&&__7.y);
    ushort2 __8;
      ushort2 __9;
        longlong2 v__7 = make_longlong2((int64_t)11, (int64_t)1);
        longlong2 v__8 = make_longlong2((int64_t)0, (int64_t)0);
        __9.x = (v__7.x<v__8.x);
        __9.y = (v__7.y<v__8.y);
      ushort2 __10;
        longlong2 v__9 = make_longlong2((int64_t)0, (int64_t)0);
        __10.x = (rmod.x<=v__9.x);
        __10.y = (rmod.y<=v__9.y);
      __8.x = (__9.x&&__10.x);
      __8.y = (__9.y&&__10.y);
    __4.x = (__5.x||__8.x);
    __4.y = (__5.y||__8.y);
  longlong2 __11;
    longlong2 v__10 = make_longlong2((int64_t)1, (int64_t)1);
    __11.x = (rdiv.x-v__10.x);
    __11.y = (rdiv.y-v__10.y);
  __3.x = (bool(__4.x)?rdiv.x:__11.x);
  __3.y = (bool(__4.y)?rdiv.y:__11.y);
  A_ptr[0] = __3;
}

