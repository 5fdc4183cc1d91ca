#version 450
uniform int n;
float twice(float x) { return 2 * x; }
int twice(int x) { return 2 * x; }
void split(float x, out float whole, inout float rest);
void pick(float a, int b) {}
void pick(int a, float b) {}
float widen() { return n; }

float twice(float y) { return y; }      // error: already defined
int twice(float x);                     // error: another result
void split(float x, float w, inout float r); // error: other parameter qualifiers
void same(int x, int x) {}              // error: already declared
void shadow(int x) { int x; }           // error: already declared
void fill(const out int x) {}           // error: cannot be `out`
void open(float x[]) {}                 // error: needs a size
float silent() {}                       // error: no return statement
float empty() { return; }               // error: returns float
void full() { return 1; }               // error: returns void
void main(int argc) {}                  // error: main takes no parameters
int goto;                               // error: reserved word
int gl_Mine;                            // error: reserved

void main() {
    float f = 1.0, g = f;
    for (int i = 0; bool more = i < n; i++) { if (more) continue; else break; }
    do { int f = 2; } while (false);
    switch (n) { case 1: case 1 + 1: f = 2.0; default: break; case 3u: discard; }
    split(n, f, g);
    { float twice = twice(f); }

    float f;                            // error: already declared
    for (int i = 0; ; ) { int i; }      // error: already declared
    if (n) {}                           // error: must be a bool
    while (f) {}                        // error: must be a bool
    break;                              // error: inside a loop or a switch
    switch (n) { default: continue; }   // error: inside a loop
    switch (f) { default: break; }      // error: needs an int or a uint
    switch (n) { case n: break; }       // error: must be a constant
    switch (n) { case 2: case 1 + 1: break; } // error: already has this label
    switch (n) { f++; default: break; } // error: must start with a label
    switch (n) { case 1: if (true) { case 2: break; } } // error: directly inside a switch
    split(f, 1.0, g);                   // error: cannot be assigned to
    twice(vec2(f));                     // error: no overload of `twice` takes \(vec2\)
    pick(1, 1);                         // error: ambiguous
    f(1);                               // error: not a function
    f = smoothStep(0.0, 1.0, f);        // error: did you mean `smoothstep`
    f = 1.0 g;                          // error: expected `;`, found `g`
    f = $1;                             // error: has no place in GLSL
    else f = 1.0;                       // error: has no `if`
    uniform int local;                  // error: does not apply to a local variable
    sampler2D s;                        // error: must be a uniform or a parameter
}
