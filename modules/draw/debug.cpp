module;
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>
module jounce.draw;

import jounce.behavior;
import jounce.softbody;
import :painters;

namespace jounce {
namespace {

#ifdef JOUNCE_WITHOUT_BEHAVIORS  // see modules/flat/engine.cmake
constexpr bool with_behaviors = false;
#else
constexpr bool with_behaviors = true;
#endif

class Painter {
 public:
  Painter(Renderer& renderer, const DrawOptions& options)
      : out_(renderer),
        options_(options),
        palette_(options.palette),
        camera_(renderer.camera()),
        pixel_(1 / camera_.pixels_per_unit) {}

  void paint(const World& world) {
    if (with_behaviors && options_.fluids) draw_fluids(world, out_, palette_);
    // A render pose lags the true one by up to a step, so the query reaches a little past the edge.
    const Results<Shape> seen = world.overlap_aabb(inflate(camera_.visible(), 40 * pixel_),
                                                   {.sensors = true, .origin = camera_.origin});
    for (const Shape shape : seen) {
      if (options_.shapes && !(with_behaviors && softbody::jelly_of(shape.body())))
        paint_shape(shape);
      if (options_.bounds) paint_box(shape.bounds_from(camera_.origin));
    }
    if (with_behaviors) paint_behaviors(world);
    if (options_.joints)
      for (const Joint joint : world.joints()) paint_joint(joint);
    if (options_.contacts || options_.normals || options_.impulses)
      for (const Contact& contact : world.contacts()) paint_contact(contact);
    if (options_.velocities || options_.centers || options_.names)
      for (const Body body : world.bodies()) paint_marks(body);
    if (options_.islands)
      for (const Results<Body>& island : world.islands()) paint_island(island);
  }

 private:
  void paint_behaviors(const World& world) {
    if (options_.shapes) draw_jellies(world, out_, options_);
    if (options_.particles)
      for (const Particles* particles : world.behaviors<Particles>()) paint_particles(*particles);
    if (options_.water)
      for (const Buoyancy* water : world.behaviors<Buoyancy>())
        out_.fill(corners_of(region_of(water->settings())), palette_.water.with_alpha(80));
  }

  [[nodiscard]] Color color_of(Shape shape) const {
    if (const std::optional<Color> own =
            options_.color_of ? options_.color_of(shape) : std::nullopt)
      return *own;
    const Body body = shape.body();
    if (shape.sensor()) return palette_.sensor;
    if (body.type() == BodyType::fixed) return palette_.fixed;
    if (body.type() == BodyType::kinematic) return palette_.kinematic;
    return body.sleeping() ? palette_.sleeping : palette_.dynamic;
  }

  void paint_shape(Shape shape) {
    const Color color = color_of(shape);  // the user's code, which the view might not outlast
    const ConvexView convex = shape.convex();
    const Transform pose = shape.body().render_transform_from(camera_.origin);
    const Points border = border_of(convex, pose, camera_);
    if (shape.sensor()) return draw_dashed(out_, border, color);
    if (border.size() > 2) out_.fill(border, color.with_alpha(shape.one_way() ? 50 : 110));
    out_.stroke(border, border.size() > 2, color);
    // A spoke shows a circle turning.
    const Vec2 first = convex.corners[0].point;
    if (convex.corners.size() == 1)
      draw_line(out_, pose.to_world(first), pose.to_world(first + Vec2{convex.radius, 0}), color);
  }

  static std::array<Vec2, 4> corners_of(const Aabb& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  }

  [[nodiscard]] Aabb region_of(const BuoyancyDef& water) const {
    return {water.origin + water.region.min - camera_.origin,
            water.origin + water.region.max - camera_.origin};
  }

  [[nodiscard]] Vec2 place_of(const Particles& set, ParticleId id) const {
    return set.settings().origin + set.render_position(id) - camera_.origin;
  }

  void paint_box(const Aabb& box) { out_.stroke(corners_of(box), true, palette_.overlay); }

