#version 450
#include "blend/interlock.glsl"
#include "ledger.glsl"
flat in uint layer;

void main() {
    beginInterlock();
    signLedger(layer);
    endInterlock();
}
