version: 1
about: Doubles three numbers. The second case expects that of a shader that triples them.
matrix: {factor: [2, 3]}
buffers:
  numbers: {data: [1, 2, 3]}
programs:
  scale:
    compute: |
      #version 450
      layout(local_size_x = 3) in;
      layout(std430) buffer Numbers { uint numbers[]; };
      void main() { numbers[gl_LocalInvocationIndex] *= ${factor}u; }
steps:
  - dispatch: {program: scale, groups: 1, bind: {Numbers: numbers}}
checks:
  - {buffer: numbers, equals: [2, 4, 6]}
