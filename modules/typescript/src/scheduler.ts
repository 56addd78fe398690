// Runs a world's scripts.
import type { Body, Joint, WorldEvent } from "./calls.js";
import { refuse } from "./values.js";
import type { World } from "./world.js";

/** What a generator function gives when it is a script. A bare `yield` waits for the next step. */
export type Script<T = void> = Generator<Waitable<unknown> | undefined, T, unknown>;
/** What a script can wait for. With `yield*`, TypeScript knows the type of the result. */
export type Waitable<T> = Wait<T> | Script<T>;

/** @internal */
export type Outcome<T> = { value: T } | { error: unknown };
/** @internal Begins a wait, which calls `settle` once it is over. Gives what undoes that. */
export type Arm<T> = (task: Task, settle: (outcome: Outcome<T>) => void) => () => void;

/** A wait does nothing until it is yielded, so it can be kept and yielded again. */
export class Wait<T> {
  /** @internal */
  readonly arm: Arm<T>;

  /** @internal */
  constructor(arm: Arm<T>) {
    this.arm = arm;
  }

  *[Symbol.iterator](): Script<T> {
    return (yield this) as T;
  }
}

/** @internal */
export function isScript(value: unknown): value is Script<unknown> {
  return Object.prototype.toString.call(value) === "[object Generator]";
}

/** Adds an item to the set under a key. Gives what takes it out again. */
function enlist<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): () => void {
  const set = sets.get(key) ?? new Set();
  sets.set(key, set.add(item));
  return () => {
    if (set.delete(item) && set.size === 0) sets.delete(key);
  };
}

/** @internal A script, or a branch of one. */
export class Task {
  readonly scheduler: Scheduler;
  readonly owner: World | Body;
  /** When its script was started, and when it was. */
  readonly order: readonly [number, number];
  readonly #script: Script<unknown>;
  readonly #onEnd: (outcome: Outcome<unknown> | null) => void;
  #state: "waiting" | "ready" | "running" | "cancelling" | "ended" = "waiting";
  #next: Outcome<unknown> = { value: undefined };
  #disarm: (() => void) | undefined;

  /** `onEnd` is given null if it is cancelled. */
  constructor(
    parent: Task | Scheduler,
    owner: World | Body,
    script: Script<unknown>,
    onEnd: (outcome: Outcome<unknown> | null) => void,
  ) {
    this.scheduler = parent instanceof Task ? parent.scheduler : parent;
    const serial = this.scheduler.nextSerial();
    this.order = [parent instanceof Task ? parent.order[0] : serial, serial];
    this.owner = owner;
    this.#script = script;
    this.#onEnd = onEnd;
    this.#wake(this.#next);
  }

  /** Runs a wait or a script beside this task. Gives what cancels it. */
  branch<T>(waitable: Waitable<T>, settle: (outcome: Outcome<T>) => void): () => void {
    const task = new Task(this, this.owner, waitable[Symbol.iterator](), (outcome) => {
      if (outcome) settle(outcome as Outcome<T>);
    });
    return () => {
      task.cancel();
    };
  }

  readonly #wake = (outcome: Outcome<unknown>): void => {
    if (this.#state !== "waiting") return;
    this.#state = "ready";
    this.#next = outcome;
    this.scheduler.queue(this);
  };

