const RESUME = 'inkblot:resume-after-reload';
const TRIED = 'inkblot:isolation-tried';
const PATIENCE_MS = 5000;

/**
 * Threads need an isolated page. Where the host does not make it so, a service worker does,
 * after one reload. Says whether that reload has begun; the run then resumes by itself.
 */
export async function reloadIsolated(runId: string): Promise<boolean> {
  if (crossOriginIsolated || !navigator.serviceWorker) return false;
  try {
    if (sessionStorage.getItem(TRIED)) return false;
    await navigator.serviceWorker.register('service-worker.js');
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    if (!(await Promise.race([navigator.serviceWorker.ready, late]))) return false;
    sessionStorage.setItem(TRIED, 'yes');
    sessionStorage.setItem(RESUME, runId);
  } catch {
    return false;
  }
  location.reload();
  return true;
}

/** The run that asked for the last reload, once. */
export function runAwaitingReload(): string | undefined {
  try {
    const id = sessionStorage.getItem(RESUME) ?? undefined;
    sessionStorage.removeItem(RESUME);
    if (crossOriginIsolated) sessionStorage.removeItem(TRIED);
    return id;
  } catch {
    return undefined;
  }
}
