# Covers: float expressions that mix constants with values from a buffer, as culling does, and that optimisers rewrite.
# The values are a = 1/2, b = -3/4 and d = 9/8.
# Leaves out: the precision of built-in functions.
version: 1
about: An optimiser keeps the value of an expression.
rules: [NUM-1, NUM-3]
matrix:
  expression:
    - {name: max-above-clamp, code: "max(clamp(a, -1.0, 1.5), 4.0)", gives: 4}
    - {name: min-below-clamp, code: "min(clamp(a, -1.0, 1.5), -4.0)", gives: -4}
    - {name: max-above-min, code: "max(min(a, 1.0), 2.0)", gives: 2}
    - {name: saturate-negated, code: "-clamp(-b, 0.0, 1.0)", gives: -0.75}
    - {name: matrix-with-constants, code: "(mat2(2.0, 0.1, 1.0, b) * vec2(d, 0.1)).y", gives: 0.0375} # 0.1 d + 0.1 b
    - {name: dot-with-constants, code: "dot(vec3(0.5, b, 0.0), vec3(d, 0.5, a))", gives: 0.1875} # 0.5 d + 0.5 b
    - {name: negative-remainder, code: "mod(b, 2.0)", gives: 1.25}
    - {name: step-at-edge, code: "step(0.5, a)", gives: 1}
buffers:
  words: {type: float, data: [0.5, -0.75, 1.125, 777]}
programs:
  compute:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Words { float a, b, d, result; };

      void main() { result = ${expression.code}; }
steps:
  - dispatch: {program: compute, groups: 1, bind: {Words: words}}
checks:
  - {buffer: words, at: 3, equals: ${expression.gives}, tolerance: 0.00001}
