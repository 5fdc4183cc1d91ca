// Alpha-to-coverage in the shader. Unlike the fixed function it gives the same
// samples on every driver, works with integer targets, and leaves alpha free.
#ifndef MASK_ALPHA_COVERAGE_GLSL
#define MASK_ALPHA_COVERAGE_GLSL
#include "coverage.glsl"

// The nearest number of samples. A greater alpha covers all that a smaller one does.
uvec2 alphaCoverage(float alpha) {
    return lowestSamples(int(clamp(alpha, 0.0, 1.0) * float(gl_NumSamples) + 0.5));
}

// An antialiased alpha test, for leaves and fences: the edge at `cutoff` is one
// pixel wide at any magnification. It takes a derivative, so call it in uniform flow.
uvec2 cutoutCoverage(float alpha, float cutoff) {
    return alphaCoverage((alpha - cutoff) / max(fwidth(alpha), 1.0e-6) + 0.5);
}

#endif
