import { expose } from 'comlink';
import { Scanner } from '../src/app/class/scanner';

expose(new Scanner());
