const WIDTH = 24;

/** Redrawn in place on a terminal. Elsewhere it writes a line now and then. */
export class ProgressBar {
  private shown = -Infinity;

  constructor(private readonly out: NodeJS.WriteStream = process.stderr) {}

  show(share: number | undefined, text: string): void {
    if (performance.now() - this.shown < (this.out.isTTY ? 100 : 10_000)) return;
    this.shown = performance.now();
    const bar =
      share === undefined
        ? ''
        : `[${'#'.repeat(Math.round(Math.min(1, share) * WIDTH)).padEnd(WIDTH, '.')}] `;
    this.out.write(
      this.out.isTTY
        ? `\r\x1b[K${(bar + text).slice(0, this.out.columns - 1 || undefined)}`
        : `${bar}${text}\n`,
    );
  }

  clear(): void {
    if (this.out.isTTY) this.out.write('\r\x1b[K');
  }
}
