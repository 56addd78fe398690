// The reference that `./run docs --build` has left in the site.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const folder = new URL("../../build/web/site/manual/docs/reference/", import.meta.url);
const html = (page) =>
  /<main>(.*)<\/main>/s.exec(readFileSync(new URL(`${page}.html`, folder), "utf8"))[1];
const text = (markup) =>
  markup
    .replace(/<\/(pre|p)>/g, " ")
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|amp);/g, (_, name) => ({ lt: "<", gt: ">", amp: "&" })[name])
    .replace(/\s+/g, " ")
    .trim();

/** From a name's heading to the next. */
function entry(page, anchor) {
  const after = html(page).split(` id="${anchor}"`)[1];
  assert.ok(after, `${page} has no ${anchor}`);
  return after.replace(/^.*?<\/h\d>/s, "").split(/<h\d/)[0];
}

for (const [kind, page, anchor, expected] of [
  ["a struct", "physics-joint_defs", "RevoluteJointDef", /^struct RevoluteJointDef A hinge/],
  ["a class", "physics-body", "Body", /^class Body : public Handle<Body> A rigid body/],
  ["a field", "physics-body", "BodyDef.angle", /^float angle = 0 Radians/],
  ["a braced default", "physics-joint_defs", "MotorJointDef.spring", /^Spring spring{.hertz = 5}/],
  ["an enumerator", "physics-body", "BodyType.fixed", /^fixed Never moves/],
  ["a default argument", "physics-body", "Body.add_shape", /const ShapeDef& def = {}\) const/],
  [
    "an overload",
    "physics-body",
    "Body.scale",
    /\(Vec2 factors\) const void scale\(float factor\)/,
  ],
  ["a protected member", "physics-behavior", "Behavior.world_is_ending", /^bool world_is_ending/],
  ["a function, less its body", "math-vec2", "dot", /^constexpr float dot\(Vec2 a, Vec2 b\)$/],
  ["an operator", "math-vec2", "operator-2b", /^constexpr Vec2 operator\+\(Vec2 a, Vec2 b\)/],
  [
    "a template",
    "script-combinators",
    "race",
    /^template <Awaitable\.\.\. Waits> requires.* race\(/,
  ],
  ["a concept", "script-coroutine", "Awaitable", /concept Awaitable = /],
  ["an alias", "physics-handle", "Seconds", /^using Seconds = std::chrono::duration<float>/],
  ["a constant", "math-trigonometry", "pi", /^constexpr float pi = /],
  ["a nested namespace", "math-trigonometry", "reproducible.atan2", /atan2\(float y, float x\)/],
  ["a function object", "character-moves", "movement.ladder", /ladder Climbs/],
  ["its call", "character-moves", "movement.Ladder.operator-28-29", /\(Character me, Stick stick/],
  ["jounce.net", "net-session", "net.Session", /^class Session/],
  ["jounce.tiled", "tiled-read", "tiled.load_map", /^Map load_map\(/],
  ["jounce.media", "media-screen", "media.Screen", /^class Screen/],
  ["jounce.sdl", "sdl-input", "sdl.Key", /^using media::Key/],
]) {
  test(`it shows ${kind}: ${anchor}`, () => {
    assert.match(text(entry(page, anchor)), expected);
    assert.ok(html("a-to-z").includes(`href="${page}.html#${anchor}"`));
  });
}

test("a name links to what it means in its own namespace", () => {
  assert.match(entry("physics-body", "BodyDef.position"), /href="math-vec2.html#Vec2"/);
  assert.match(entry("physics-body", "BodyDef.type"), /href="physics-body.html#BodyType.dynamic"/);
  assert.match(entry("sdl-input", "sdl.Input"), /href="media-input.html#media.Input"/);
});

test("a comment is not given to the next function, unless it speaks of several", () => {
  assert.equal(text(entry("physics-body", "Body.world")), "World& world() const");
  assert.match(text(entry("physics-body", "Body.sleep")), /Both act on the whole island/);
});

test("it leaves out what is private, not exported, or in a module that is not public", () => {
  const anchors = readdirSync(folder).flatMap((file) =>
    [...html(file.replace(".html", "")).matchAll(/ id="([^"]+)"/g)].map((found) => found[1]),
  );
  assert.ok(anchors.includes("Handle.id"));
  const internal = /_$|\binner\b|^(WorldImpl|HookBehavior|sine_cosine|Check)$|phase_cache_slot/;
  assert.deepEqual(
    anchors.filter((anchor) => internal.test(anchor)),
    [],
  );
});
