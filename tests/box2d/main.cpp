// Hands the pieces of rocks, of five generations of their fragments and of a mined rock to real Box2D, and drops some in a pile.
// Run it with `cargo xtask check box2d`. ENGINE names the header for one version.
#include <bolide.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

using Ring = std::vector<BolideVec2>;
struct Body { double mass, inertia, x, y, speed; };

#include ENGINE

#define REQUIRE(condition) require(condition, #condition)

static uint64_t seed;
static std::mt19937_64 bits;

static void require(bool holds, const char* what) {
    if (holds) return;
    std::printf("seed %llu: %s is false (last error: %s)\n", static_cast<unsigned long long>(seed), what, bolide_last_error());
    std::exit(1);
}

static float between(double low, double high) { return static_cast<float>(low + (high - low) * std::ldexp(bits() >> 11, -53)); }

static uint32_t size(const Ring& ring) { return static_cast<uint32_t>(ring.size()); }

template <typename Call>
static std::vector<Ring> polygons(Call call) {
    static BolideVec2 points[8192];
    static uint32_t sizes[2048];
    BolidePolygons found = {points, 8192, 0, sizes, 2048, 0};
    REQUIRE(call(&found) == BOLIDE_OK);
    std::vector<Ring> rings;
    for (uint32_t i = 0, first = 0; i < found.polygon_count; first += sizes[i++]) rings.emplace_back(points + first, points + first + sizes[i]);
    return rings;
}

static BolideOutlineMeasures measure(const Ring& ring) {
    BolideOutlineMeasures measures;
    REQUIRE(bolide_outline_measure(ring.data(), size(ring), &measures) == BOLIDE_OK);
    return measures;
}

// Even seeds take a preset, and odd ones any style.
static Ring rock(float radius) {
    BolideAsteroidStyle style;
    REQUIRE(bolide_asteroid_style_init(&style, sizeof style, seed % 3) == BOLIDE_OK);
    if (seed % 2) {
        style.spokes = 3 + bits() % 62;
        style.points_per_curve = 1 + bits() % (512 / style.spokes);
        style.min_radius = between(0, 0.5);
        style.roughness = between(0, 0.5);
        style.blending = between(0, 1);
        style.roundness = between(0, 1);
        style.max_aspect = between(1.1, 4);
        style.lobes = between(0, 0.3);
        style.cuts = between(0, 12);
        style.craters = between(0, 6);
        style.grain = between(0, 0.1);
    }
    Ring ring(BOLIDE_ASTEROID_MAX_POINTS);
    uint32_t count;
    REQUIRE(bolide_asteroid_sized_outline(&style, seed, BOLIDE_LOD_FULL, radius, ring.data(), size(ring), &count) == BOLIDE_OK);
    ring.resize(count);
    return ring;
}

static std::vector<Ring> pieces(const Ring& ring, float share = 0.02f) {
    BolideColliderOptions options;
    REQUIRE(bolide_collider_options_init(&options, sizeof options) == BOLIDE_OK);
    options.tolerance = std::max(0.03f, share * measure(ring).radius);
    return polygons([&](BolidePolygons* out) { return bolide_outline_convex_pieces(ring.data(), size(ring), &options, out); });
}

static std::vector<Ring> shatter(const Ring& ring, uint32_t count) {
    BolideBreakOptions options;
    REQUIRE(bolide_break_options_init(&options, sizeof options) == BOLIDE_OK);
    options.flags = BOLIDE_BREAK_CENTERED;
    options.fragment_count = count;
    const BolideVec2 impact = ring[bits() % ring.size()];
    return polygons([&](BolidePolygons* out) { return bolide_outline_shatter(ring.data(), size(ring), &impact, bits(), &options, out, nullptr); });
}

// The rock, and all the fragments of five blows, each struck at a fragment of the one before.
static std::vector<Ring> family(float radius) {
    std::vector<Ring> all = {rock(radius)};
    for (size_t generation = 0, parent = 0; generation < 5; generation++) {
        const std::vector<Ring> children = shatter(all[parent], 2 + bits() % 4);
        parent = all.size() + bits() % children.size();
        all.insert(all.end(), children.begin(), children.end());
    }
    return all;
}

static void every_piece_is_accepted(uint64_t seeds) {
    size_t bodies = 0, shapes = 0;
    for (seed = 0; seed < seeds; seed++) {
        const float radius = seed % 10 == 8 ? 0.5f : seed % 10 == 9 ? 1000 : 0.5f * std::pow(2000.0f, between(0, 1));
        World world;
        const std::vector<Ring> rings = family(radius);
        for (size_t i = 0; i < rings.size(); i++) {
            const std::vector<Ring> convex = pieces(rings[i]);
            REQUIRE(!convex.empty() && world.add(convex, {0, 0}, true));
            REQUIRE(world.body(i).mass > 0 && world.body(i).inertia > 0);
            shapes += convex.size();
        }
        REQUIRE(std::fabs(world.body(0).mass / measure(rings[0]).area - 1) < (radius < 2 ? 0.1 : 0.05));
        bodies += rings.size();
    }
    std::printf("%llu rocks: all %zu pieces of %zu bodies were accepted whole\n", static_cast<unsigned long long>(seeds), shapes, bodies);
}

