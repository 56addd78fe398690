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
void enforce_shape_def(const WorldImpl& s, const ShapeDef& def);
std::optional<Error> validate_tag(std::string_view tag);

// state/
/// Makes the simulation that of a new world, but for its settings.
void reset_simulation(WorldImpl& s);
void apply_settings(WorldImpl& s, const WorldDef& def);
Index acquire_core(WorldImpl& s, ConvexView convex);
void release_core(WorldImpl& s, Index core);
Index create_body(WorldImpl& s, const BodyDef& def);
void destroy_body(WorldImpl& s, Index body);
void name_body(WorldImpl& s, Index body, std::string_view name);
void tag_body(WorldImpl& s, Index body, std::string_view tag);
/// Takes off one tag or, given none, all.
void untag_body(WorldImpl& s, Index body, std::optional<std::string_view> tag);
void place_body(WorldImpl& s, Index body, Vec2 position, double angle);
/// Takes a body out of the step, or puts it back.
void withdraw_body(WorldImpl& s, Index body);
void admit_body(WorldImpl& s, Index body, bool asleep);
void add_shape_mass(WorldImpl& s, Index shape);
void recount_mass(WorldImpl& s, Index body);
void update_mass(WorldImpl& s, Index body);
ShapeRecord shape_record(const WorldImpl& s, Index body, const ShapeDef& def);
void set_sidedness(ShapeRecord& record, const Geometry& geometry);
/// The shape takes over the caller's hold on the core.
Index create_shape(WorldImpl& s, Index body, Index core, const ShapeRecord& record);
/// The same, in a slot that is already taken for it.
void install_shape(WorldImpl& s, Index shape, Index body, Index core, const ShapeRecord& record);
/// Leaves the body's mass for the caller to recount.
void destroy_shape(WorldImpl& s, Index shape);
/// Drops the shape's contacts that may no longer meet, and looks for those that now may.
void refilter_shape(WorldImpl& s, Index shape);
/// Wakes what the shape touches, and updates its contacts from its material and core.
void redescribe_shape(WorldImpl& s, Index shape);
void reshape(WorldImpl& s, Index shape, Index core);
Index create_grid(WorldImpl& s, Index body, const TileGridDef& def);
void destroy_grid(WorldImpl& s, Index grid);
void set_tile(WorldImpl& s, Index grid, Cell cell, TileId tile);
std::uint64_t hash_simulation(const WorldImpl& s);

// broad/
/// A shape's box, with room for contacts to be made ahead of touching but none to move.
inline Aabb reach_box(const WorldImpl& s, const Proxy& proxy, const Motion& motion) {
  return inflate(bounds(s.core_view(proxy.core), motion.pose),
                 s.tuning.margin / 2 + motion.touch_distance);
}
/// Gives a shape a new box, and has its pairs looked for afresh.
void refresh_shape(WorldImpl& s, Index shape, const Aabb& box);
void refresh_shape(WorldImpl& s, Index shape);
void refresh_shapes(WorldImpl& s, Index body);
Home home_of(const WorldImpl& s, Index shape);
void note_change(WorldImpl& s, Index shape);
/// Brings the fixed and sleeping trees up to date, and the awake one if asked.
void sync_index(WorldImpl& s, bool awake_too);
/// All three trees, up to date. Safe from several threads.
const ShapeIndex& current_index(const WorldImpl& s);
/// Whether the bodies' types, the filters and the joints let two shapes meet.
bool may_meet(const WorldImpl& s, Index shape_a, Index shape_b);
/// Also asks the user's pair filter.
bool user_lets_meet(WorldImpl& s, Index shape_a, Index shape_b);
/// The slot of the contact between two shapes, or none.
Index contact_between(const WorldImpl& s, Index shape_a, Index shape_b);
void propose_pair(const WorldImpl& s, WorkerScratch& worker, Index shape_a, Index shape_b);
void sweep_awake_shapes(WorldImpl& s);
/// Tells the index of the shapes whose boxes the solve has moved.
void note_movers(WorldImpl& s);
void find_pairs(WorldImpl& s);

