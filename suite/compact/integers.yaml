# Covers: the integer operations that ballots and masks are worked with, at their edges. Each is computed from
# constants, which a compiler folds, and from a buffer. Results are given as bits.
# Leaves out: operands for which the result is undefined (NUM-8, VAL-2).
version: 1
about: Bit operations give the same, right, result at compile time and at run time.
rules: [NUM-1]
matrix:
  operation:
    - {name: count-bits, code: "bitCount(a)", a: 0xFFFFFFFF, b: 0, gives: 32}
    - {name: count-bits-of-sign, code: "bitCount(sign(int(a)))", a: 0xFFFFFFF9, b: 0, gives: 32} # the sign of -7 is -1
    - {name: lowest-of-none, code: "findLSB(a)", a: 0, b: 0, gives: 0xFFFFFFFF}
    - {name: highest-unsigned, code: "findMSB(a)", a: 0x80000001, b: 0, gives: 31}
    - {name: highest-negative, code: "findMSB(int(a))", a: 0xFFFFFF00, b: 0, gives: 7} # the highest 0
    - {name: reverse, code: "bitfieldReverse(a)", a: 0x13, b: 0, gives: 0xC8000000}
    - {name: extract-32-bits, code: "bitfieldExtract(a, 0, int(b))", a: 0x80000001, b: 32, gives: 0x80000001}
    - {name: extract-no-bits, code: "bitfieldExtract(a, 4, int(b))", a: 0xFFFFFFFF, b: 0, gives: 0}
    - {name: extract-signed, code: "bitfieldExtract(int(a), 4, int(b))", a: 0x90, b: 4, gives: 0xFFFFFFF9} # the four bits 1001 are -7
    - {name: insert-32-bits, code: "bitfieldInsert(7u, a, 0, int(b))", a: 0x80000010, b: 32, gives: 0x80000010}
    - {name: shift-unsigned, code: "a >> b", a: 0x80000000, b: 31, gives: 1}
    - {name: shift-signed, code: "int(a) >> b", a: 0x80000000, b: 31, gives: 0xFFFFFFFF}
    - {name: and-not, code: "a & ~b", a: 0xFF0000FF, b: 0x0F00000F, gives: 0xF00000F0}
    - {name: divide, code: "a / b", a: 0xFFFFFFFE, b: 7, gives: "${0xFFFFFFFE / 7}"}
    - {name: divide-by-constant, code: "a / 7u + a % 7u", a: 0xFFFFFFFE, b: 0, gives: "${0xFFFFFFFE / 7 + 0xFFFFFFFE % 7}"}
    - {name: multiply, code: "a * b", a: 0x01000003, b: 0x01000005, gives: "${0x01000003 * 0x01000005 & 0xFFFFFFFF}"}
    - {name: compare-unsigned, code: "a < b", a: 1, b: 0x80000000, gives: 1}
    - {name: compare-wrapped-difference, code: "int(a) - int(b) < 0", a: 0x80000000, b: 1, gives: 0} # the difference wraps to 2^31 - 1
    - {name: float-to-unsigned, code: "uint(float(a))", a: 0xC0000000, b: 0, gives: 0xC0000000}
buffers:
  words: {data: [${operation.a}, ${operation.b}, 777, 777]}
programs:
  compute:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Words { uint a, b, atRunTime, folded; };

      void main() {
          atRunTime = uint(${operation.code});
          const uint a = ${operation.a}u, b = ${operation.b}u;
          folded = uint(${operation.code});
      }
steps:
  - dispatch: {program: compute, groups: 1, bind: {Words: words}}
checks:
  - {buffer: words, at: 2, equals: [${operation.gives}, ${operation.gives}]}
