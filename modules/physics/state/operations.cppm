// What can be done to a world's state, by the folder that does it. Arguments are already checked.
module;
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>
module jounce.physics:operations;

import jounce.geometry;
import :behavior;
import :body;
import :contact;
import :events;
import :joint_defs;
import :records;
import :scratch;
import :settings;
import :shape;
import :state;
import :tile_grid;
import :table;

namespace jounce {

// api/
void enforce_shape_def(const WorldState& s, const ShapeDef& def);
std::optional<Error> validate_tag(std::string_view tag);

// state/
/// Makes the simulation that of a new world, but for its settings.
void reset_simulation(WorldState& s);
void apply_settings(WorldState& s, const WorldDef& def);
Index acquire_core(WorldState& s, ConvexView convex);
void release_core(WorldState& s, Index core);
Index create_body(WorldState& s, const BodyDef& def);
void destroy_body(WorldState& s, Index body);
void name_body(WorldState& s, Index body, std::string_view name);
void tag_body(WorldState& s, Index body, std::string_view tag);
/// Takes off one tag or, given none, all.
void untag_body(WorldState& s, Index body, std::optional<std::string_view> tag);
void place_body(WorldState& s, Index body, Vec2 position, double angle);
/// Takes a body out of the step, or puts it back.
void withdraw_body(WorldState& s, Index body);
void admit_body(WorldState& s, Index body, bool asleep);
void add_shape_mass(WorldState& s, Index shape);
void recount_mass(WorldState& s, Index body);
void update_mass(WorldState& s, Index body);
ShapeRecord shape_record(const WorldState& s, Index body, const ShapeDef& def);
void set_sidedness(ShapeRecord& record, const Geometry& geometry);
/// The shape takes over the caller's hold on the core.
Index create_shape(WorldState& s, Index body, Index core, const ShapeRecord& record);
/// The same, in a slot that is already taken for it.
void install_shape(WorldState& s, Index shape, Index body, Index core, const ShapeRecord& record);
/// Leaves the body's mass for the caller to recount.
void destroy_shape(WorldState& s, Index shape);
/// Drops the shape's contacts that may no longer meet, and looks for those that now may.
void refilter_shape(WorldState& s, Index shape);
/// Wakes what the shape touches, and updates its contacts from its material and core.
void redescribe_shape(WorldState& s, Index shape);
void reshape(WorldState& s, Index shape, Index core);
Index create_grid(WorldState& s, Index body, const TileGridDef& def);
void destroy_grid(WorldState& s, Index grid);
void set_tile(WorldState& s, Index grid, Cell cell, TileId tile);
std::uint64_t hash_simulation(const WorldState& s);

// broad/
/// A shape's box, with room for contacts to be made ahead of touching but none to move.
inline Aabb reach_box(const WorldState& s, const Proxy& proxy, const Motion& motion) {
  return inflate(bounds(s.core_view(proxy.core), motion.pose),
                 s.tuning.margin / 2 + motion.touch_distance);
}
/// Gives a shape a new box, and has its pairs looked for afresh.
void refresh_shape(WorldState& s, Index shape, const Aabb& box);
void refresh_shape(WorldState& s, Index shape);
void refresh_shapes(WorldState& s, Index body);
Home home_of(const WorldState& s, Index shape);
void note_change(WorldState& s, Index shape);
/// Brings the fixed and sleeping trees up to date, and the awake one if asked.
void sync_index(WorldState& s, bool awake_too);
/// All three trees, up to date. Safe from several threads.
const ShapeIndex& current_index(const WorldState& s);
/// Whether the bodies' types, the filters and the joints let two shapes meet.
bool may_meet(const WorldState& s, Index shape_a, Index shape_b);
/// Also asks the user's pair filter.
bool user_lets_meet(WorldState& s, Index shape_a, Index shape_b);
/// The slot of the contact between two shapes, or none.
Index contact_between(const WorldState& s, Index shape_a, Index shape_b);
void propose_pair(const WorldState& s, WorkerScratch& worker, Index shape_a, Index shape_b);
void sweep_awake_shapes(WorldState& s);
/// Tells the index of the shapes whose boxes the solve has moved.
void note_movers(WorldState& s);
void find_pairs(WorldState& s);

// contacts/
/// Two segments have nothing to overlap by, so they are kept this far apart. 0 for other shapes.
inline float skin_between(const WorldState& s, Index core_a, Index core_b) {
  return s.cores[core_a].thickness + s.cores[core_b].thickness == 0 ? s.tuning.slop / 2 : 0;
}
void create_contact(WorldState& s, Index shape_a, Index shape_b);
/// Sets what a contact takes from its shapes' geometry and materials.
void describe_contact(WorldState& s, Index slot);
void destroy_contact(WorldState& s, Index slot);
void activate_contact(WorldState& s, Index slot);
void deactivate_contact(WorldState& s, Index slot);
/// Replaces a patch, from a manifold and where the centres of mass were when it was made.
void set_patch(Pair& pair, Patch& patch, const Manifold& manifold, Vec2 center_a, Vec2 center_b);
/// With one point or two: those of its patch that are near, or else its nearest point.
Manifold manifold_at(const WorldState& s, Index slot);
/// As b sees it.
Contact contact_at(const WorldState& s, Index slot);
/// Whether a one-way shape stops what meets it with this outward normal, after starting the step
/// at this distance.
bool one_way_stops(const WorldState& s, Index shape, Vec2 normal, float gap_before);
/// Whether a point is on the solid side of a one-sided segment.
bool in_front(const WorldState& s, Index segment, Vec2 point);
void filter_by_side(WorldState& s, Index slot, bool was_solid);
void hide_seams(WorldState& s);
void find_manifolds(WorldState& s);
/// An event about two shapes, with its handles filled in.
template <class T>
inline T naming(const WorldState& s, Index shape_a, Index shape_b) {
  const Body a = body_handle(s, s.proxies[shape_a].body);
  const Body b = body_handle(s, s.proxies[shape_b].body);
  if constexpr (std::is_same_v<T, ContactEnded> || std::is_same_v<T, SensorEnded>) {
    return {a,
            b,
            shape_handle(s, shape_a),
            shape_handle(s, shape_b),
            s.shapes[shape_a].filter.category,
            s.shapes[shape_b].filter.category};
  } else {
    return {a, b, shape_handle(s, shape_a), shape_handle(s, shape_b)};
  }
}
template <class T>
inline void report_sensor(WorldState& s, Index one, Index other) {
  const Index sensor = s.shapes[one].sensor ? one : other;
  const Index visitor = s.shapes[one].sensor ? other : one;
  s.pending.emplace_back(naming<T>(s, sensor, visitor));
}
void report_end(WorldState& s, Index slot);
void report_contacts(WorldState& s);
void report_overlaps(WorldState& s);

// continuous/
/// Whether motion of this size could take a body too deep for its contacts to get it out right.
inline bool is_fast(const Motion& motion, Vec2 travel, float turn) {
  const float spare = motion.thickness / 2 - (turn < 0 ? -turn : turn) * motion.reach;
  return spare < 0 || length_squared(travel) > spare * spare;
}
Aabb swept_box(ConvexView shape, const Sweep& sweep, float reach);
void extend_bullet_boxes(WorldState& s);
void look_ahead(WorldState& s, Index slot);
/// The share of a fast body's motion that it can make without going into a fixed shape.
float clear_fraction(WorldState& s, Index body, const Sweep& sweep);
void report_crossings(WorldState& s);

// islands/
void wake_body(WorldState& s, Index body);
/// Wakes the bodies that are near one shape of a body or, given none, near or joined to it.
void wake_neighbours(WorldState& s, Index body, Index shape = none);
void set_awake(WorldState& s, Index body, bool awake);
void put_to_sleep(WorldState& s, std::span<const Index> island);
/// The island of an awake body. Marks its members in `reached`, by their places in `awake`.
std::vector<Index> island_of(const WorldState& s, Index body, std::vector<bool>& reached);
/// Decides how many sub-steps each tallied island needs.
void choose_levels(WorldState& s);
void build_islands(WorldState& s);
void sleep_idle_islands(WorldState& s);

// joints/
Index create_joint(WorldState& s, const JointDef& def);
void destroy_joint(WorldState& s, Index joint);
/// Brings the contacts between a joint's bodies into line with whether they may collide.
void refilter_joint(WorldState& s, Index joint);
void set_freedom(JointRecord& joint, const std::optional<Spring>& spring,
                 const std::optional<Limit>& limit, const std::optional<Motor>& motor);
/// Makes a gear or a pulley hold from where its bodies are now.
void couple(WorldState& s, Index joint);
double joint_angle(const WorldState& s, Index joint);

// solver/
void solve(WorldState& s);
/// Destroys the joints that the solve broke, and disables the bodies that it failed.
void remove_casualties(WorldState& s);

// queries/
bool resolve_overlaps(WorldState& s, Index body);

// step/
void run_hook(WorldState& s, void (Behavior::*hook)(World&));
/// Takes in the behaviors that have been added, and drops those that have been removed.
void settle_behaviors(WorldState& s);
/// Asks the world's pre-solve function, then the behaviors.
void call_pre_solve(WorldState& s, const Contact& contact, ContactResponse& response);
void dispatch_events(WorldState& s);
void step_world(WorldState& s);

}  // namespace jounce
