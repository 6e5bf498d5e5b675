import { cpus } from 'node:os';
import { idealPoints } from './ideal-points';

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
idealPoints();
