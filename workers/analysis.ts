import { expose } from 'comlink';
import { Archivist } from '../src/app/archivist';

expose(new Archivist());
