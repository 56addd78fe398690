// Starting scripts, waiting for time, and combining waits.
import { Body, Character } from "./calls.js";
import {
  isScript,
  Wait,
  type Outcome,
  type Script,
  type Task,
  type Waitable,
} from "./scheduler.js";
import { JounceError, refuse } from "./values.js";
import { World } from "./world.js";

/** What a script belongs to, and ends with. */
export type Owner = World | Body | Character;

/** Names a script. Waiting for it gives its result, or undefined if it was cancelled or failed. */
export class ScriptHandle<T> extends Wait<T | undefined> {
  readonly #task: Task;
  readonly #waiters = new Set<(outcome: Outcome<T | undefined>) => void>();
  #running = true;
  #end: { value: T } | undefined;

  /** @internal */
  constructor(owner: World | Body, script: Script<T>) {
    super((_, settle) => {
      if (this.#running) this.#waiters.add(settle);
      else settle({ value: this.result });
      return () => this.#waiters.delete(settle);
    });
    this.#task = owner.home.scheduler.start(owner, script, (outcome) => {
      this.#running = false;
      if (outcome && "value" in outcome) this.#end = outcome as { value: T };
      for (const settle of this.#waiters) settle({ value: this.result });
    });
  }

  get running(): boolean {
    return this.#running;
  }

  /** Whether it ran to its end. */
  get finished(): boolean {
    return this.#end !== undefined;
  }

  get result(): T | undefined {
    return this.#end?.value;
  }

  /** Runs its `finally` blocks. A script that is running now ends at its next `yield`. */
  cancel(): void {
    this.#task.cancel();
  }
}

/** Runs `script(owner, ...args)`, from the next step, until it ends or its owner does. */
export function start<O extends Owner, Args extends unknown[], T>(
  owner: O,
  script: (owner: O, ...args: Args) => Script<T>,
  ...args: Args
): ScriptHandle<T> {
  if (![World, Body, Character].some((kind) => owner instanceof kind))
    refuse("the owner", owner, "a world, a body or a character");
  if (!owner.valid) throw new JounceError("the owner has been destroyed", "staleHandle");
  const made: unknown = typeof script === "function" ? script(owner, ...args) : undefined;
  if (!isScript(made))
    throw new JounceError("a script must be a generator function: function* (owner) { ... }");
  return new ScriptHandle(owner instanceof Character ? owner.body : owner, made as Script<T>);
}

/** With 0 it is over at once. */
export function steps(count: number): Wait<undefined> {
  if (!Number.isSafeInteger(count) || count < 0) refuse("count", count, "a whole number, from 0");
  return new Wait((task, settle) => {
    if (count === 0) settle({ value: undefined });
    return task.scheduler.after(count, settle);
  });
}

/** Gives the step's length in seconds. */
export function nextStep(): Wait<number> {
  return new Wait((task, settle) =>
    task.scheduler.after(1, () => {
      settle({ value: task.owner.home.world.stepTime });
    }),
  );
}

/** Rounded up to whole steps, and at least one. */
export function delay(seconds: number): Wait<undefined> {
  if (!Number.isFinite(seconds) || seconds < 0)
    refuse("seconds", seconds, "a finite number, from 0");
  // As in C++: neither of these errors of rounding earns a further step.
  const [relative, absolute] = [1e-6, 1e-3];
  return new Wait((task, settle) => {
    const exact = seconds / task.owner.home.world.stepTime;
    return task.scheduler.after(Math.max(1, Math.ceil(exact * (1 - relative) - absolute)), settle);
  });
}

/** Over at once if the predicate holds. Otherwise it is asked at the start of each step. */
export function* until(predicate: () => boolean): Script {
  while (!predicate()) yield;
}

type ResultOf<W> = W extends Wait<infer T> ? T : W extends Script<infer T> ? T : never;
type Winner<Waits extends Waitable<unknown>[]> = {
  [I in keyof Waits]: {
    index: I extends `${infer N extends number}` ? N : number;
    value: ResultOf<Waits[I]>;
  };
}[number];

/** Runs waits side by side, until one fails or `judge` gives the result of the whole. */
function combined<T>(
  waits: Waitable<unknown>[],
  makeJudge: () => (index: number, value: unknown) => T | undefined,
): Wait<T> {
  if (waits.length === 0) throw new JounceError("there is nothing to wait for");
  for (const wait of waits as unknown[]) {
    if (!(wait instanceof Wait) && !isScript(wait)) refuse("a branch", wait, "a wait or a script");
  }
  return new Wait((task, settle) => {
    const judge = makeJudge();
    const cancelAll = (): void => {
      for (const cancel of branches) cancel();
    };
    const branches = waits.map((wait, index) =>
      task.branch(wait, (outcome) => {
        const value = "error" in outcome ? undefined : judge(index, outcome.value);
        if ("error" in outcome) settle(outcome);
        else if (value !== undefined) settle({ value });
        else return;
        cancelAll();
      }),
    );
    return cancelAll;
  });
}

/** Gives the first to end, and cancels the rest. The leftmost wins a tie. */
export function race<Waits extends Waitable<unknown>[]>(...waits: Waits): Wait<Winner<Waits>> {
  return combined(waits, () => (index, value) => ({ index, value }) as Winner<Waits>);
}

/** Gives every result. */
export function all<Waits extends Waitable<unknown>[]>(
  ...waits: Waits
): Wait<{ [I in keyof Waits]: ResultOf<Waits[I]> }> {
  return combined(waits, () => {
    const results = new Array<unknown>(waits.length);
    let left = waits.length;
    return (index, value) => {
      results[index] = value;
      return --left === 0 ? (results as { [I in keyof Waits]: ResultOf<Waits[I]> }) : undefined;
    };
  });
}

/** Gives `{ value }` if the wait ends in time, and otherwise null. */
export function* timeout<T>(wait: Waitable<T>, seconds: number): Script<{ value: T } | null> {
  const { index, value } = yield* race(wait, delay(seconds));
  return index === 0 ? { value } : null;
}
