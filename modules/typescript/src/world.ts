import { Body, Snapshot, valuesEventType, WorldCalls } from "./calls.js";
import type { EventType, WorldDef, WorldEvent } from "./calls.js";
import { Handles, type Home, type Kept } from "./handles.js";
import { Scheduler } from "./scheduler.js";
import { JounceError, refuse } from "./values.js";

export type EventOf<Type extends EventType> = Extract<WorldEvent, { type: Type }>;

export interface StepOptions {
  /** For a step that is being simulated again after a restore: no script or listener runs. */
  replay?: boolean | undefined;
}

/** Seconds. A longer frame is cut short, or a slow machine would fall ever further behind. */
const longestFrame = 0.1;
/** Of a step. A frame of exactly one step must take one, however its length was rounded. */
const rounding = 1e-5;
const allBits = -1;

function bitOf(type: EventType): number {
  const index = valuesEventType.indexOf(type);
  if (index < 0) refuse("the event's type", type, `one of ${JSON.stringify(valuesEventType)}`);
  return 1 << index;
}

/** Owns bodies, joints, characters and scripts, and steps them. */
export class World extends WorldCalls {
  /** @internal */
  readonly home: Home;
  readonly #listeners = new Set<{ type: EventType; call: (event: WorldEvent) => void }>();
  readonly #kept = new Map<object, Kept>();
  /** The share of a step that `advance` has left over. */
  #leftover = 0;
  #stepping = false;

  constructor(def: WorldDef = {}) {
    super();
    this.home = {
      id: WorldCalls.rawCreate(def),
      world: this,
      handles: new Handles(() => this.home),
      scheduler: new Scheduler(),
      released: (handle) => {
        this.#kept.delete(handle);
        this.home.scheduler.cancel(handle.keeper ?? handle);
      },
    };
  }

  /** Cancels its scripts and frees it. The garbage collector does not do that for you. */
  destroy(): void {
    // First, since their `finally` blocks may use the world.
    this.home.scheduler.sweep(true);
    this.rawDestroy();
    this.#listeners.clear();
    this.#kept.clear();
    if (!this.#stepping) this.home.scheduler.throwFailures();
  }

  /** Destroys every body, and so every shape, joint and character, with their scripts. */
  clear(): void {
    this.rawClear();
    this.home.scheduler.sweep();
  }

  #requireBetweenSteps(call: string): void {
    if (!this.valid) throw new JounceError("the world has been destroyed", "staleHandle");
    if (this.#stepping)
      throw new JounceError(`${call} cannot be called from a script or a listener`);
  }

  /** One fixed tick of `stepTime`. What a script or a listener throws comes out once it is over. */
  step({ replay = false }: StepOptions = {}): void {
    this.#requireBetweenSteps("step");
    const { scheduler, handles } = this.home;
    this.#stepping = true;
    if (!replay) scheduler.beginStep();
    scheduler.shield(() => {
      if (this.valid) this.rawStep();
    });
    handles.noteStep();
    try {
      if (!replay && this.valid) this.#deliverEvents();
    } finally {
      this.#stepping = false;
    }
    scheduler.throwFailures();
  }

  #deliverEvents(): void {
    const { scheduler } = this.home;
    const listeners = [...this.#listeners];
    const wanted = scheduler.watching
      ? allBits
      : listeners.reduce((bits, { type }) => bits | bitOf(type), 0);
    const events = wanted === 0 ? [] : this.rawEvents(wanted);
    for (const event of events) {
      for (const listener of listeners) {
        if (listener.type !== event.type || !this.#listeners.has(listener)) continue;
        scheduler.shield(() => {
          listener.call(event);
        });
      }
    }
    for (const event of events) scheduler.deliver(event);
    scheduler.runReady();
  }

  /**
   * Takes as many steps as a frame's time calls for, at most 100 ms' worth before time scaling,
   * and gives how many. The time left over sets the render poses.
   */
  advance(seconds: number): number {
    this.#requireBetweenSteps("advance");
    if (!Number.isFinite(seconds) || seconds < 0)
      refuse("seconds", seconds, "a finite number, from 0");
    const running = (): boolean => this.valid && !this.paused;
    if (!running()) return 0;
    this.#leftover += (Math.min(seconds, longestFrame) * this.timeScale) / this.stepTime;
    let steps = 0;
    for (; this.#leftover >= 1 - rounding && running(); ++steps) {
      this.#leftover = Math.max(0, this.#leftover - 1);
      this.step();
    }
    this.#leftover = Math.min(this.#leftover, 1);
    if (this.valid) this.renderFraction = this.#leftover;
    return steps;
  }

  /** The last step's events of these types, or of all, in order. With `advance`, use `on`. */
  events<Type extends EventType = EventType>(...types: Type[]): EventOf<Type>[] {
    const wanted = types.reduce((bits, type) => bits | bitOf(type), 0);
    return this.rawEvents(wanted === 0 ? allBits : wanted) as EventOf<Type>[];
  }

  /** Calls the listener with each event of a type, at the end of its step. Gives what stops that. */
  on<Type extends EventType>(type: Type, listener: (event: EventOf<Type>) => void): () => void {
    bitOf(type);
    if (typeof listener !== "function") refuse("the listener", listener, "a function");
    const entry = { type, call: listener as (event: WorldEvent) => void };
    this.#listeners.add(entry);
    return () => {
      this.#listeners.delete(entry);
    };
  }

  /** The body that two of the numbers from `movedPoses` name. */
  bodyOf(index: number, generation: number): Body {
    if (
      !new Body(this.home, index, generation).valid ||
      !Number.isInteger(index) ||
      !Number.isInteger(generation)
    )
      throw new JounceError(
        `there is no body (${String(index)}, ${String(generation)})`,
        "staleHandle",
      );
    return this.home.handles.get(Body, index, generation);
  }

  /**
   * Copies its state, with that of its characters, their moves and their input, but not that of its
   * scripts. It reuses the memory of `into`. Destroy a snapshot that you no longer need.
   */
  snapshot(into?: Snapshot): Snapshot {
    this.#requireBetweenSteps("snapshot");
    if (into !== undefined && !(into instanceof Snapshot && into.world === this))
      refuse("into", into, "a snapshot of this world");
    into?.rawRetake();
    const snapshot = into ?? this.rawSnapshot();
    this.#kept.set(snapshot, this.home.handles.keep());
    return snapshot;
  }

  /** Handles from before the snapshot are valid again. Scripts go on, unless their owners are gone. */
  restore(snapshot: Snapshot): void {
    this.#requireBetweenSteps("restore");
    this.rawRestore(snapshot);
    this.home.handles.revive(this.#kept.get(snapshot) ?? new Map<never, never>());
    this.home.scheduler.sweep();
  }

  /** Makes it the world that was saved. Scripts go on, unless their owners are gone. */
  load(save: Uint8Array): void {
    this.#requireBetweenSteps("load");
    this.rawLoad(save);
    this.home.handles.reviveAll();
    this.home.scheduler.sweep();
  }
}
