import { expose } from 'comlink';
import { identify } from '../src/models/hosts';

expose({ identify });
