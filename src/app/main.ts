import '@fontsource-variable/source-serif-4/wght.css';
import '@fontsource-variable/source-serif-4/wght-italic.css';
import { mount } from 'svelte';
import './app.css';
import App from './App.svelte';
import { runAwaitingReload } from './isolation';
import { lab } from './lab.svelte';
import { machine } from './machine.svelte';

mount(App, { target: document.body });
void machine.storedModels();

const awaiting = runAwaitingReload();
if (awaiting) void lab.resume(awaiting);
