version: 1
about: Blocks and counters see only their ranges of one buffer
buffers: {all: {length: 256, fill: [7]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std140) uniform Settings { uvec4 scale; };
      layout(std430) buffer Items { uint first; uint items[]; };
      layout(binding = 0, offset = 4) uniform atomic_uint count;
      void main() {
        first = uint(items.length());
        items[1] = scale.y * atomicCounterIncrement(count);
      }
steps:
  - upload: {buffer: all, offset: 256, data: [2, 3, 4, 5]}
  - dispatch:
      program: main
      groups: [1]
      bind:
        Settings: {buffer: all, offset: 256, size: 16}
        Items: {buffer: all, offset: 512, size: 24}
        count: {buffer: all, offset: 768, size: 8}
checks:
  - {buffer: all, at: 128, equals: [5, 7, 21, 7]}
  - {buffer: all, at: 192, equals: [7, 8]}
