// A town of 12 by 12 lots. Object 0 is the ground, and each of the others a building.
const uint LOTS = 12u;

uint lotHash(uint object) {
    uint hash = object * 0x9E3779B1u;
    return (hash ^ hash >> 15) * 0x85EBCA6Bu >> 16;
}

bool isGlass(uint object) { return object > 0u && lotHash(object) % 4u == 0u; }

vec3 extentOf(uint object) {
    if (object == 0u) return vec3(13.0, 0.25, 13.0);
    uint hash = lotHash(object);
    return vec3(0.625, float(hash / 4u % 6u + (isGlass(object) ? 6u : 1u)) * 0.1875, 0.625);
}

uvec2 lotOf(uint object) { return uvec2((object - 1u) % LOTS, (object - 1u) / LOTS); }

vec3 centreOf(uint object) {
    if (object == 0u) return vec3(0.0, -0.3125, 0.0);
    vec2 place = vec2(lotOf(object)) * 2.0 - 11.0;
    return vec3(place.x, extentOf(object).y, place.y);
}

// The three far rows dissolve, as they would before a coarser model took over.
float opacityOf(uint object) {
    uvec2 lot = lotOf(object);
    return object == 0u ? 1.0 : min(float(min(lot.x, lot.y) + 1u) * 0.25, 1.0);
}

vec3 paintOf(uint object) {
    const vec3 GLASS[3] = vec3[](vec3(0.15, 0.75, 0.95), vec3(1.0, 0.35, 0.45), vec3(1.0, 0.75, 0.15));
    if (object == 0u) return vec3(0.2, 0.23, 0.3);
    uint hash = lotHash(object) / 32u;
    return isGlass(object) ? GLASS[hash % 3u] : vec3(0.78, 0.8, 0.84) + float(hash % 4u) * vec3(0.05, 0.04, 0.02);
}
