import { expose } from 'comlink';
import { Darkroom } from '../src/app/darkroom';

expose(new Darkroom());
