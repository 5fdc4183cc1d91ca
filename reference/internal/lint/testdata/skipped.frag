#version 450
uniform int mode;

void deepen() {
    if (mode == 0) return;
    gl_FragDepth = 0.5;                 // VAL-1: some path through main
}

void main() {
    deepen();
    switch (mode) {
    case 0: gl_SampleMask[0] = 1;       // SM-3: some path through main
    case 1: break;
    default: gl_SampleMask[0] = 2;
    }
    float unset, set;
    set = unset + unset;                // VAL-1: `unset` is read but never written
    int full = (1 << 32) - 1;           // VAL-2: 0 to 31 bits
    full /= 0;                          // VAL-2: by zero
}
