import { expose } from 'comlink';
import { Intake } from '../src/app/import/intake';

expose(new Intake());
