import type { Scheduler } from "./scheduler.js";
import type { World } from "./world.js";

/** @internal The private side of a world. */
export interface Home {
  readonly id: number;
  readonly world: World;
  readonly handles: Handles;
  readonly scheduler: Scheduler;
  /** Told of each handle that has been destroyed. */
  released(handle: Handle): void;
}

/** @internal The class of a handle. */
export interface Kind<H extends Handle = Handle> {
  new (home: Home, index: number, generation: number): H;
  readonly kind: string;
}

/**
 * Names something that a world owns. Each thing has one such object, so `===` compares handles, and
 * they can be the keys of a `Map`. Once the thing is destroyed, using it throws a `JounceError`.
 */
export abstract class Handle {
  /** @internal */
  readonly home: Home;
  /** A small number that no other live handle of this class has, for indexing your own arrays. */
  readonly index: number;
  /** Tells apart the things that have had this index. */
  readonly generation: number;
  #userData: unknown;

  /** @internal */
  constructor(home: Home, index: number, generation: number) {
    this.home = home;
    this.index = index;
    this.generation = generation;
  }

  abstract get valid(): boolean;

  get world(): World {
    return this.home.world;
  }

  /** @internal The handle that holds its user data. */
  get keeper(): Handle | null {
    return null;
  }

  /** Yours. It stays on the JavaScript side, and can be read after the thing is destroyed. */
  get userData(): unknown {
    return (this.keeper ?? this).#userData;
  }

  set userData(value: unknown) {
    (this.keeper ?? this).#userData = value;
  }
}

/** @internal */
export function withUserData<Made extends Handle | Handle[]>(made: Made, userData: unknown): Made {
  for (const handle of [made].flat() as Handle[]) handle.userData = userData;
  return made;
}

const keyOf = (kind: Kind, index: number, generation: number): string =>
  `${kind.kind} ${String(index)} ${String(generation)}`;

/** @internal What a snapshot holds on to, so that a restore brings back the same objects. */
export type Kept = Map<Kind, (Handle | undefined)[]>;

/** @internal Gives each thing of a world one object, for as long as anything can name it. */
export class Handles {
  readonly #home: () => Home;
  /** The last handle to have had each index. */
  readonly #tables: Kept = new Map();
  /** Those whose index has passed to another. */
  readonly #former = new Map<string, WeakRef<Handle>>();
  readonly #forgetting = new FinalizationRegistry<string>((key) => {
    if (!this.#former.get(key)?.deref()) this.#former.delete(key);
  });
  /** Former ones that events may still name: from this step, and from the one before. */
  #recent: [Handle[], Handle[]] = [[], []];

  constructor(home: () => Home) {
    this.#home = home;
  }

  #table(kind: Kind): (Handle | undefined)[] {
    const table = this.#tables.get(kind) ?? [];
    if (table.length === 0) this.#tables.set(kind, table);
    return table;
  }

  #retire(kind: Kind, handle: Handle): void {
    const key = keyOf(kind, handle.index, handle.generation);
    this.#recent[0].push(handle);
    if (this.#former.get(key)?.deref()) return;
    this.#former.set(key, new WeakRef(handle));
    this.#forgetting.register(handle, key);
  }

  get<H extends Handle>(kind: Kind<H>, index: number, generation: number): H {
    const table = this.#table(kind);
    const holder = table[index];
    if (holder?.generation === generation) return holder as H;
    const known = holder && this.#former.get(keyOf(kind, index, generation))?.deref();
    const handle = known ?? new kind(this.#home(), index, generation);
    const displaced = holder?.valid ? handle : holder;
    if (displaced) this.#retire(kind, displaced);
    if (displaced !== handle) table[index] = handle;
    return handle as H;
  }

  noteStep(): void {
    this.#recent = [[], this.#recent[0]];
  }

  keep(): Kept {
    return new Map([...this.#tables].map(([kind, table]) => [kind, table.slice()]));
  }

  /** After a restore, puts the handles that are valid again back in their tables. */
  revive(kept: Kept): void {
    for (const [kind, handles] of kept) {
      for (const handle of handles) if (handle) this.get(kind, handle.index, handle.generation);
    }
  }

  /** The same after a load, which may bring back any. */
  reviveAll(): void {
    for (const handle of [...this.#former.values()].map((reference) => reference.deref())) {
      if (handle?.valid) this.get(handle.constructor as Kind, handle.index, handle.generation);
    }
  }
}
