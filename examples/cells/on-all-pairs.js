// Does the job of on-swath.js by brute force, to check it.
import { VIEW } from "./game.js";

export function onAllPairs(game) {
  const { players, slots, x, y, radius, zoom } = game;
  const seen = Array.from({ length: players }, () => new Uint8Array(slots));

  function isInView(p, slot) {
    const dx = Math.max(Math.abs(x[slot] - x[p]) - VIEW.x * zoom[p], 0);
    const dy = Math.max(Math.abs(y[slot] - y[p]) - VIEW.y * zoom[p], 0);
    return dx * dx + dy * dy <= radius[slot] * radius[slot];
  }

  function find(clients) {
    for (let p = 0; p < players; p++) {
      for (const slot of game.reborn) {
        if (seen[p][slot]) clients.leave(p, slot);
        seen[p][slot] = 0;
      }
      for (let slot = 0; slot < slots; slot++) {
        game.meet(p, slot);
        const sees = isInView(p, slot);
        if (sees && !seen[p][slot]) clients.enter(p, slot);
        if (!sees && seen[p][slot]) clients.leave(p, slot);
        seen[p][slot] = sees ? 1 : 0;
      }
    }
  }

  return { find, destroy() {} };
}
