import { expose } from 'comlink';
import { Analyst } from '../src/app/analyst';

expose(new Analyst());
