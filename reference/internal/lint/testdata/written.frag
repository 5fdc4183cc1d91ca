#version 450
uniform int mode;

void cover(out int mask) { mask = 3; }

void deepen() {
    switch (mode) {
    case 0:
    case 1: gl_FragDepth = 0.0; break;
    case 2: discard;
    default: gl_FragDepth = 1.0;
    }
}

void main() {
    float sized[2];
    deepen();
    if (mode == sized.length()) {
        cover(gl_SampleMask[0]);
        return;
    }
    if (mode << 31 == 0) discard;
    for (int i = 0; i < gl_SampleMask.length(); i++) gl_SampleMask[i] = ~0;
}
