version: 1
about: >
  What the reference cannot run does not stop it while it is only declared. Members that
  follow doubles lie where std430 puts them: `far` takes words 8 to 13, so `near` is word 14.
buffers:
  numbers: {data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]}
programs:
  add:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Numbers { uint first; double wide; uint middle; dvec3 far; uint near; uint sum; };
      const double pi = 3.14159265358979lf;
      uniform dmat3 turn;
      uniform double scale;
      subroutine void Effect();
      subroutine(Effect) void spin() { far = turn * far * pi * scale; }
      void main() { sum = 10000u * first + 100u * middle + near; }
steps:
  - dispatch: {program: add, groups: 1, bind: {Numbers: numbers}}
checks:
  - {buffer: numbers, equals: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 10515]}