  /// A particle that a link shows needs no dot.
  void paint_particles(const Particles& set) {
    const Results<ParticleId> all = set.particles();
    std::vector<bool> linked(all.empty() ? 0 : all[all.size() - 1].index + 1);
    for (const ConstraintId id : set.constraints()) {
      const Constraint constraint = set.constraint(id);
      if (const auto* link = std::get_if<DistanceConstraint>(&constraint)) {
        linked[link->a.index] = linked[link->b.index] = true;
        draw_line(out_, place_of(set, link->a), place_of(set, link->b), palette_.particle);
      } else if (const auto* skin = std::get_if<AreaConstraint>(&constraint)) {
        paint_skin(set, skin->ring);
      }
    }
    const float pixels = std::max(2.0f, 1.5f * set.radius() / pixel_);
    for (const ParticleId id : all) {
      if (linked[id.index] && !set.pinned(id)) continue;
      draw_dot(out_, place_of(set, id), pixels,
               set.pinned(id) ? palette_.joint : palette_.particle);
    }
  }

  void paint_skin(const Particles& set, const std::vector<ParticleId>& ring) {
    Vec2 center;
    for (const ParticleId id : ring) center += place_of(set, id);
    center /= static_cast<float>(ring.size());
    Vec2 last = place_of(set, ring.back());
    for (const ParticleId id : ring) {
      const Vec2 next = place_of(set, id);
      out_.fill(std::array{center, last, next}, palette_.particle.with_alpha(90));
      last = next;
    }
  }

  void paint_joint(Joint joint) {
    if (joint.type() == JointType::filter) return;
    if (with_behaviors && joint.type() == JointType::friction && softbody::jelly_of(joint.a()))
      return;  // a seam
    const auto shown = [&](Body body, PrecisePoint point) {
      if (!body.valid() || body.type() == BodyType::fixed) return point - camera_.origin;
      return body.render_transform_from(camera_.origin).to_world(body.precise_to_local(point));
    };
    const Vec2 a = shown(joint.a(), joint.precise_anchor_a());
    const Vec2 b = shown(joint.b(), joint.precise_anchor_b());
    if (joint.type() == JointType::pulley) {
      out_.stroke(std::array{a, shown({}, joint.precise_pulley_a()),
                             shown({}, joint.precise_pulley_b()), b},
                  false, palette_.joint);
    } else if (!overlaps(camera_.visible(), {min(a, b), max(a, b)})) {
      return;
    } else if (distance(a, b) > pixel_) {
      draw_line(out_, a, b, palette_.joint);
    }
    draw_dot(out_, a, 4, palette_.joint);
    draw_dot(out_, b, 4, palette_.joint);
  }

  void paint_contact(const Contact& contact) {
    for (const PrecisePoint precise : contact.precise_points) {
      const Vec2 point = precise - camera_.origin;
      if (!camera_.visible().contains(point)) continue;
      if (options_.contacts) draw_dot(out_, point, 4, palette_.contact);
      if (options_.normals)
        draw_line(out_, point, point + contact.normal * (12 * pixel_), palette_.overlay);
      // On a log scale, since impulses differ by orders of magnitude.
      if (options_.impulses)
        draw_line(out_, point,
                  point + contact.normal * (12 * pixel_ * std::log1p(10 * contact.impulse)),
                  palette_.contact);
    }
  }

  void paint_marks(Body body) {
    const Vec2 center = body.precise_center_of_mass() - camera_.origin;
    if (!body.enabled() || !camera_.visible().contains(center)) return;
    if (options_.velocities && body.velocity() != Vec2{})
      draw_line(out_, center, center + body.velocity() / 5, palette_.overlay);
    if (options_.centers && body.type() == BodyType::dynamic)
      draw_dot(out_, center, 5, palette_.overlay);
    if (options_.names && !body.name().empty()) out_.text(center, body.name(), palette_.overlay);
  }

  void paint_island(const Results<Body>& island) {
    Aabb all = island[0].bounds_from(camera_.origin);
    for (const Body body : island) all = merge(all, body.bounds_from(camera_.origin));
    paint_box(inflate(all, 3 * pixel_));
  }

  Renderer& out_;
  const DrawOptions& options_;
  const Palette& palette_;
  Camera camera_;
  float pixel_;
};

}  // namespace

void draw(const World& world, Renderer& renderer, const DrawOptions& options) {
  Painter(renderer, options).paint(world);
}

}  // namespace jounce
