version: 1
about: Which pairs of commands need a barrier between them.
matrix:
  step:
    - name: of
      read: {dispatch: {program: move, groups: [1], bind: {From: a, To: b}, uniforms: {from: 0, to: 0}}}
      write: {dispatch: {program: move, groups: [1], bind: {From: c, To: a}, uniforms: {from: 0, to: 0}}}
      rewrite: {dispatch: {program: move, groups: [1], bind: {From: c, To: a}, uniforms: {from: 1, to: 0}}}
      beside: {dispatch: {program: move, groups: [1], bind: {From: c, To: a}, uniforms: {from: 0, to: 1}}}
      clear: {clear: {buffer: a, value: 9}}
      barrier: {barrier: shader_storage}
  twin:
    - {name: sound clear then read, steps: ["${step.clear}", "${step.read}"]}
    - {name: sound clear then write, steps: ["${step.clear}", "${step.write}"]}
    - {name: sound read then clear, steps: ["${step.read}", "${step.clear}"]}
    - {name: sound read then write with a barrier, steps: ["${step.read}", "${step.barrier}", "${step.write}"]}
    - {name: sound read then write beside, steps: ["${step.read}", "${step.beside}"]}
    - {name: sound write beside then read, steps: ["${step.beside}", "${step.read}"]}
    - {name: MEM-3 read then write, steps: ["${step.read}", "${step.write}"]}
    - {name: sound two writes with a barrier, steps: ["${step.write}", "${step.barrier}", "${step.rewrite}"]}
    - {name: MEM-1 two writes, steps: ["${step.write}", "${step.rewrite}"]}
    - {name: MEM-1 barrier used up, steps: ["${step.write}", "${step.barrier}", "${step.rewrite}", "${step.read}"]}
buffers:
  a: {data: [1, 2]}
  b: {data: [3, 4]}
  c: {data: [5, 6]}
programs:
  move:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) readonly buffer From { uint source[]; };
      layout(std430) writeonly buffer To { uint target[]; };
      uniform int from, to;
      void main() { target[to] = source[from]; }
steps: ${twin.steps}