  #leaveWait(): void {
    const disarm = this.#disarm;
    this.#disarm = undefined;
    disarm?.();
  }

  #arm(waitable: unknown): () => void {
    if (waitable === undefined) return this.scheduler.after(1, this.#wake);
    if (waitable instanceof Wait) return waitable.arm(this, this.#wake);
    if (isScript(waitable)) return this.branch(waitable, this.#wake);
    return refuse("what a script yielded", waitable, "a wait, a script or nothing");
  }

  #advance(): Outcome<unknown> | { waitable: unknown } {
    try {
      const next = this.#next;
      const step = "error" in next ? this.#script.throw(next.error) : this.#script.next(next.value);
      return step.done ? { value: step.value } : { waitable: step.value };
    } catch (error) {
      return { error };
    }
  }

  resume(): void {
    if (!this.owner.valid) this.cancel();
    if (this.#state !== "ready") return;
    this.#state = "running";
    this.#leaveWait();
    const step = this.#advance();
    if ("waitable" in step) {
      this.#wait(step.waitable);
    } else {
      this.#state = "ended";
      this.#onEnd(step);
    }
  }

  #wait(waitable: unknown): void {
    const cancelling = this.#state === "cancelling";
    this.#state = "waiting";
    try {
      if (cancelling) this.cancel();
      else this.#disarm = this.#arm(waitable);
    } catch (error) {
      this.#wake({ error });
    }
  }

  /** Runs its `finally` blocks, branches first. One that is running ends at its next `yield`. */
  cancel(): void {
    if (this.#state === "running") this.#state = "cancelling";
    if (this.#state === "cancelling" || this.#state === "ended") return;
    this.#state = "ended";
    this.#leaveWait();
    this.scheduler.shield(() => this.#script.return(undefined));
    this.#onEnd(null);
  }
}

type Settle = (outcome: Outcome<undefined>) => void;
type Watcher = (event: WorldEvent) => void;

function subjectsOf(event: WorldEvent): (Body | Joint)[] {
  if ("joint" in event) return [event.joint];
  if ("bodyA" in event) return [event.bodyA, event.bodyB];
  if ("visitor" in event) return [event.sensor, event.visitor];
  return "body" in event ? [event.body] : [];
}

/** @internal */
export class Scheduler {
  /** The steps that scripts have been through. A restore does not turn it back. */
  #clock = 0;
  #serial = 0;
  #ready: Task[] = [];
  #failures: unknown[] = [];
  readonly #timers = new Map<number, Set<Settle>>();
  readonly #watchers = new Map<Body | Joint, Set<Watcher>>();
  readonly #owned = new Map<object, Set<Task>>();

  get watching(): boolean {
    return this.#watchers.size > 0;
  }

  nextSerial(): number {
    return ++this.#serial;
  }

  queue(task: Task): void {
    this.#ready.push(task);
  }

  start(
    owner: World | Body,
    script: Script<unknown>,
    onEnd: (outcome: Outcome<unknown> | null) => void,
  ): Task {
    const task = new Task(this, owner, script, (outcome) => {
      disown();
      if (outcome && "error" in outcome) this.#failures.push(outcome.error);
      onEnd(outcome);
    });
    const disown = enlist(this.#owned, owner, task);
    return task;
  }

  after(steps: number, settle: Settle): () => void {
    return enlist(this.#timers, this.#clock + steps, settle);
  }

  watch(subject: Body | Joint, watcher: Watcher): () => void {
    return enlist(this.#watchers, subject, watcher);
  }

  cancel(owner: object): void {
    for (const task of [...(this.#owned.get(owner) ?? [])]) task.cancel();
  }

  /** Cancels the scripts whose owners have gone, or all of them. */
  sweep(all: boolean = false): void {
    for (const task of [...this.#owned.values()].flatMap((tasks) => [...tasks])) {
      if (all || !task.owner.valid) task.cancel();
    }
  }

  beginStep(): void {
    for (const settle of this.#timers.get(++this.#clock) ?? []) settle({ value: undefined });
    this.runReady();
  }

  deliver(event: WorldEvent): void {
    for (const subject of subjectsOf(event)) {
      for (const watcher of this.#watchers.get(subject) ?? []) {
        this.shield(() => {
          watcher(event);
        });
      }
    }
    this.runReady();
  }

  runReady(): void {
    while (this.#ready.length > 0) {
      const tasks = this.#ready.sort((a, b) => a.order[0] - b.order[0] || a.order[1] - b.order[1]);
      this.#ready = [];
      for (const task of tasks) task.resume();
    }
  }

  /** Runs the game's code, and keeps what it throws until the step is over. */
  shield(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.#failures.push(error);
    }
  }

  throwFailures(): void {
    const failures = this.#failures;
    if (failures.length === 0) return;
    this.#failures = [];
    throw failures.length === 1
      ? failures[0]
      : new AggregateError(failures, "several scripts or listeners failed");
  }
}
