# Covers: every atomic function with one value on each side of 2^31, signed and unsigned, where a driver has to
# choose between two instructions. One invocation applies `operand` to `start` in a buffer, in shared memory
# and in an image, and keeps the bits that each call returns and leaves.
# Leaves out: contention (atomics, atomic-crowds).
version: 1
about: Atomics wrap around, and compare as their type says.
rules: [MEM-4]
matrix:
  type: # flipping the top bit makes signed values compare as unsigned ones do
    - {name: uint, prefix: u, format: r32ui, flip: 0}
    - {name: int, prefix: i, format: r32i, flip: 0x80000000}
  values:
    - {name: low-high, start: 0x7FFFFFF3, operand: 0x80000015}
    - {name: high-low, start: 0xFFFFFFF3, operand: 0x15}
  function:
    - {name: add, call: Add, leaves: "${(values.start + values.operand) & 0xFFFFFFFF}", compare: ""}
    - {name: min, call: Min, leaves: "${min(values.start ^ type.flip, values.operand ^ type.flip) ^ type.flip}", compare: ""}
    - {name: max, call: Max, leaves: "${max(values.start ^ type.flip, values.operand ^ type.flip) ^ type.flip}", compare: ""}
    - {name: and, call: And, leaves: "${values.start & values.operand}", compare: ""}
    - {name: or, call: Or, leaves: "${values.start | values.operand}", compare: ""}
    - {name: xor, call: Xor, leaves: "${values.start ^ values.operand}", compare: ""}
    - {name: exchange, call: Exchange, leaves: "${values.operand}", compare: ""}
    - {name: swap, call: CompSwap, leaves: "${values.operand}", compare: "start,"}
    - {name: no-swap, call: CompSwap, leaves: "${values.start}", compare: "start ^ ${type.name}(1u << 31),"}
buffers:
  values: {data: [${values.start}, ${values.operand}]}
  results: {length: 6}
images:
  texel: {format: ${type.format}, size: [1, 1]}
programs:
  apply:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) readonly buffer Values { ${type.name} start, operand; };
      layout(std430) coherent buffer Results { ${type.name} returned[3], inBuffer, left[2]; };
      layout(${type.format}) coherent uniform ${type.prefix}image2D texel;
      shared ${type.name} inShared;

      void main() {
          inBuffer = inShared = start;
          imageStore(texel, ivec2(0), ${type.prefix}vec4(start));
          memoryBarrier();
          returned[0] = atomic${function.call}(inBuffer, ${function.compare} operand);
          returned[1] = atomic${function.call}(inShared, ${function.compare} operand);
          returned[2] = imageAtomic${function.call}(texel, ivec2(0), ${function.compare} operand);
          memoryBarrier();
          left[0] = inShared;
          left[1] = imageLoad(texel, ivec2(0)).x;
      }
steps:
  - dispatch: {program: apply, groups: 1, bind: {Values: values, Results: results, texel: texel}}
checks:
  - {buffer: results, equals: [&start "${values.start}", *start, *start, &left "${function.leaves}", *left, *left]}
