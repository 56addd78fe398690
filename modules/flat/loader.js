/* global readyPromise */
// Emscripten puts this inside its loader. A failure to load rejects both the promise that the caller
// has and this one, which would end a Node program that had caught the first.
readyPromise.catch(() => {});
