// Waiting on the physics. These resume at the end of the step in which the thing happened.
import { Body, Character, Joint } from "./calls.js";
import type {
  ContactBegan,
  ContactEnded,
  Hit,
  JointBroke,
  SensorBegan,
  SensorEnded,
  Shape,
  WorldEvent,
} from "./calls.js";
import { Wait } from "./scheduler.js";
import { JounceError, refuse, type Vec2 } from "./values.js";

/** Two shapes that met or parted, as the awaited body sees them. */
export interface Meeting {
  readonly other: Body;
  readonly shape: Shape;
  readonly otherShape: Shape;
}

export interface Collision extends Meeting {
  readonly point: Vec2;
  /** From `other` toward the awaited body. */
  readonly normal: Vec2;
  /** Of approach. */
  readonly speed: number;
  /** 0 unless it comes from `hit`. */
  readonly impulse: number;
}

/** Which meetings count: those with one body, or those that a function accepts. */
export type Whom<T> = Body | ((meeting: T) => boolean);

function bodyOf(subject: Body | Character): Body {
  if (subject instanceof Character)
    return subject.home.handles.get(Body, subject.index, subject.generation);
  return subject instanceof Body
    ? subject
    : refuse("the subject", subject, "a body or a character");
}

/** Waits until `match` makes something of an event of the subject, or at once if `ready` holds. */
function occurrence<T>(
  subject: Body | Joint,
  match: (event: WorldEvent) => { value: T } | false,
  ready?: () => { value: T } | false,
): Wait<T> {
  return new Wait((task, settle) => {
    if (subject.home !== task.owner.home)
      throw new JounceError("the subject belongs to another world");
    const now = ready?.();
    if (now) settle(now);
    else if (!subject.valid) throw new JounceError("the subject has been destroyed", "staleHandle");
    return task.scheduler.watch(subject, (event) => {
      try {
        const outcome = match(event);
        if (outcome) settle(outcome);
      } catch (error) {
        settle({ error });
      }
    });
  });
}

function meeting<T extends Meeting>(
  subject: Body | Character,
  whom: Whom<T> | undefined,
  see: (event: WorldEvent, me: Body) => T | false,
): Wait<T> {
  const me = bodyOf(subject);
  const counts = whom instanceof Body ? (met: T): boolean => met.other === whom : whom;
  if (counts !== undefined && typeof counts !== "function")
    refuse("whom", whom, "a body or a function");
  return occurrence(me, (event) => {
    const value = see(event, me);
    return value && (counts?.(value) ?? true) && { value };
  });
}

function touch(
  { bodyA, bodyB, shapeA, shapeB }: ContactBegan | ContactEnded | Hit,
  me: Body,
): Meeting {
  return me === bodyA
    ? { other: bodyB, shape: shapeA, otherShape: shapeB }
    : { other: bodyA, shape: shapeB, otherShape: shapeA };
}

function impact(event: ContactBegan | Hit, me: Body): Collision {
  const { point, normal, speed } = event;
  return {
    ...touch(event, me),
    point,
    normal: me === event.bodyA ? { x: -normal.x, y: -normal.y } : normal,
    speed,
    impulse: event.type === "hit" ? event.impulse : 0,
  };
}

function visit(
  { sensor, visitor, sensorShape, visitorShape }: SensorBegan | SensorEnded,
  me: Body,
): Meeting {
  return me === sensor
    ? { other: visitor, shape: sensorShape, otherShape: visitorShape }
    : { other: sensor, shape: visitorShape, otherShape: sensorShape };
}

/** The next time that the body begins to touch a shape. */
export function collision(body: Body | Character, whom?: Whom<Collision>): Wait<Collision> {
  return meeting(body, whom, (event, me) => event.type === "contactBegan" && impact(event, me));
}

/** Its next impact that is faster than the world's `hitThreshold`. */
export function hit(body: Body | Character, whom?: Whom<Collision>): Wait<Collision> {
  return meeting(body, whom, (event, me) => event.type === "hit" && impact(event, me));
}

/** The next time that it stops touching a shape. */
export function parted(body: Body | Character, whom?: Whom<Meeting>): Wait<Meeting> {
  return meeting(body, whom, (event, me) => event.type === "contactEnded" && touch(event, me));
}

/** The next time that something enters one of its sensors, or it enters a sensor. */
export function entered(body: Body | Character, whom?: Whom<Meeting>): Wait<Meeting> {
  return meeting(body, whom, (event, me) => event.type === "sensorBegan" && visit(event, me));
}

/** The next time that something leaves one of its sensors, or it leaves a sensor. */
export function exited(body: Body | Character, whom?: Whom<Meeting>): Wait<Meeting> {
  return meeting(body, whom, (event, me) => event.type === "sensorEnded" && visit(event, me));
}

/** The joint is pulled past its strength. */
export function broke(joint: Joint): Wait<JointBroke> {
  if (!(joint instanceof Joint)) refuse("the subject", joint, "a joint");
  return occurrence(joint, (event) => event.type === "jointBroke" && { value: event });
}

/** Over at once if it holds, and otherwise at the event that brings it about. */
function state(
  subject: Body | Character,
  type: WorldEvent["type"],
  holds: (me: Body) => boolean,
): Wait<undefined> {
  const me = bodyOf(subject);
  const over = { value: undefined };
  return occurrence(
    me,
    (event) => event.type === type && over,
    () => holds(me) && over,
  );
}

/** Over at once if the body has been destroyed. */
export function destroyed(body: Body | Character): Wait<undefined> {
  return state(body, "bodyRemoved", (me) => !me.valid);
}

/** Over at once if the body is asleep. */
export function asleep(body: Body): Wait<undefined> {
  return state(body, "bodySlept", (me) => me.sleeping);
}

/** Over at once if the body is awake. */
export function awake(body: Body): Wait<undefined> {
  return state(body, "bodyWoke", (me) => !me.sleeping);
}
