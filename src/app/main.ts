import '@fontsource-variable/source-serif-4/wght.css';
import '@fontsource-variable/source-serif-4/wght-italic.css';
import { mount } from 'svelte';
import './app.css';
import App from './App.svelte';
import { guard } from './guard.svelte';
import { runsAwaitingReload } from './isolation';
import { lab } from './lab.svelte';
import { machine } from './machine.svelte';

mount(App, { target: document.body });
void machine.storedModels();

/** Until the example has shown, the network is the page's. */
const GUARD_DELAY_MS = 2000;
setTimeout(() => void guard.start(), navigator.serviceWorker?.controller ? 0 : GUARD_DELAY_MS);
addEventListener('appinstalled', () => void guard.keep(['rest']).catch(() => undefined));

const awaiting = runsAwaitingReload();
if (awaiting.length > 0) void lab.resume(...awaiting);