// Every hundredth bite is anywhere, so that there are holes. The others are at the edge.
static void a_mined_rock_is_accepted() {
    BolideBreakOptions options;
    BolideCut cut;
    REQUIRE(bolide_break_options_init(&options, sizeof options) == BOLIDE_OK);
    REQUIRE(bolide_cut_init(&cut, sizeof cut, BOLIDE_CUT_CIRCLE) == BOLIDE_OK);
    seed = 2;
    Ring ring = rock(20);
    const double whole = measure(ring).area;
    double gone = 0;
    size_t bodies = 0, shapes = 0, most_points = 0;
    for (int bite = 1; bite <= 10000; bite++) {
        double removed;
        cut.from = bite % 100 == 50 ? BolideVec2{between(-15, 15), between(-15, 15)} : ring[bits() % ring.size()];
        cut.radius = between(0.02, 0.2);
        const std::vector<Ring> parts = polygons([&](BolidePolygons* out) {
            return bolide_outline_carve(ring.data(), size(ring), &cut, &options, out, nullptr, &removed);
        });
        ring = parts[0], gone += removed, most_points = std::max(most_points, ring.size());
        for (size_t i = bite % 50 ? 1 : 0; i < parts.size(); i++) {
            World world;
            const std::vector<Ring> convex = pieces(parts[i], bite % 100 ? 0.02f : 0);
            REQUIRE(!convex.empty() && world.add(convex, {0, 0}, true) && world.body(0).mass > 0);
            REQUIRE(i > 0 || std::fabs(world.body(0).mass / measure(ring).area - 1) < 0.05);
            gone += i ? measure(parts[i]).area : 0, bodies++, shapes += convex.size();
        }
    }
    const double error = std::fabs((gone + measure(ring).area) / whole - 1);
    std::printf("10,000 bites took %.0f%%, with an area error of %.0e and at most %zu points: all %zu pieces of %zu bodies were accepted whole\n",
                100 * gone / whole, error, most_points, shapes, bodies);
    REQUIRE(error < 0.001 && most_points <= cut.max_points);
}

static Ring box(float left, float bottom, float right, float top) { return {{left, bottom}, {right, bottom}, {right, top}, {left, top}}; }

static void a_pile_comes_to_rest() {
    const float half_width = 8;
    World world;
    REQUIRE(world.add({box(-20, -5, 20, 0), box(-20, 0, -half_width, 200), box(half_width, 0, 20, 200)}, {0, 0}, false));
    std::vector<Ring> rings;
    for (seed = 0; seed < 12; seed++)
        for (const Ring& ring : family(between(1, 3))) rings.push_back(ring);
    // In rows, clear of each other.
    float x = -half_width, y = 0, row = 0;
    for (const Ring& ring : rings) {
        const float reach = measure(ring).radius + 0.05f;
        if (x + 2 * reach > half_width) x = -half_width, y += row, row = 0;
        REQUIRE(world.add(pieces(ring), {x + reach, y + reach}, true));
        x += 2 * reach, row = std::max(row, 2 * reach);
    }
    // A body on top may creep for a long time and then topple, so one instant shows little. This takes the median of 21.
    std::vector<double> speeds;
    for (int second = 1; second <= 40; second++) {
        for (int step = 0; step < 60; step++) world.step();
        double most = 0;
        for (size_t i = 1; i <= rings.size(); i++) most = std::max(most, world.body(i).speed);
        if (second >= 20) speeds.push_back(most);
    }
    std::sort(speeds.begin(), speeds.end());
    const double fastest = speeds[speeds.size() / 2];

    double mass = 0, moment = 0;
    for (size_t i = 1; i <= rings.size(); i++) {
        const Body body = world.body(i);
        REQUIRE(std::fabs(body.x) < half_width && body.y > 0);
        mass += body.mass, moment += body.mass * body.y;
    }
    // Bodies that sank into each other would lie lower than a solid slab of their area.
    const double packing = mass / (2 * half_width) / 2 / (moment / mass);
    std::printf("a pile of %zu bodies from 20 to 40 s: the fastest typically moves at %.3f m/s, and they fill %.0f%% of it\n", rings.size(), fastest, 100 * packing);
    REQUIRE(fastest < 0.1 && packing > 0.5 && packing < 1);
}

int main() {
    const char* scale = std::getenv("BOLIDE_TEST_SCALE");
    every_piece_is_accepted(1000 * (scale ? std::strtoull(scale, nullptr, 10) : 1));
    a_pile_comes_to_rest();
    a_mined_rock_is_accepted();
}
