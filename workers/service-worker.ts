import { Gate, type Scope } from '../src/offline/gate';
import type { SiteFiles } from '../src/offline/site-cache';

/** Written in by the build. */
declare const SITE_FILES: SiteFiles;

new Gate(self as unknown as Scope, SITE_FILES).open();
