version: 1
about: What is made from a list may depend on its order, if that order can be seen at the end.
matrix:
  step:
    - name: of
      fill: [{dispatch: {program: fill, groups: [2], bind: {List: list, Count: count}, uniforms: {first: 0}}}, {barrier: all}]
      append: [{dispatch: {program: fill, groups: [2], bind: {List: list, Count: count}, uniforms: {first: 16}}}, {barrier: all}]
      fold: [{dispatch: {program: fold, groups: [1], bind: {List: list, Count: count, Hash: hash}}}, {barrier: all}]
      keep: [{copy: {from: list, to: keptList}}, {copy: {from: count, to: keptCount}}]
      reset: {clear: {buffer: count, value: 0}}
  twin:
    - {name: sound one frame, steps: ["${step.fill}", "${step.fold}"]}
    - {name: sound two phases, steps: ["${step.fill}", "${step.fold}", "${step.append}", "${step.fold}"]}
    - {name: sound two frames with a copy, steps: ["${step.fill}", "${step.fold}", "${step.keep}", "${step.reset}", "${step.fill}", "${step.fold}"]}
    - {name: sound first frame unused, steps: ["${step.fill}", "${step.reset}", "${step.append}", "${step.fold}"]}
    - {name: MEM-4 two frames with no copy, steps: ["${step.fill}", "${step.fold}", "${step.reset}", "${step.fill}", "${step.fold}"]}
buffers:
  list: {length: 32}
  count: {length: 1}
  keptList: {length: 32}
  keptCount: {length: 1}
  hash: {length: 1}
programs:
  fill:
    compute: |
      #version 450
      layout(local_size_x = 8) in;
      layout(std430) writeonly buffer List { uint list[]; };
      layout(std430) buffer Count { uint count; };
      uniform uint first;
      void main() { list[atomicAdd(count, 1u)] = first + gl_GlobalInvocationID.x + 1u; }
  fold:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) readonly buffer List { uint list[]; };
      layout(std430) readonly buffer Count { uint count; };
      layout(std430) buffer Hash { uint hash; };
      void main() { for (uint i = 0u; i < count; i++) hash = hash * 31u + list[i]; }
steps: ${twin.steps}
checks:
  - {buffer: list, unordered: {count: count}}
  - {buffer: keptList, unordered: {count: keptCount}}
