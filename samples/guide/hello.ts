import { collision, delay, init, start, World, type Body, type Script } from "jounce";

function* hop(me: Body): Script {
  for (;;) {
    const landing = yield* collision(me);
    console.log(`landed at ${landing.speed.toFixed(1)} m/s`);
    yield* delay(0.5);
    me.velocity = { x: 0, y: 5 };
  }
}

await init();
const world = new World();
world.addBody({ type: "fixed" }).addShape({ type: "box", size: { x: 20, y: 1 } });
const ball = world.addBody({ position: { x: 0, y: 3 }, userData: "mine" });
ball.addShape({ type: "circle", radius: 0.5 }, { material: { friction: 0.3 } });
start(ball, hop);
for (let i = 0; i < 240; ++i) world.step();
world.destroy();
