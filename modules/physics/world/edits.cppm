// The changes that must keep several owners in step. Arguments are already checked.
module;
#include <variant>
module jounce.physics:edits;

import jounce.check;
import jounce.geometry;
import :body;
import :grids;
import :joint_defs;
import :joint_record;
import :shape;
import :shapes;
import :table;
import :tile_grid;
import :world_impl;

namespace jounce {

Index create_body(WorldImpl& w, const BodyDef& def);
void destroy_body(WorldImpl& w, Index body);
/// Puts a body into the step, or takes it out. Neither changes its `enabled` flag.
void enter_simulation(WorldImpl& w, Index body, bool asleep);
void leave_simulation(WorldImpl& w, Index body);
/// With a mass above 0, a kinematic body becomes controlled.
void change_type(WorldImpl& w, Index body, BodyType type, float controlled_mass);
/// Adds to the last step's motion.
void shift_body(WorldImpl& w, Index body, Vec2 offset);
void teleport_body(WorldImpl& w, Index body, PrecisePoint position, double angle);
/// Teleports it clear of what it overlaps. False if it found no place.
bool depenetrate(WorldImpl& w, Index body);

/// Wakes the bodies whose contacts go through pre-solve, and makes those forget its last answers.
void reset_pre_solve(WorldImpl& w);

/// Refuses a definition that is wrong in itself, or for this world.
void enforce_shape_def(const WorldImpl& w, const ShapeDef& def);
ShapeRecord shape_record_for(const WorldImpl& w, Index body, const ShapeDef& def);
/// Tells the other owners of a shape that `Shapes` has just been given.
void register_shape(WorldImpl& w, Index shape);
/// Leaves the body's mass to the caller.
void destroy_shape(WorldImpl& w, Index shape);
/// Wakes what the shape touches, and updates its contacts from its material and core.
void update_shape_contacts(WorldImpl& w, Index shape);
/// Also drops the contacts that may no longer collide, and looks for those that now may.
void refilter_shape(WorldImpl& w, Index shape);

/// Whether a grid is within range, and its cells large enough for a float to place.
Check& check_frame(Check& check, const GridFrame& frame, float range);
Index create_grid(WorldImpl& w, Index body, const TileGridDef& def);
void destroy_grid(WorldImpl& w, Index grid);
void build_grid_shapes(WorldImpl& w, Index grid);
void destroy_grid_shapes(WorldImpl& w, Index grid);
void replace_tile(WorldImpl& w, Index grid, Cell cell, TileId tile);
/// Empties the cells of a tile's shape, and leaves the shape to its body.
void release_from_grid(WorldImpl& w, Index shape);

/// Closes those that teleports and moved anchors have opened since it was last called.
void close_opened_joints(WorldImpl& w);
Index create_joint(WorldImpl& w, const JointDef& def);
void destroy_joint(WorldImpl& w, Index joint);
/// Gives the joint other bodies, and leaves it as it lies in the world.
void rejoin(WorldImpl& w, Index joint, const JointEdge& edge);
/// Brings the contacts between a joint's bodies into line with whether they may collide.
void refilter_joint(WorldImpl& w, Index joint);

}  // namespace jounce
