# Covers: every atomic function, on a buffer, shared memory and an image. Each of 256
# invocations adds what its turn did to the square of the value. In any order that sums
# to the last square less the first, if each saw the value that the one before it left.
# Leaves out: floats and 64 bits, which need extensions.
version: 1
about: An atomic is indivisible and returns the old value.
rules: [MEM-4]
matrix:
  function:
    - {name: add, call: Add, operand: id, next: old + operand, first: 1000, last: 33640} # 1000 + (0 + ... + 255)
    - {name: subtract, call: Add, operand: -1, next: old + operand, first: 100, last: -156} # 100 - 256
    - {name: min, call: Min, operand: 100 - id, next: "min(old, operand)", first: 1000, last: -155} # 100 - 255
    - {name: max, call: Max, operand: id - 100, next: "max(old, operand)", first: -1000, last: 155} # 255 - 100
    - {name: and, call: And, operand: ~(1 << id % 12), next: old & operand, first: 0x7FFF, last: 0x7000} # bits 0 to 11 are cleared
    - {name: or, call: Or, operand: 1 << id % 12, next: old | operand, first: 0x1000, last: 0x1FFF} # bits 0 to 11 are set
    - {name: xor, call: Xor, operand: id + 1, next: old ^ operand, first: 7, last: 263} # 1 ^ 2 ^ ... ^ 256 is 256, and 7 ^ 256 is 263
    - {name: exchange, call: Exchange, operand: 9, next: operand, first: 1000, last: 9}
    - {name: swap, call: CompSwap, operand: 9, next: "old == 1000 ? operand : old", first: 1000, last: 9}
  memory:
    - {name: buffer, groups: 4}
    - {name: shared, groups: 1}
    - {name: image, groups: 4}
buffers:
  result: {type: int, data: [${function.first}, 0]}
images:
  texel: {format: r32i, size: [1, 1], fill: ${function.first}}
programs:
  apply:
    defines: {"IN_${memory.name}": 1, "IS_${function.name}": 1}
    compute: |
      #version 450
      layout(local_size_x = ${256 / memory.groups}) in;
      layout(std430) coherent buffer Result { int inBuffer, squares; };
      layout(r32i) coherent uniform iimage2D texel;
      shared int inShared;

      #ifdef IS_swap
      #define OPERANDS 1000, operand
      #else
      #define OPERANDS operand
      #endif
      #ifdef IN_shared
      #define VALUE inShared
      #else
      #define VALUE inBuffer
      #endif

      int next(int old, int operand) { return ${function.next}; }

      int apply(int operand) {
      #if defined(DIVISIBLE) && defined(IN_image)
          int old = imageLoad(texel, ivec2(0)).x;
          imageStore(texel, ivec2(0), ivec4(next(old, operand)));
          return old;
      #elif defined(DIVISIBLE)
          int old = VALUE;
          VALUE = next(old, operand);
          return old;
      #elif defined(IN_image)
          return imageAtomic${function.call}(texel, ivec2(0), OPERANDS);
      #else
          return atomic${function.call}(VALUE, OPERANDS);
      #endif
      }

      void main() {
          int id = int(gl_GlobalInvocationID.x);
          if (gl_LocalInvocationIndex == 0u) inShared = ${function.first};
          barrier();
          int operand = ${function.operand};
          int old = apply(operand);
          int new = next(old, operand);
          atomicAdd(squares, new * new - old * old);
          barrier();
      #ifdef IN_shared
          if (id == 0) inBuffer = inShared;
      #endif
      }
steps:
  - dispatch: {program: apply, groups: ${memory.groups}, bind: {Result: result, texel: texel}}
checks:
  - {buffer: result, at: 1, equals: ${function.last * function.last - function.first * function.first}}
control: {defines: {DIVISIBLE: 1}}
