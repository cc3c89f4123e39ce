// The whole map in a corner: where the others are, and how large the horde really is.
import { element, penOf } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import type { ArenaView } from '../arena-view.ts';
import { cssColorOf } from '../colors.ts';
import { PALETTE } from '../palette.ts';

const SIZE_PX = 256;
const REFRESH_MS = 100;

export function addRadar(view: ArenaView): void {
  const { halfSize, blocks } = view.settings;
  const canvas = view.hud.appendChild(element('canvas', 'arena-radar'));
  const brush = penOf(canvas);
  const scale = SIZE_PX / (2 * halfSize);
  let refreshedMs = -Infinity;
  canvas.width = canvas.height = SIZE_PX;
  brush.setTransform(scale, 0, 0, scale, SIZE_PX / 2, SIZE_PX / 2);
  brush.strokeStyle = '#fff';
  brush.lineWidth = 3 / scale;

  // The style sheet hides it where there is no room.
  let isShown = false;
  const observer = new ResizeObserver(([{ contentRect }]) => (isShown = contentRect.width > 0));
  observer.observe(canvas);
  view.signal.addEventListener('abort', () => observer.disconnect());

  view.onDraw(() => {
    if (!isShown || view.nowMs - refreshedMs < REFRESH_MS) return;
    refreshedMs = view.nowMs;
    brush.clearRect(-halfSize, -halfSize, 2 * halfSize, 2 * halfSize);
    brush.fillStyle = '#fff';
    for (const { minX, minZ, maxX, maxZ, top } of blocks) {
      // Higher is lighter, or a map that is mostly high ground would be one grey.
      brush.globalAlpha = 0.08 + 0.05 * toFloat(top);
      brush.fillRect(minX, minZ, maxX - minX, maxZ - minZ);
    }
    brush.globalAlpha = 1;
    brush.fillStyle = PALETTE.swarmer.getStyle();
    view.rows('monsters').forEach((monster) => brush.fillRect(monster.x - 0.3, monster.z - 0.3, 0.6, 0.6));
    for (const { x, z, seat, team, action } of view.rows('fighters')) {
      brush.fillStyle = cssColorOf(view, { seat, team });
      brush.beginPath();
      brush.arc(x, z, (action === 'dead' ? 3 : 6) / scale, 0, 2 * Math.PI);
      brush.fill();
      if (view.isFollowed(seat)) brush.stroke();
    }
  });
}