// contacts/
/// Two segments have nothing to overlap by, so they are kept this far apart. 0 for other shapes.
inline float skin_between(const WorldImpl& s, Index core_a, Index core_b) {
  return s.cores[core_a].thickness + s.cores[core_b].thickness == 0 ? s.tuning.slop / 2 : 0;
}
void create_contact(WorldImpl& s, Index shape_a, Index shape_b);
/// Sets what a contact takes from its shapes' geometry and materials.
void describe_contact(WorldImpl& s, Index slot);
void destroy_contact(WorldImpl& s, Index slot);
void activate_contact(WorldImpl& s, Index slot);
void deactivate_contact(WorldImpl& s, Index slot);
/// Replaces a patch, from a manifold and where the centres of mass were when it was made.
void set_patch(Pair& pair, Patch& patch, const Manifold& manifold, Vec2 center_a, Vec2 center_b);
/// With one point or two: those of its patch that are near, or else its nearest point.
Manifold manifold_at(const WorldImpl& s, Index slot);
/// As b sees it.
Contact contact_at(const WorldImpl& s, Index slot);
/// Whether a one-way shape stops what meets it with this outward normal, after starting the step
/// at this distance.
bool one_way_stops(const WorldImpl& s, Index shape, Vec2 normal, float gap_before);
/// Whether a point is on the solid side of a one-sided segment.
bool in_front(const WorldImpl& s, Index segment, Vec2 point);
void filter_by_side(WorldImpl& s, Index slot, bool was_solid);
void hide_seams(WorldImpl& s);
void find_manifolds(WorldImpl& s);
/// An event about two shapes, with its handles filled in.
template <class T>
inline T naming(const WorldImpl& s, Index shape_a, Index shape_b) {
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
inline void report_sensor(WorldImpl& s, Index one, Index other) {
  const Index sensor = s.shapes[one].sensor ? one : other;
  const Index visitor = s.shapes[one].sensor ? other : one;
  s.pending.emplace_back(naming<T>(s, sensor, visitor));
}
void report_end(WorldImpl& s, Index slot);
void report_contacts(WorldImpl& s);
void report_overlaps(WorldImpl& s);

// continuous/
/// Whether motion of this size could take a body too deep for its contacts to get it out right.
inline bool is_fast(const Motion& motion, Vec2 travel, float turn) {
  const float spare = motion.thickness / 2 - (turn < 0 ? -turn : turn) * motion.reach;
  return spare < 0 || length_squared(travel) > spare * spare;
}
Aabb swept_box(ConvexView shape, const Sweep& sweep, float reach);
void extend_bullet_boxes(WorldImpl& s);
void look_ahead(WorldImpl& s, Index slot);
/// The share of a fast body's motion that it can make without going into a fixed shape.
float clear_fraction(WorldImpl& s, Index body, const Sweep& sweep);
void report_crossings(WorldImpl& s);

// islands/
void wake_body(WorldImpl& s, Index body);
/// Wakes the bodies that are near one shape of a body or, given none, near or joined to it.
void wake_neighbours(WorldImpl& s, Index body, Index shape = none);
void set_awake(WorldImpl& s, Index body, bool awake);
void put_to_sleep(WorldImpl& s, std::span<const Index> island);
/// The island of an awake body. Marks its members in `reached`, by their places in `awake`.
std::vector<Index> island_of(const WorldImpl& s, Index body, std::vector<bool>& reached);
/// Decides how many sub-steps each tallied island needs.
void choose_levels(WorldImpl& s);
void build_islands(WorldImpl& s);
void sleep_idle_islands(WorldImpl& s);

// joints/
Index create_joint(WorldImpl& s, const JointDef& def);
void destroy_joint(WorldImpl& s, Index joint);
/// Brings the contacts between a joint's bodies into line with whether they may collide.
void refilter_joint(WorldImpl& s, Index joint);
void set_freedom(JointRecord& joint, const std::optional<Spring>& spring,
                 const std::optional<Limit>& limit, const std::optional<Motor>& motor);
/// Makes a gear or a pulley hold from where its bodies are now.
void couple(WorldImpl& s, Index joint);
double joint_angle(const WorldImpl& s, Index joint);

// solver/
void solve(WorldImpl& s);
/// Destroys the joints that the solve broke, and disables the bodies that it failed.
void remove_casualties(WorldImpl& s);

// queries/
bool resolve_overlaps(WorldImpl& s, Index body);

// step/
void run_hook(WorldImpl& s, void (Behavior::*hook)(World&));
/// Takes in the behaviors that have been added, and drops those that have been removed.
void settle_behaviors(WorldImpl& s);
/// Asks the world's pre-solve function, then the behaviors.
void call_pre_solve(WorldImpl& s, const Contact& contact, ContactResponse& response);
void dispatch_events(WorldImpl& s);
void step_world(WorldImpl& s);

}  // namespace jounce
